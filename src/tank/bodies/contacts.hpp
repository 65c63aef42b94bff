#pragma once

#include "tank/bodies/body.hpp"
#include "tank/colliders/solids.hpp"

namespace alluvium::fluid {

/// A body in a step's contacts.
struct Contender {
  const Build* build = nullptr;
  Pose pose;
  Give give;
  Screw velocity;
  bool has_been_clear = false;
  std::vector<Grip> grips;  ///< Of the last step, and then of this one.
  Screw impulse;            ///< What the contacts have given it.
  Screw shift;  ///< A velocity for this step alone, which parts it from what it overlaps.
};

/// Keeps the bodies out of each other, the fixed obstacles and the walls for the next `dt`. They
/// rub, and do not bounce. `solids` has them at their poses. Throws if one is being crushed.
/// The `beds` are further fixed obstacles.
void solve_contacts(std::span<Contender> bodies, const Solids& solids,
                    std::span<const Obstacle> beds, double spacing, double dt);

}  // namespace alluvium::fluid
