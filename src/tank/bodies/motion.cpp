#include "tank/bodies/motion.hpp"

#include <algorithm>
#include <span>

#include "tank/geometry/checks.hpp"
#include "tank/geometry/trigonometry.hpp"

namespace alluvium::fluid {
namespace {

/// A cubic through the keyframes that never overshoots one (Fritsch and Butland, 1984).
Point follow(std::span<const Keyframe> path, Point Keyframe::* what, double time) {
  if (path.empty()) return Point(0);
  if (time <= path.front().time) return path.front().*what;
  if (time >= path.back().time) return path.back().*what;
  const auto last = std::ssize(path) - 1;
  const auto chord = [&](std::ptrdiff_t i) {
    return (path[i + 1].*what - path[i].*what) / (path[i + 1].time - path[i].time);
  };
  const auto slope = [&](std::ptrdiff_t i) {
    Point mean(0);
    for (int axis = 0; axis < 3 && i > 0 && i < last; ++axis) {
      const double product = chord(i - 1)[axis] * chord(i)[axis];
      if (product > 0) mean[axis] = 2 * product / (chord(i - 1)[axis] + chord(i)[axis]);
    }
    return mean;
  };
  const auto i = std::ranges::upper_bound(path, time, {}, &Keyframe::time) - path.begin() - 1;
  const double span = path[i + 1].time - path[i].time;
  const double t = (time - path[i].time) / span;
  return glm::mix(path[i].*what, path[i + 1].*what, t * t * (3 - (2 * t))) +
         (span * t * (1 - t) * (((1 - t) * slope(i)) - (t * slope(i + 1))));
}

}  // namespace

Pose Motion::pose_at(double time, const Pose& given, const Point& centre) const {
  if (!moves()) return given;
  const double phase = time / period;
  const double wave = glm::smoothstep(0.0, 0.5, phase) * sine_of_turns(phase);
  const glm::dquat turn = from_degrees(follow(path, &Keyframe::turn, time) + (wave * rock)) *
                          turn_by(spin * (time * std::numbers::pi / 180));
  const Point about = pivot.value_or(centre);
  return {
      about + follow(path, &Keyframe::move, time) + (wave * swing) + (turn * (given.place - about)),
      turn * given.turn};
}

void check(const Motion& motion) {
  for (const Point& metres : {motion.pivot.value_or(Point(0)), motion.swing})
    check_range("a motion's pivot or swing", metres, -max_coordinate, max_coordinate);
  for (const Point& degrees : {motion.spin, motion.rock})
    check_range("a motion's spin or rock", degrees, -max_degrees, max_degrees);
  check_range("a motion's period", motion.period, 0.01, max_seconds);
  double earliest = 0;
  for (const Keyframe& key : motion.path) {
    check_range("a time in a path", key.time, earliest, max_seconds);
    check_range("a move in a path", key.move, -max_coordinate, max_coordinate);
    check_range("a turn in a path", key.turn, -max_degrees, max_degrees);
    earliest = key.time + 1e-9;
  }
}

}  // namespace alluvium::fluid
