#include "tank/geometry/pose.hpp"

#include "tank/geometry/trigonometry.hpp"

namespace alluvium::fluid {

glm::dquat from_degrees(const Point& degrees) {
  glm::dquat turn(1, Point(0));
  for (int axis = 0; axis < 3; ++axis) {
    Point along(0);
    along[axis] = sine_of_turns(degrees[axis] / 720);
    turn = glm::dquat(cosine_of_turns(degrees[axis] / 720), along) * turn;
  }
  return turn;
}

Point turn_between(const glm::dquat& from, const glm::dquat& to) {
  if (from == to) return Point(0);
  const glm::dquat turn = glm::conjugate(from) * to;
  const Point axis = Point(turn.x, turn.y, turn.z) * (turn.w < 0 ? -1.0 : 1.0);
  const double sine = glm::length(axis);
  return sine > 0 ? axis * (2 * angle_of(sine, std::abs(turn.w)) / sine) : Point(0);
}

glm::dquat turn_by(const Point& radians) {
  const double angle = glm::length(radians);
  if (angle == 0) return {1, Point(0)};
  const double half = angle / (4 * std::numbers::pi);
  return {cosine_of_turns(half), sine_of_turns(half) / angle * radians};
}

}  // namespace alluvium::fluid
