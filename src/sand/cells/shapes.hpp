#pragma once

#include <variant>
#include <vector>

#include "sand/cells/rect.hpp"

namespace alluvium::sand {

/// Coordinates and sizes of shapes stay within this, so that their products fit in 64 bits.
inline constexpr int max_coordinate = 100000;

/// The cells whose centres are within `radius` of that of (x, y).
struct Circle {
  int x = 0;
  int y = 0;
  double radius = 0;
};

/// At width 1 this is Bresenham's line, whose cells touch only at corners where it runs diagonally.
/// A wider one is the trace of a round pen along that line.
struct Line {
  int x0 = 0;
  int y0 = 0;
  int x1 = 0;
  int y1 = 0;
  int width = 1;
  bool square = false;  ///< The pen is square.
};

using Shape = std::variant<Rect, Circle, Line>;

/// Rectangles that cover the shape's part of a world of that size, and do not overlap. They may
/// reach past its sides.
[[nodiscard]] std::vector<Rect> cover(const Shape& shape, int width, int height);

}  // namespace alluvium::sand
