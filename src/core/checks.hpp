#pragma once

#include <string_view>

#include "core/error.hpp"
#include "core/text.hpp"

namespace alluvium {

inline void require(bool holds, std::string_view what) {
  if (!holds) throw Error(ErrorCode::bad_value, std::string(what));
}

inline void check_range(std::string_view name, double value, double min, double max,
                        ErrorCode code = ErrorCode::bad_value) {
  const bool in_range = value >= min && value <= max;  // False for NaN.
  if (!in_range)
    throw Error(code, fmt::format("{} must be from {:g} to {:g}, not {:g}", name, min, max, value));
}

}  // namespace alluvium
