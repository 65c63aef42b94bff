#pragma once

#include <glm/gtc/quaternion.hpp>

#include "tank/scene/scene.hpp"

namespace alluvium::fluid {

/// Where the tank is and how it moves. It follows a new size or rotation smoothly, and no faster
/// than water can follow, so that a jump of the mouse is no hammer blow.
class Tank {
 public:
  struct Motion {
    Point size{1};
    Point wanted_size{1};
    Point wanted_rotation{0};     ///< Degrees, as in `TankDef`.
    glm::dquat pose{1, 0, 0, 0};  ///< The orientation without the sway.
    Point pose_spin{0};
    glm::dquat orientation{1, 0, 0, 0};
    Point spin{0};
    Point spin_rate{0};
  };

  explicit Tank(const TankDef& def);
  Tank(const TankDef& def, const Motion& motion)
      : sway_(def.sway), sway_period_(def.sway_period), now_(motion) {}

  void turn_to(const Point& degrees) { now_.wanted_rotation = degrees; }
  void resize_to(const Point& size) { now_.wanted_size = size; }
  /// Moves on by `dt`, to the time `end`. It does not shrink below `least_volume`.
  void advance(double dt, double end, double least_volume);

  [[nodiscard]] const Motion& motion() const { return now_; }
  [[nodiscard]] const Point& size() const { return now_.size; }
  [[nodiscard]] Point centre() const { return now_.size / 2.0; }
  /// From the tank's frame to the world's.
  [[nodiscard]] const glm::dquat& orientation() const { return now_.orientation; }
  /// The angular velocity in the last step, in the tank's frame.
  [[nodiscard]] const Point& spin() const { return now_.spin; }
  [[nodiscard]] const Point& spin_rate() const { return now_.spin_rate; }
  /// The most that a wall can move in a second, while the size is changing.
  [[nodiscard]] double wall_speed() const;

  [[nodiscard]] Point to_world(const Point& point) const {
    return point + ((now_.orientation * (point - centre())) - (point - centre()));
  }
  [[nodiscard]] Point from_world(const Point& point) const {
    return centre() + (glm::conjugate(now_.orientation) * (point - centre()));
  }
  [[nodiscard]] Point velocity_in_world(const Point& point, const Point& velocity) const {
    return now_.orientation * (velocity + glm::cross(now_.spin, point - centre()));
  }

 private:
  void turn(double dt, double end);
  void resize(double dt, double least_volume);

  Point sway_;
  double sway_period_;
  Motion now_;
};

}  // namespace alluvium::fluid
