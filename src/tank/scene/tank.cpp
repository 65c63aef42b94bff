#include "tank/scene/tank.hpp"

#include <cmath>

#include "tank/geometry/pose.hpp"
#include "tank/geometry/trigonometry.hpp"

namespace alluvium::fluid {
namespace {

/// Seconds. The tank comes to rest in about ten of these.
constexpr double response_time = 0.04;

/// How fast a long wave would travel in a tank of this depth.
double wave_speed(double depth) { return std::sqrt(standard_gravity * depth); }

}  // namespace

Tank::Tank(const TankDef& def)
    : Tank(def, {.size = def.size,
                 .wanted_size = def.size,
                 .wanted_rotation = def.rotation,
                 .pose = from_degrees(def.rotation),
                 .orientation = from_degrees(def.rotation)}) {}

double Tank::wall_speed() const {
  return now_.size == now_.wanted_size ? 0 : 0.25 * wave_speed(smallest(now_.size));
}

void Tank::advance(double dt, double end, double least_volume) {
  turn(dt, end);
  resize(dt, least_volume);
}

void Tank::turn(double dt, double end) {
  // A critically damped spring, with a top speed.
  const glm::dquat wanted_pose = from_degrees(now_.wanted_rotation);
  const Point to_go = turn_between(now_.pose, wanted_pose);
  if (glm::length(to_go) + glm::length(now_.pose_spin) < 1e-7) {
    now_.pose = wanted_pose;
    now_.pose_spin = Point(0);
  } else {
    const double radius = glm::length(centre());
    const double top_speed = 0.7 * wave_speed(radius) / radius;
    const Point wanted_spin = to_go / std::max(4 * response_time, glm::length(to_go) / top_speed);
    now_.pose_spin = glm::mix(now_.pose_spin, wanted_spin, std::min(dt / response_time, 1.0));
    now_.pose = glm::normalize(now_.pose * glm::dquat(1, now_.pose_spin * (dt / 2)));
  }

  const double phase = end / sway_period_;
  const double swing = glm::smoothstep(0.0, 0.5, phase) * sine_of_turns(phase);
  const glm::dquat orientation = now_.pose * from_degrees(sway_ * swing);
  const Point spin = turn_between(now_.orientation, orientation) / dt;
  now_.spin_rate = (spin - now_.spin) / dt;
  now_.spin = spin;
  now_.orientation = orientation;
}

void Tank::resize(double dt, double least_volume) {
  const double most = wall_speed() * dt;
  Point size = glm::clamp(now_.wanted_size, now_.size - most, now_.size + most);
  if (volume_of(size) < least_volume) size = glm::max(size, now_.size);
  now_.size = size;
}

}  // namespace alluvium::fluid
