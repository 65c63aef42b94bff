#pragma once

#include <optional>
#include <vector>

#include "tank/geometry/pose.hpp"

namespace alluvium::fluid {

inline constexpr double max_degrees = 1e5;
inline constexpr double max_seconds = 1e6;
inline constexpr std::size_t max_keyframes = 100'000;

struct Keyframe {
  double time = 0;
  Point move{0};  ///< Metres from where it was given.
  Point turn{0};  ///< Degrees about the fixed x, then y, then z.
};

/// A course through time that nothing can alter. Its parts add up.
struct Motion {
  std::optional<Point> pivot;  ///< Or else the thing's own centre.
  Point spin{0};               ///< Degrees a second.
  Point swing{0};              ///< Metres to each side. It eases in over half a period.
  Point rock{0};               ///< The same in degrees.
  double period = 2;           ///< Seconds.
  std::vector<Keyframe> path;  ///< In order of time. It is at rest before and after.

  [[nodiscard]] bool moves() const {
    return spin != Point(0) || swing != Point(0) || rock != Point(0) || !path.empty();
  }
  /// Of a thing with that pose and centre, as it was given.
  [[nodiscard]] Pose pose_at(double time, const Pose& given, const Point& centre) const;
};

void check(const Motion& motion);

}  // namespace alluvium::fluid
