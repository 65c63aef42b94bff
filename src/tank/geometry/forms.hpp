#pragma once

#include "tank/geometry/checks.hpp"

namespace alluvium::fluid {

inline constexpr int max_heights_side = 256;

/// What a scene can describe in numbers, and the solvers take as a field.
struct Form {
  Box box;
  bool is_round = false;  ///< The upright cylinder in the box, whose width and depth are the same.
  double wall = 0;        ///< If above 0: it is a vessel, open on top, whose walls are so thick.
  /// If there are any, it is the ground under them: shares of the box's height, at evenly spaced
  /// places from edge to edge. A row runs along x.
  Raster<float> heights;
};

/// Throws if the wall is too thin for so many nodes, or leaves no room inside.
[[nodiscard]] Field field_of(const Form& form, std::int64_t most_nodes);

}  // namespace alluvium::fluid
