#include "sand/world/snapshot.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace alluvium::sand {
namespace {

using Code = std::vector<std::uint8_t>;

/// What the allocator and a shared pointer add to an object, about.
constexpr std::size_t overhead = 48;

/// For each plane, 1 and all its bytes, or 0 and its one value. Nothing at all if every byte is
/// zero.
Code encode(const TilePlanes& tile) {
  std::array<bool, TilePlanes::count> varied{};
  bool blank = true;
  for (int i = 0; i < TilePlanes::count; ++i) {
    const Plane& plane = tile.planes[i];
    varied[i] = !is_uniform(std::span(plane));
    blank &= !varied[i] && plane[0] == 0;
  }
  if (blank) return {};
  Code code;
  code.reserve((2 * TilePlanes::count) + (std::ranges::count(varied, true) * (tile_cells - 1)));
  for (int i = 0; i < TilePlanes::count; ++i) {
    const Plane& plane = tile.planes[i];
    code.push_back(varied[i] ? 1 : 0);
    code.insert(code.end(), plane.begin(), varied[i] ? plane.end() : plane.begin() + 1);
  }
  return code;
}

}  // namespace

struct Snapshot::Tile {
  Tile(Code bytes, const Weight::Meter& meter)
      : code(std::move(bytes)), weight(meter, code.size() + sizeof(Tile) + overhead) {}

  Code code;
  Weight weight;
};

Snapshot::Band::Band(std::vector<std::shared_ptr<const Tile>> row, const Weight::Meter& meter)
    : tiles(std::move(row)),
      weight(meter, std::span(tiles).size_bytes() + sizeof(Band) + overhead),
      bytes(weight.bytes()) {
  for (const auto& tile : tiles) bytes += tile ? tile->weight.bytes() : 0;
}

Snapshot::Bodies::Bodies(Roster all, const Weight::Meter& meter, std::size_t figure_bytes)
    : roster(std::move(all)),
      weight(meter, std::transform_reduce(roster.bodies.begin(), roster.bodies.end(),
                                          figure_bytes + std::span(roster.joints).size_bytes(),
                                          std::plus(), std::mem_fn(&Body::bytes))) {}

const Roster& Snapshot::roster() const {
  static const Roster none;
  return bodies ? bodies->roster : none;
}

Snapshot::Snapshot(WorldDef definition)
    : def(std::move(definition)), bands_(divide_up(def.height, chunk_size)) {}

void Snapshot::read(int strip, int band, TilePlanes& planes) const {
  const Tile* const source = tile(strip, band);
  if (source == nullptr) {
    planes = {};
    return;
  }
  const std::uint8_t* from = source->code.data();
  for (int i = 0; i < TilePlanes::count; ++i) {
    if (*from++ != 0) {
      std::memcpy(planes.planes[i].data(), from, tile_cells);
      from += tile_cells;
    } else {
      planes.planes[i].fill(*from++);
    }
  }
}

std::size_t Snapshot::bytes() const {
  std::size_t total = bodies ? bodies->weight.bytes() : 0;
  for (const auto& band : bands_) total += band ? band->bytes : 0;
  return total;
}

void Snapshot::rewrite(int band, std::span<const int> changed_strips, const Weight::Meter& meter,
                       const std::function<void(int, TilePlanes&)>& fill) {
  auto tiles = bands_[band] ? bands_[band]->tiles : decltype(Band::tiles)(strips());
  meter_ = meter;
  bool differs = false;
  for (const int strip : changed_strips) {
    TilePlanes planes;
    fill(strip, planes);
    Code code = encode(planes);
    std::shared_ptr<const Tile>& slot = tiles[strip];
    if (slot ? slot->code == code : code.empty()) continue;
    slot = code.empty() ? nullptr : std::make_shared<const Tile>(std::move(code), meter);
    differs = true;
  }
  if (differs) bands_[band] = std::make_shared<const Band>(std::move(tiles), meter);
}

void Snapshot::shift_tiles(int by_strips, int by_bands) {
  std::vector<std::shared_ptr<const Band>> shifted(bands());
  for (int band = std::max(by_bands, 0); band < bands() + std::min(by_bands, 0); ++band) {
    const std::shared_ptr<const Band>& from = bands_[band - by_bands];
    if (!from) continue;
    decltype(Band::tiles) tiles(strips());
    for (int strip = std::max(by_strips, 0); strip < strips() + std::min(by_strips, 0); ++strip)
      tiles[strip] = from->tiles[strip - by_strips];
    shifted[band] = std::make_shared<const Band>(std::move(tiles), meter_);
  }
  bands_ = std::move(shifted);
}

}  // namespace alluvium::sand
