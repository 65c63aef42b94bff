#include "sand/world/state_hash.hpp"

#include <algorithm>

#include "core/hash.hpp"

namespace alluvium::sand {
namespace {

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
  if (!state.def.air) hasher.add(2);
  if (!state.def.collapse) hasher.add(3);
  if (const Roster& roster = state.mechanics.fleet.roster; !roster.empty())
    hasher.add(roster.hash());
  for (const Emitter& emitter : state.emitters) {
    const Rect rect = emitter.rect;
    const Speed speed(emitter.velocity);
    add_all(hasher, emitter.material, rect.x, rect.y, rect.width, rect.height,
            Chance(emitter.rate).scaled(), speed.vx, speed.vy, emitter.until);
  }

  for (const Actor& actor : state.props.actors) {
    for (const double number : {actor.x, actor.y, actor.mass})
      hasher.add(std::bit_cast<std::uint64_t>(number + 0.0));
    add_all(hasher, actor.width, actor.height, actor.step_height, actor.shove);
  }
  for (const Bomb& bomb : state.props.bombs)
    add_all(hasher, bomb.x, bomb.y, bomb.radius, bomb.debris);

  ChunkSet used = state.picture.used;
  used.add(state.picture.changed);
  for (const Part* part : state.parts) part->add_active(used);

  // A sum over the cells, each mixed with its position, so the order of the visit does not matter.
  const Dice places(0);
  std::uint64_t sum = 0;
  for (int strip = 0; strip < grid.strips; ++strip) {
    const int left = strip * strip_width;
    const int width = std::min(strip_width, grid.width - left);
    for (int y = 0; y < grid.height; ++y) {
      if (!used.has_tile(strip, y / chunk_size)) continue;
      std::array<std::uint64_t, strip_width> words{};
      for (const Part* part : state.parts) part->hash(strip, y, std::span(words).first(width));
      for (int lane = 0; lane < width; ++lane) {
        if (words[lane] != 0) sum += mix(places.at(left + lane, y) ^ words[lane]);
      }
    }
  }
  hasher.add(sum);
  return hasher.value();
}

}  // namespace alluvium::sand
