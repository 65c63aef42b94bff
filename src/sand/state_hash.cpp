#include "sand/state_hash.hpp"

#include <algorithm>

#include "core/hash.hpp"

namespace alluvium::sand {
namespace {

/// Zero for an empty cell at ambient heat.
std::uint64_t as_word(const PackedCell& cell) {
  std::uint64_t word = static_cast<std::uint16_t>(cell.heat);
  if (cell.material == empty_id) return word;
  for (const std::uint8_t byte :
       {cell.material, cell.state, cell.life, static_cast<std::uint8_t>(cell.vx), cell.flags})
    word = (word << 8) | byte;
  return word | bit(63);
}

template <class... Values>
void add_all(Hasher& hasher, Values... values) {
  (hasher.add(static_cast<std::uint64_t>(values)), ...);
}

}  // namespace

std::uint64_t hash_state(const State& state) {
  const Grid grid = state.grid();
  Hasher hasher;
  add_all(hasher, grid.width, grid.height, grid.open, state.def.seed,
          Chance(state.def.flutter).scaled(), state.tick, state.def.materials->hash());
  if (state.def.levelling) hasher.add(1);
  for (const Emitter& emitter : state.emitters) {
    const Rect rect = emitter.rect;
    const Speed speed(emitter.velocity);
    add_all(hasher, emitter.material, rect.x, rect.y, rect.width, rect.height,
            Chance(emitter.rate).scaled(), speed.vx, speed.vy, emitter.until);
  }

  ChunkSet used = state.used;
  for (const ChunkSet* more : {&state.changed, &state.stirred, &state.warm}) used.add(*more);

  // A sum over the cells, each mixed with its position, so the order of the visit does not matter.
  const Dice places(0);
  std::uint64_t sum = 0;
  for (int strip = 0; strip < grid.strips; ++strip) {
    const int end = std::min((strip + 1) * strip_width, grid.width);
    for (int y = 0; y < grid.height; ++y) {
      if (!used.has_tile(strip, y / chunk_size)) continue;
      for (int x = strip * strip_width; x < end; ++x) {
        const std::uint64_t packed = as_word(pack(grid.site(x, y), *state.heat.at(x, y)));
        if (packed != 0) sum += mix(places.at(x, y) ^ packed);
      }
    }
  }
  hasher.add(sum);
  return hasher.value();
}

}  // namespace alluvium::sand
