#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sand/bodies/geometry.hpp"

namespace alluvium::sand {

/// Says which cell of the world each cell of a body lies in.
///
/// A turn is three shears (Paeth, "A fast algorithm for general raster rotation", 1986), and a
/// shear only slides whole rows or columns. So no two cells ever meet and no place is missed: a
/// turned body has all its cells and no hole, and each is within about a cell of its true place.
struct Frame {
  static constexpr int fraction_bits = 24;
  static constexpr std::int64_t one = std::int64_t{1} << fraction_bits;

  /// `centre` is the centre of mass, in the body's own coordinates.
  [[nodiscard]] static Frame of(const Pose& pose, Vec centre) {
    Frame frame;
    Vec heading = pose.heading;
    for (; heading.x < std::abs(heading.y) && frame.quarters < 3; ++frame.quarters) {
      heading = -across(heading);
      centre = across(centre);
    }
    const auto fixed = [](double value) {
      return static_cast<std::int64_t>(std::floor((value * one) + 0.5));
    };
    frame.row_slope = fixed(-heading.y / (1 + heading.x));
    frame.column_slope = fixed(heading.y);
    const double row_slope = static_cast<double>(frame.row_slope) / one;
    const double column_slope = static_cast<double>(frame.column_slope) / one;
    frame.shifts = {fixed(0.5 + pose.place.x - centre.x - (row_slope * centre.y)),
                    fixed(0.5 + pose.place.y - centre.y - (column_slope * pose.place.x)),
                    fixed(0.5 - (row_slope * pose.place.y))};
    return frame;
  }

  [[nodiscard]] Point to_world(Point cell) const {
    cell = turned(cell, quarters);
    cell.x += slide(row_slope, cell.y, 0);
    cell.y += slide(column_slope, cell.x, 1);
    cell.x += slide(row_slope, cell.y, 2);
    return cell + nudge;
  }
  void to_world(std::span<const Point> cells, std::vector<Point>& places) const {
    places.resize(cells.size());
    std::ranges::transform(cells, places.begin(),
                           [copy = *this](Point cell) { return copy.to_world(cell); });
  }
  [[nodiscard]] Point to_body(Point cell) const {
    cell = cell - nudge;
    cell.x -= slide(row_slope, cell.y, 2);
    cell.y -= slide(column_slope, cell.x, 1);
    cell.x -= slide(row_slope, cell.y, 0);
    return turned(cell, 4 - quarters);
  }

  /// For a body that has been moved by whole cells.
  void shift(Point by) {
    shifts[0] += by.x * one;
    shifts[1] += (by.y * one) - (column_slope * by.x);
    shifts[2] -= row_slope * by.y;
  }

  int quarters = 0;
  std::int64_t row_slope = 0;
  std::int64_t column_slope = 0;
  std::array<std::int64_t, 3> shifts{};
  Point nudge;  ///< Out of a solid that rounding would have put it in.

 private:
  [[nodiscard]] static Point turned(Point cell, int turns) {
    if ((turns & 1) != 0) cell = {-cell.y, cell.x};
    return (turns & 2) != 0 ? Point{-cell.x, -cell.y} : cell;
  }
  [[nodiscard]] int slide(std::int64_t slope, int line, int shear) const {
    return static_cast<int>(((slope * line) + shifts[shear]) >> fraction_bits);
  }
};

}  // namespace alluvium::sand
