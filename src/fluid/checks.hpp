#pragma once

#include <string_view>

#include "core/error.hpp"
#include "core/text.hpp"
#include "fluid/geometry.hpp"

namespace alluvium::fluid {

inline void check_range(std::string_view name, double value, double min, double max) {
  const bool in_range = value >= min && value <= max;  // False for NaN.
  if (!in_range) {
    throw Error(ErrorCode::bad_value,
                concat(name, " must be from ", min, " to ", max, ", not ", value));
  }
}

inline void check_range(std::string_view name, const Point& value, double min, double max) {
  for (int axis = 0; axis < 3; ++axis) check_range(name, value[axis], min, max);
}

}  // namespace alluvium::fluid
