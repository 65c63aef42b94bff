#pragma once

#include "tank/geometry/geometry.hpp"

namespace alluvium::fluid {

/// What a scene can describe in numbers, and the solvers take as a field.
struct Form {
  Box box;
  bool is_round = false;  ///< The upright cylinder in the box, whose width and depth are the same.
  double wall = 0;        ///< If above 0: it is a vessel, open on top, whose walls are so thick.
};

/// Throws if the wall is too thin for so many nodes, or leaves no room inside.
[[nodiscard]] Field field_of(const Form& form, std::int64_t most_nodes);

}  // namespace alluvium::fluid
