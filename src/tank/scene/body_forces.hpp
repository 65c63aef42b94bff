#pragma once

#include <array>
#include <optional>

#include "tank/scene/tank.hpp"

namespace alluvium::fluid {

/// A hand in the water, in the world's frame.
struct Pointer {
  /// All but the first are done to the grains within its radius, and need no strength.
  enum class Work : std::uint8_t { force, dig, smooth, wet };

  Point position{0};
  double radius = 0.25;
  double strength = 40;  ///< m/s² at its centre. Positive pulls; negative pushes.
  Work work = Work::force;
};

/// What acts on a particle from outside. The liquid is solved in the tank's frame, where the walls
/// stand still; the tank's turning then shows as the Coriolis, centrifugal and Euler forces.
class BodyForces {
 public:
  BodyForces(const Point& gravity, const Tank& tank, const std::optional<Pointer>& pointer)
      : gravity_(glm::conjugate(tank.orientation()) * gravity),
        centre_(tank.centre()),
        spin_(tank.spin()),
        spin_rate_(tank.spin_rate()),
        turning_(spin_ != Vec3(0) || spin_rate_ != Vec3(0)) {
    if (!pointer) return;
    hand_ = tank.from_world(pointer->position);
    reach_ = static_cast<float>(pointer->radius);
    work_ = pointer->work;
    if (work_ == Pointer::Work::force) strength_ = static_cast<float>(pointer->strength);
    drag_ = strength_ > 0 ? 0.5F * glm::sqrt(strength_ / reach_) : 0;
  }

  [[nodiscard]] const Vec3& gravity() const { return gravity_; }
  /// Whether gravity is all there is.
  [[nodiscard]] bool is_uniform() const { return !turning_ && strength_ == 0; }
  [[nodiscard]] Pointer::Work work() const { return work_; }
  [[nodiscard]] Sphere hand() const { return {hand_, reach_}; }

  /// For a shader that does as `at` does.
  template <class Params>
  void copy_to(Params& params) const {
    params.gravity = gravity_;
    params.centre = centre_;
    params.spin = spin_;
    params.spin_rate = spin_rate_;
    params.hand = hand_;
    params.hand_reach = reach_;
    params.hand_strength = strength_;
    params.hand_drag = drag_;
  }

  /// About the largest acceleration that a particle at rest can meet.
  [[nodiscard]] double strongest() const {
    return glm::length(gravity_) + glm::abs(strength_) +
           (glm::dot(spin_, spin_) * glm::length(centre_));
  }

  [[nodiscard]] Vec3 at(const Vec3& point, const Vec3& velocity) const {
    Vec3 acceleration = gravity_;
    if (turning_) {
      const Vec3 arm = point - centre_;
      acceleration -= glm::cross(spin_, (2.0F * velocity) + glm::cross(spin_, arm)) +
                      glm::cross(spin_rate_, arm);
    }
    if (reach_ == 0) return acceleration;
    const Vec3 toward = hand_ - point;
    const float distance = glm::length(toward);
    if (distance >= reach_ || distance == 0) return acceleration;
    // A pull has drag, or what it holds would orbit it and fly off.
    const float grip = 1 - (distance * distance / (reach_ * reach_));
    return acceleration + (grip * ((strength_ / distance * toward) - (drag_ * velocity)));
  }

 private:
  Vec3 gravity_;
  Vec3 centre_;
  Vec3 spin_;
  Vec3 spin_rate_;
  bool turning_;
  Vec3 hand_{0};
  float reach_ = 0;
  float strength_ = 0;
  float drag_ = 0;
  Pointer::Work work_ = Pointer::Work::force;
};

}  // namespace alluvium::fluid
