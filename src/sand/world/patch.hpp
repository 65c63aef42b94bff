#pragma once

#include <cmath>
#include <vector>

#include "sand/world/world.hpp"

namespace alluvium::sand {

/// How a rectangle of a world looks: a copy, which another thread can draw while the world goes on.
struct Patch {
  int x = 0;
  int y = 0;
  Raster<Look> looks;
};

/// All that may look different since the last call, or since the world was empty. Through
/// `Lens::colour`, the looks have their churn.
[[nodiscard]] inline std::vector<Patch> take_patches(World& world, Lens lens = Lens::colour) {
  std::vector<Patch> patches;
  const Gauge gauge = lens == Lens::pressure ? world.gauge() : Gauge();
  if (lens == Lens::colour) world.change_flowing();
  for (const Rect rect : world.take_changes(lens)) {
    Patch& patch = patches.emplace_back(Patch{rect.x, rect.y, {rect.width, rect.height}});
    for (int row = 0; row < rect.height; ++row) {
      if (gauge) {
        world.read_looks(rect.x, rect.y + row, patch.looks.row(row), gauge);
      } else {
        world.read_looks(rect.x, rect.y + row, patch.looks.row(row), lens);
      }
      if (lens == Lens::colour) world.add_churn(rect.x, rect.y + row, patch.looks.row(row));
    }
  }
  return patches;
}

/// The flow at a cell.
struct Arrow {
  static constexpr int speed_scale = 256;  ///< A cell a tick.

  std::int16_t x = 0;
  std::int16_t y = 0;
  std::int16_t u = 0;
  std::int16_t v = 0;
};

/// Cells a tick. A slower flow is not worth showing.
inline constexpr double least_shown_flow = 0.1;

/// Wherever something flows, on a staggered lattice that keeps its place in the world.
[[nodiscard]] inline std::vector<Arrow> take_arrows(const World& world, Rect rect, int spacing) {
  std::vector<Arrow> arrows;
  rect = intersection(rect, world.bounds());
  if (rect.empty() || spacing < 1) return arrows;
  const auto narrow = [](double value) { return static_cast<std::int16_t>(value); };
  for (int row = rect.y / spacing; row * spacing < rect.y + rect.height; ++row) {
    for (int column = rect.x / spacing; column * spacing < rect.x + rect.width; ++column) {
      const int x = (column * spacing) + ((1 + (2 * (row % 2))) * spacing / 4);
      const int y = (row * spacing) + (spacing / 2);
      const auto [u, v] = world.flow(x, y);
      if (std::hypot(u, v) < least_shown_flow) continue;
      arrows.push_back(
          {narrow(x), narrow(y), narrow(u * Arrow::speed_scale), narrow(v * Arrow::speed_scale)});
    }
  }
  return arrows;
}

}  // namespace alluvium::sand
