#pragma once

#include "sand/bodies/fracture.hpp"
#include "sand/mechanics/contacts.hpp"

namespace alluvium::sand {

/// What acts on a body in one tick, beside contacts and joints.
struct Load {
  Screw force;  ///< With its weight.
  /// With the grains that it carries and the liquid that it drags along. It has no offset.
  Heft heft;
  bool is_pressed = false;  ///< By a liquid or a pocket.
  /// The one of those that it rides on, and whose hull has its mass; or 0.
  BodyId carrier = 0;
  /// The part of what it gains in this tick that it is to have from the start. The field counts on
  /// that: if it came later, so would the next pressure, and a float would bob for ever.
  Screw lead;
  /// Of the liquid that flows around it, in the field's unit: the pressure that it would have at
  /// the top of the world, and what each row adds.
  double top_pressure = 0;
  double pressure_a_row = 0;

  Screw moved;  ///< How far it then went.
  Blow blow;    ///< The hardest that it took.
};

/// A body in the solver. With no load it is asleep, and with no body it is the ground: neither
/// moves.
struct Member {
  void push(const Screw& impulse) {
    velocity += {per_mass * impulse.along, per_inertia * impulse.about};
  }
  /// The speed that a unit impulse gives the place at which it acts.
  [[nodiscard]] double give(Vec way, Vec arm) const {
    return per_mass + (per_inertia * cross(arm, way) * cross(arm, way));
  }

  Body* body = nullptr;
  Load* load = nullptr;
  Screw velocity;
  double per_mass = 0;
  double per_inertia = 0;
  double radius = 0;
  Screw midway_support;
  Screw last_support;
  int footing = 0;
  bool is_braced = false;
};

/// A stiff spring and its damper, as an implicit step has them.
struct Softness {
  /// `frequency` is in radians a tick, and `step` in ticks.
  Softness(double frequency, double damping, double step)
      : rate(frequency / ((2 * damping) + (step * frequency))),
        mass_share(1 - (rate / (rate + (step * frequency * frequency)))) {}

  double rate;  ///< The share of an error that it takes back in a tick.
  double mass_share;
};

}  // namespace alluvium::sand
