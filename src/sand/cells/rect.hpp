#pragma once

#include <algorithm>
#include <cstdint>

#include "sand/cells/grid.hpp"

namespace alluvium::sand {

/// In cells, from the top left. It may reach outside the world.
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
  [[nodiscard]] bool contains(int at_x, int at_y) const {
    return at_x >= x && at_x - x < width && at_y >= y && at_y - y < height;
  }
  bool operator==(const Rect&) const = default;
};

/// The part of any rectangle that lies within `bounds`.
[[nodiscard]] inline Rect intersection(Rect rect, Rect bounds) {
  const auto within = [](std::int64_t value, int low, int high) {
    return static_cast<int>(std::clamp<std::int64_t>(value, low, std::max(low, high)));
  };
  const int right = bounds.x + bounds.width;
  const int bottom = bounds.y + bounds.height;
  const int x = within(rect.x, bounds.x, right);
  const int y = within(rect.y, bounds.y, bottom);
  return {x, y, within(std::int64_t{rect.x} + rect.width, x, right) - x,
          within(std::int64_t{rect.y} + rect.height, y, bottom) - y};
}

[[nodiscard]] inline Rect moved(Rect rect, int dx, int dy) {
  return {rect.x + dx, rect.y + dy, rect.width, rect.height};
}

[[nodiscard]] inline Rect inside(const Grid& grid, Rect rect) {
  return intersection(rect, {0, 0, grid.width, grid.height});
}

[[nodiscard]] inline bool overlap(Rect rect, Rect bounds) {
  return !intersection(rect, bounds).empty();
}

/// Calls `visit(strip, y, lanes)` for each block of a rectangle that lies inside the grid.
template <class Visit>
void for_each_block(Rect rect, const Visit& visit) {
  for (int strip = rect.x / strip_width; strip * strip_width < rect.x + rect.width; ++strip) {
    const int first = rect.x - (strip * strip_width);
    for (int y = rect.y; y < rect.y + rect.height; ++y)
      visit(strip, y, bit_range(first, first + rect.width));
  }
}

}  // namespace alluvium::sand
