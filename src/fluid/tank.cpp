#include "fluid/tank.hpp"

#include <cmath>
#include <numbers>

namespace alluvium::fluid {
namespace {

/// Seconds. The tank comes to rest in about ten of these.
constexpr double response_time = 0.04;

/// glm takes the angles about the fixed x, then y, then z.
glm::dquat from_degrees(const Point& degrees) { return {glm::radians(degrees)}; }

/// The axis times the angle, the short way round.
Point turn_between(const glm::dquat& from, const glm::dquat& to) {
  if (from == to) return Point(0);
  const glm::dquat turn = glm::conjugate(from) * to;
  const Point axis = Point(turn.x, turn.y, turn.z) * (turn.w < 0 ? -1.0 : 1.0);
  const double sine = glm::length(axis);
  return sine > 0 ? axis * (2 * std::atan2(sine, std::abs(turn.w)) / sine) : Point(0);
}

/// How fast a long wave would travel in a tank of this depth.
double wave_speed(double depth) { return std::sqrt(standard_gravity * depth); }

}  // namespace

Tank::Tank(const TankDef& def)
    : sway_(def.sway),
      sway_period_(def.sway_period),
      size_(def.size),
      wanted_size_(def.size),
      wanted_pose_(from_degrees(def.rotation)),
      pose_(wanted_pose_),
      orientation_(pose_) {}

void Tank::turn_to(const Point& degrees) { wanted_pose_ = from_degrees(degrees); }

double Tank::wall_speed() const {
  return size_ == wanted_size_ ? 0 : 0.25 * wave_speed(smallest(size_));
}

void Tank::advance(double dt, double end, double least_volume) {
  turn(dt, end);
  resize(dt, least_volume);
}

void Tank::turn(double dt, double end) {
  // A critically damped spring, with a top speed.
  const Point to_go = turn_between(pose_, wanted_pose_);
  if (glm::length(to_go) + glm::length(pose_spin_) < 1e-7) {
    pose_ = wanted_pose_;
    pose_spin_ = Point(0);
  } else {
    const double radius = glm::length(centre());
    const double top_speed = 0.7 * wave_speed(radius) / radius;
    const Point wanted_spin = to_go / std::max(4 * response_time, glm::length(to_go) / top_speed);
    pose_spin_ = glm::mix(pose_spin_, wanted_spin, std::min(dt / response_time, 1.0));
    pose_ = glm::normalize(pose_ * glm::dquat(1, pose_spin_ * (dt / 2)));
  }

  const double phase = end / sway_period_;
  const double swing = glm::smoothstep(0.0, 0.5, phase) * std::sin(2 * std::numbers::pi * phase);
  const glm::dquat orientation = pose_ * from_degrees(sway_ * swing);
  const Point spin = turn_between(orientation_, orientation) / dt;
  spin_rate_ = (spin - spin_) / dt;
  spin_ = spin;
  orientation_ = orientation;
}

void Tank::resize(double dt, double least_volume) {
  const double most = wall_speed() * dt;
  Point size = glm::clamp(wanted_size_, size_ - most, size_ + most);
  if (volume_of(size) < least_volume) size = glm::max(size, size_);
  size_ = size;
}

}  // namespace alluvium::fluid
