#pragma once

#include "sand/mechanics/member.hpp"

namespace alluvium::sand {

/// The contacts of a body with another or with the ground, through the substeps of one tick. `step`
/// is the length of those, in ticks.
class Manifold {
 public:
  /// `ground` is given only if `other` is the ground.
  void begin(Member& own, Member& other, BodyId other_id, Ground* ground);

  /// Whether the two may meet in the next substep where no contact has been found.
  [[nodiscard]] bool is_due(double step) const { return slack_ < step * closing_speed(); }
  /// Finds the contacts again. Manifolds may do this at once, on different threads.
  void refresh(double step);
  [[nodiscard]] bool touches() const { return !constraints_.empty(); }

  /// Applies the impulses of the last substep.
  /// Stops a piston from turning for the rest of the tick, if its bore would.
  void guide() const;
  void warm_up() const;
  /// With no softness it only takes back the speed that parting has given.
  void solve(double step, const Softness* softness, bool is_forward);
  /// After the bodies have moved.
  void advance(double step);

  /// Adds its forces to that sum of each member.
  void add_support(double step, Screw Member::* sum) const;
  /// Adds to the bodies' `holds`, `footing` and `grips`.
  void end(double step) const;

 private:
  struct Constraint {
    [[nodiscard]] Vec impulse() const {
      return (normal * touch.normal) + (tangent * across(touch.normal));
    }

    Touch touch;
    std::array<Vec, 2> arms;
    double normal_mass = 0;
    double tangent_mass = 0;
    double normal = 0;  ///< The impulses of a substep.
    double tangent = 0;
  };

  /// At most.
  [[nodiscard]] double closing_speed() const {
    const auto& [own, other] = members_;
    return length(own->velocity.along - other->velocity.along) +
           (std::abs(own->velocity.about) * own->radius) +
           (std::abs(other->velocity.about) * other->radius);
  }
  [[nodiscard]] Vec velocity_at(const Constraint& constraint) const {
    return members_[0]->velocity.at(constraint.arms[0]) -
           members_[1]->velocity.at(constraint.arms[1]);
  }
  void push(const Constraint& constraint, Vec impulse) const;
  void note_blows(const Constraint& constraint, double speed) const;
  void add_holds(double step, int side) const;

  std::array<Member*, 2> members_{};
  BodyId other_id_ = 0;
  Ground* ground_ = nullptr;
  bool is_fresh_ = true;
  bool guides_ = false;
  double slack_ = 0;  ///< How far they may yet move.
  std::vector<Constraint> constraints_;
  std::vector<Touch> touches_;
  std::vector<Grip> grips_;
};

}  // namespace alluvium::sand
