#include "sand/heat/heat.hpp"

#include <algorithm>

#include "sand/cells/rect.hpp"

namespace alluvium::sand {

bool Heat::survey(const Tick& tick) {
  tepid.clear();
  tepid.add_with_neighbours(warm);
  for (const Emitter& emitter : tick.emitters) {
    if (!tick.rules[emitter.material].birth_heat || tick.number > emitter.until) continue;
    for_each_block(emitter.rect, [&](int strip, int y, Lanes lanes) {
      tepid.mark(strip, y / chunk_size, lanes);
    });
  }
  return !tepid.empty();
}

void Heat::diffuse(const Tick& tick, Crew& crew) {
  crew.reset_awake();
  add_awake(crew.awake);
  std::swap(warm, was_warm_);
  warm.clear();
  crew.share_bands(
      [&](int band, Worker& worker) { crew.kernels.diffuse_band(tick, worker, band); });
  field.flip();
}

void Heat::add_awake(ChunkSet& chunks) const {
  chunks.add_with_neighbours(warm);
  chunks.add(was_warm_);
}

void Heat::add_active(ChunkSet& chunks) const {
  chunks.add(warm);
  chunks.add(was_warm_);
}

void Heat::read(int strip, int y, PlaneRow<Plane> row) const {
  std::array<std::int16_t, strip_width> copy;
  std::copy_n(field.at(strip * strip_width, y), strip_width, copy.begin());
  for (int lane = 0; lane < strip_width; ++lane) set_excess(row, lane, copy[lane]);
}

void Heat::write(int strip, int y, Lanes lanes, PlaneRow<const Plane> row) {
  std::int16_t* const heat = field.at(strip * strip_width, y);
  Lanes changed = 0;
  for (const int lane : SetBits(lanes)) {
    const auto excess = static_cast<std::int16_t>(row.at(0, lane) | (row.at(1, lane) << 8));
    if (heat[lane] == excess) continue;
    heat[lane] = std::clamp(excess, to_excess(0), to_excess(max_heat));
    changed |= bit(lane);
  }
  warm.mark(strip, y / chunk_size, changed);
}

void Heat::hash(int strip, int y, std::span<std::uint64_t> words) const {
  const std::int16_t* heat = field.at(strip * strip_width, y);
  // Above the five bytes of a cell, if there is one.
  for (std::uint64_t& word : words)
    word ^= std::uint64_t{static_cast<std::uint16_t>(*heat++)} << (word != 0 ? 40 : 0);
}

}  // namespace alluvium::sand
