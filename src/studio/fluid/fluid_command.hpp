#pragma once

#include <variant>

#include "studio/controls/transport.hpp"
#include "studio/fluid/scene_edit.hpp"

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
/// One that pulls takes hold of a free body there.
struct MoveHand {
  Ray ray;
  bool pulls = true;
};

/// Opens a tap on a ray, or moves it there.
struct Pour {
  Ray ray;
  std::optional<NewThing::Stuff> stuff;  ///< Or else the scene's first liquid.
};

/// Has the hand work on the first grains along a ray.
struct WorkGrains {
  Ray ray;
  fluid::Pointer::Work work = fluid::Pointer::Work::dig;
};

/// Also shuts the tap.
struct LiftHand {};

/// Where a ray meets the water or a solid.
struct AddThing {
  NewThing thing;
  Ray ray;
};

struct PlaceThing {
  Seen thing;
  Placement placement;
};

struct RemoveThing {
  Seen thing;
};

/// Adds a probe of the force on a solid.
struct WatchThing {
  Seen thing;
  int axis = 0;
};

/// Starts again with another solver, or another number of particles; 0 keeps the number.
struct Rebuild {
  fluid::SolverKind solver = fluid::SolverKind::relaxed;
  int particles = 0;
};

/// `Restart` and `Rebuild` keep the controls.
using FluidCommand =
    std::variant<SetControls, MoveHand, Pour, WorkGrains, LiftHand, AddThing, PlaceThing,
                 RemoveThing, WatchThing, Undo, Redo, SetPaused, StepOnce, Restart, Rebuild>;

}  // namespace alluvium::studio
