#pragma once

#include <glm/gtc/quaternion.hpp>

#include "tank/geometry/geometry.hpp"

namespace alluvium::fluid {

/// About the fixed x, then y, then z.
[[nodiscard]] glm::dquat from_degrees(const Point& degrees);

/// About that axis, by its length in radians.
[[nodiscard]] glm::dquat turn_by(const Point& radians);

/// The axis times the angle, the short way round, in the frame that `from` turns.
[[nodiscard]] Point turn_between(const glm::dquat& from, const glm::dquat& to);

/// A velocity and a spin; or a force or an impulse, and its moment.
struct Screw {
  Point along{0};
  Point about{0};

  /// What a force does at that arm.
  [[nodiscard]] static Screw of(const Point& force, const Point& arm) {
    return {force, glm::cross(arm, force)};
  }
  /// The velocity at that arm.
  [[nodiscard]] Point at(const Point& arm) const { return along + glm::cross(about, arm); }

  Screw& operator+=(const Screw& other) { return *this = *this + other; }
  friend Screw operator+(const Screw& a, const Screw& b) {
    return {a.along + b.along, a.about + b.about};
  }
  friend Screw operator-(const Screw& a, const Screw& b) {
    return {a.along - b.along, a.about - b.about};
  }
  friend Screw operator*(double factor, const Screw& a) {
    return {factor * a.along, factor * a.about};
  }
  friend double dot(const Screw& a, const Screw& b) {
    return glm::dot(a.along, b.along) + glm::dot(a.about, b.about);
  }
};

struct Pose {
  Point place{0};
  glm::dquat turn{1, 0, 0, 0};

  [[nodiscard]] Pose moved(const Screw& way) const {
    return {place + way.along, glm::normalize(turn_by(way.about) * turn)};
  }
  [[nodiscard]] Screw way_to(const Pose& other) const {
    return {other.place - place, turn * turn_between(turn, other.turn)};
  }
};

}  // namespace alluvium::fluid
