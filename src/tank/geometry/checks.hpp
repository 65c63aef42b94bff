#pragma once

#include <string_view>

#include "core/checks.hpp"
#include "tank/geometry/geometry.hpp"

namespace alluvium::fluid {

inline constexpr double max_coordinate = 1e8;
/// On each axis, in m/s² and m/s.
inline constexpr double max_acceleration = 1e4;
inline constexpr double max_speed = 1e4;

using alluvium::check_range;

inline void check_range(std::string_view name, const Point& value, double min, double max) {
  for (int axis = 0; axis < 3; ++axis) check_range(name, value[axis], min, max);
}

}  // namespace alluvium::fluid
