#pragma once

#include <glm/gtc/quaternion.hpp>

#include "fluid/scene.hpp"

namespace alluvium::fluid {

/// Where the tank is and how it moves. It follows a new size or rotation smoothly, and no faster
/// than water can follow, so that a jump of the mouse is no hammer blow.
class Tank {
 public:
  explicit Tank(const TankDef& def);

  void turn_to(const Point& degrees);
  void resize_to(const Point& size) { wanted_size_ = size; }
  /// Moves on by `dt`, to the time `end`. It does not shrink below `least_volume`.
  void advance(double dt, double end, double least_volume);

  [[nodiscard]] const Point& size() const { return size_; }
  [[nodiscard]] Point centre() const { return size_ / 2.0; }
  /// From the tank's frame to the world's.
  [[nodiscard]] const glm::dquat& orientation() const { return orientation_; }
  /// The angular velocity in the last step, in the tank's frame.
  [[nodiscard]] const Point& spin() const { return spin_; }
  [[nodiscard]] const Point& spin_rate() const { return spin_rate_; }
  /// The most that a wall can move in a second, while the size is changing.
  [[nodiscard]] double wall_speed() const;

  [[nodiscard]] Point to_world(const Point& point) const {
    return point + ((orientation_ * (point - centre())) - (point - centre()));
  }
  [[nodiscard]] Point from_world(const Point& point) const {
    return centre() + (glm::conjugate(orientation_) * (point - centre()));
  }
  [[nodiscard]] Point velocity_in_world(const Point& point, const Point& velocity) const {
    return orientation_ * (velocity + glm::cross(spin_, point - centre()));
  }

 private:
  void turn(double dt, double end);
  void resize(double dt, double least_volume);

  Point sway_;
  double sway_period_;
  Point size_;
  Point wanted_size_;
  glm::dquat wanted_pose_;
  glm::dquat pose_;  ///< The orientation without the sway.
  Point pose_spin_{0};
  glm::dquat orientation_;
  Point spin_{0};
  Point spin_rate_{0};
};

}  // namespace alluvium::fluid
