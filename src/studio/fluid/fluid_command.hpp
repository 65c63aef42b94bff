#pragma once

#include <variant>

#include "studio/controls/transport.hpp"
#include "studio/fluid/camera.hpp"
#include "tank/scene/settings.hpp"

namespace alluvium::studio {

/// Everything about a fluid that has a control.
struct FluidControls {
  fluid::Settings settings;
  fluid::Point tank_size{1};
  fluid::Point tank_rotation{0};
  double speed = 1;           ///< Simulated seconds for each real one.
  double hand_radius = 0.25;  ///< Halves of the tank's first diagonal.
  double hand_strength = 4;   ///< Times Earth's gravity.
};

struct SetControls {
  FluidControls controls;
};

/// Puts the hand into the first water along a ray or, if it is in already, moves it onto the ray.
struct MoveHand {
  Ray ray;
  bool pulls = true;
};

struct LiftHand {};

/// Starts again with another solver, or another number of particles; 0 keeps the number.
struct Rebuild {
  fluid::SolverKind solver = fluid::SolverKind::relaxed;
  int particles = 0;
};

/// `Restart` and `Rebuild` keep the controls.
using FluidCommand =
    std::variant<SetControls, MoveHand, LiftHand, SetPaused, StepOnce, Restart, Rebuild>;

}  // namespace alluvium::studio
