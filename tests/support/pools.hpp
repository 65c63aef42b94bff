#pragma once

#include <algorithm>

#include "support/worlds.hpp"

namespace alluvium::test {

/// Cells a tick².
inline constexpr double sand_gravity = 0.75;

/// The mean depth of a liquid over some columns.
inline double depth_in(const World& world, Rect rect, std::string_view name = "water") {
  return static_cast<double>(count(world, name, rect)) / rect.width;
}

/// From the highest cell to the top of the lowest column.
inline int unevenness(const World& world, Rect rect, std::string_view name = "water") {
  std::vector<int> tops(rect.width, rect.y + rect.height);
  for (const Place cell : find_all(world, name, rect))
    tops[cell.x - rect.x] = std::min(tops[cell.x - rect.x], cell.y);
  return std::ranges::max(tops) - std::ranges::min(tops);
}

/// The row of the highest cell, or the world's height.
inline int top_of(const World& world, std::string_view name, Rect rect) {
  const std::vector<Place> cells = find_all(world, name, rect);
  return cells.empty() ? world.height() : cells.front().y;
}

}  // namespace alluvium::test
