#pragma once

#include <algorithm>

namespace alluvium::studio {

/// Describes a number that the user can set. Front ends build their controls from it.
struct Setting {
  const char* name;
  const char* unit;
  int min;
  int max;
  int initial;
  const char* help;

  /// Moves by some notches of a wheel or key. The steps grow with the value.
  [[nodiscard]] constexpr int nudge(int value, int notches) const {
    return std::clamp(value + (notches * std::max(value / 6, 1)), min, max);
  }
};

inline constexpr Setting brush_size{
    "Brush", "cells", 1, 256, 13, "How wide the brush is. The wheel, [ and ] change it too."};

}  // namespace alluvium::studio
