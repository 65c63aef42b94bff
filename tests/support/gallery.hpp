#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "io/scenes/scene_file.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {

inline World open_scene(std::string_view name) {
  return sand::build_world(io::built_in<sand::Scene>(name), {.threads = 1});
}

/// Runs until something is so, and says whether that was within so many ticks.
template <class Condition>
bool comes_to_pass(World& world, int ticks, const Condition& is_so) {
  constexpr int glance = 5;
  for (; ticks > 0 && !is_so(); ticks -= glance) world.advance(glance);
  return is_so();
}

/// Runs for so many ticks, and gives the clockwise turns that the body at a pin has made.
inline double turns_in(World& world, int ticks, Place pin) {
  double degrees = 0;
  for (; ticks > 0; --ticks) {
    world.advance();
    degrees += world.body_at(pin.x, pin.y).value_or(sand::BodyView{}).spin;
  }
  return degrees / 360;
}

/// The mean place of a material's cells.
inline Place middle_of(const World& world, std::string_view name) {
  const std::vector<Place> cells = find_all(world, name);
  Place sum;
  for (const Place cell : cells) sum = {sum.x + cell.x, sum.y + cell.y};
  const int many = std::max(1, static_cast<int>(cells.size()));
  return {sum.x / many, sum.y / many};
}

}  // namespace alluvium::test
