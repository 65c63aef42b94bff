#pragma once

#include <cmath>

#include "tank/geometry/geometry.hpp"

namespace alluvium::fluid {

/// In spacings: no particle may reach another both ways round.
inline constexpr double least_period = 12;

/// The length along x after which a tank's liquid repeats; 0 if it does not.
struct Period {
  Period() = default;
  explicit Period(float metres) : length(metres), per_length(1 / metres) {}

  [[nodiscard]] bool repeats() const { return length > 0; }
  /// The one of a point's images that is nearest to another point.
  [[nodiscard]] Vec3 image(Vec3 point, const Vec3& near) const {
    if (repeats()) point.x += length * std::nearbyint((near.x - point.x) * per_length);
    return point;
  }

  float length = 0;
  float per_length = 0;
};

}  // namespace alluvium::fluid
