#pragma once

#include <string_view>

#include "core/checks.hpp"
#include "fluid/geometry.hpp"

namespace alluvium::fluid {

using alluvium::check_range;

inline void check_range(std::string_view name, const Point& value, double min, double max) {
  for (int axis = 0; axis < 3; ++axis) check_range(name, value[axis], min, max);
}

}  // namespace alluvium::fluid
