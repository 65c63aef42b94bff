#pragma once

#include <vector>

#include "sand/bodies/bit_grid.hpp"

namespace alluvium::sand {

/// Anything larger cannot come loose. A tick moves each cell of a body, so this bounds its cost.
inline constexpr int max_body_cells = 1 << 17;
inline constexpr int max_body_side = 2048;

[[nodiscard]] inline bool fits_a_body(std::size_t cells, Rect box) {
  return cells <= max_body_cells && std::max(box.width, box.height) <= max_body_side;
}

/// Which cells a body has, in its own coordinates: those of the world at the time when it came
/// loose. What they are made of is kept in the world, where they lie.
struct Figure {
  /// One side of a cell, with nothing beyond it.
  struct Edge {
    Point cell;
    int side;  ///< In `sides`.

    [[nodiscard]] Point outside() const { return cell + sides[side]; }
  };

  /// At least one, and no two the same.
  explicit Figure(std::vector<Point> members);

  [[nodiscard]] bool has(Point cell) const { return mask.has(cell); }
  /// In `cells`.
  [[nodiscard]] int index_of(Point cell) const;
  [[nodiscard]] std::size_t bytes() const;

  std::vector<Point> cells;  ///< In order.
  Rect box;
  BitGrid mask;
  std::vector<Edge> outline;   ///< Loop after loop, each in the order in which its edges join.
  std::vector<int> loop_ends;  ///< In `outline`.
  std::vector<Point> rim;      ///< The cells that have an edge.
  /// Neighbours that are all there is to a wall between them.
  std::vector<std::array<Point, 2>> seams;
  /// It has a hollow or a thin part, and so two sides that nothing may pass between.
  bool divides = false;
};

}  // namespace alluvium::sand
