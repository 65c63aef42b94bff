#pragma once

#include <alluvium/sand.hpp>
#include <utility>

#include "library/scene_state.hpp"
#include "sand/cells/checks.hpp"

// What the files behind `SandWorld` share. Each conversion inward checks what it is given.

namespace alluvium {

struct SandWorld::State {
  explicit State(sand::World made) : world(std::move(made)), palette(world.materials()) {
    world.chronicle().set_limit(256);
  }

  /// After a change that may have brought other materials or another size.
  void follow_layout() {
    if (std::exchange(layouts, world.layouts()) == world.layouts()) return;
    palette = sand::Palette(world.materials());
    all_changed = true;
  }

  sand::World world;
  sand::Palette palette;
  int layouts = world.layouts();
  bool all_changed = true;
  std::string about;  ///< These two are of its scene, for its saves.
  double speed = sand::usual_speed;
};

void check_coordinates(std::initializer_list<int> coordinates);
void check_inside(Rect rect, const sand::World& world);
[[nodiscard]] sand::Rect inner_rect(Rect rect);
[[nodiscard]] inline Rect outer_rect(sand::Rect rect) {
  return {rect.x, rect.y, rect.width, rect.height};
}
[[nodiscard]] std::vector<sand::Rect> cover(const Area& area, const sand::World& world);

}  // namespace alluvium
