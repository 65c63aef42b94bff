#pragma once

#include <cmath>
#include <numbers>

// The library's functions differ between systems in their last digit, and a flow magnifies that.
// These use only the four operations and the square root, which are the same everywhere.

namespace alluvium::fluid {

/// Of an angle in whole turns.
[[nodiscard]] inline double sine_of_turns(double turns) {
  turns -= std::round(turns);
  if (std::abs(turns) > 0.25) turns = std::copysign(0.5, turns) - turns;
  const double x = 2 * std::numbers::pi * turns;
  double series = 1;
  for (int n = 22; n >= 2; n -= 2) series = 1 - (series * x * x / (n * (n + 1)));
  return x * series;
}

[[nodiscard]] inline double cosine_of_turns(double turns) {
  const double half = sine_of_turns(turns / 2);  // So that it is exactly 1 at rest.
  return 1 - (2 * half * half);
}

/// In radians, of a direction in the first quadrant.
[[nodiscard]] inline double angle_of(double sine, double cosine) {
  // Three halvings bring it under 0.2, where the series of the arc tangent is short.
  for (int halving = 0; halving < 3; ++halving)
    cosine += std::sqrt((sine * sine) + (cosine * cosine));
  const double tangent = sine / cosine;
  double series = 0;
  for (int n = 25; n >= 1; n -= 2) series = (1.0 / n) - (series * tangent * tangent);
  return 8 * tangent * series;
}

}  // namespace alluvium::fluid
