#pragma once

#include <vector>

#include "sand/world/world.hpp"

namespace alluvium::sand {

/// How a rectangle of a world looks: a copy, which another thread can draw while the world goes on.
struct Patch {
  int x = 0;
  int y = 0;
  Raster<Look> looks;
};

/// All that may look different since the last call, or since the world was empty.
[[nodiscard]] inline std::vector<Patch> take_patches(World& world, Lens lens = Lens::colour) {
  std::vector<Patch> patches;
  for (const Rect rect : world.take_changes(lens)) {
    Patch& patch = patches.emplace_back(Patch{rect.x, rect.y, {rect.width, rect.height}});
    for (int row = 0; row < rect.height; ++row)
      world.read_looks(rect.x, rect.y + row, patch.looks.row(row), lens);
  }
  return patches;
}

}  // namespace alluvium::sand
