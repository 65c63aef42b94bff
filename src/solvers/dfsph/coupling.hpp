#pragma once

#include "solvers/touches.hpp"

namespace alluvium::fluid {

/// The bodies in a pressure solve. Each iteration lets them give way to its impulses before the
/// densities' rates are measured. A body that felt the pressure only afterwards would, if it were
/// lighter than the liquid that it has to move, be thrown further at every step.
class Coupling {
 public:
  /// Unless `gives_way`, they keep the velocities that they have.
  Coupling(const Touches& touches, const Bodies& bodies, bool gives_way)
      : touches_(touches), bodies_(bodies), gives_way_(gives_way) {
    for (int k = 0; k < bodies.size(); ++k) {
      gives_.push_back(bodies.give(k));
      velocities_.push_back(bodies.states()[k].velocity);
    }
  }

  [[nodiscard]] bool responds() const { return gives_way_ && !bodies_.empty(); }

  void respond(std::span<const float> impulse) {
    if (!responds()) return;
    impulses_ =
        touches_.sum(bodies_.size(), [&](const Touch& touch) { return impulse[touch.particle]; });
    for (int k = 0; k < bodies_.size(); ++k)
      velocities_[k] = bodies_.states()[k].velocity + gives_[k](impulses_[k]);
  }

  /// Takes the bodies' motion out of a block's rates.
  void correct(Block block, std::span<float> rate) const {
    for (const Touch& touch : touches_.in(block))
      rate[touch.particle] -= static_cast<float>(dot(velocities_[touch.body], touch.push()));
  }

  [[nodiscard]] const Touches& touches() const { return touches_; }
  [[nodiscard]] std::span<const Give> gives() const { return gives_; }
  /// Those of the last `respond`.
  [[nodiscard]] std::span<const Screw> impulses() const { return impulses_; }
  /// The bodies' part of Σ |v − v₀|².
  [[nodiscard]] double squared_change() const {
    double sum = 0;
    for (std::size_t k = 0; k < impulses_.size(); ++k)
      sum += dot(impulses_[k], gives_[k](impulses_[k]));
    return sum;
  }

 private:
  const Touches& touches_;
  const Bodies& bodies_;
  bool gives_way_;
  std::vector<Give> gives_;
  std::vector<Screw> velocities_;
  std::vector<Screw> impulses_;
};

}  // namespace alluvium::fluid
