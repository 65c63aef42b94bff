#pragma once

#include <vector>

#include "sand/bodies/geometry.hpp"

namespace alluvium::sand {

/// How something resists a change of velocity. Screws are about a body's centre of mass, and its
/// own centre may lie elsewhere. Masses are in cells of water.
struct Heft {
  double mass = 0;
  double inertia = 0;  ///< About its own centre.
  Vec offset;

  /// With another that is fixed to it, whose screws are about a place at that arm.
  [[nodiscard]] Heft with(const Heft& other, Vec arm) const {
    const double total = mass + other.mass;
    const Vec apart = arm + other.offset - offset;
    return {total, inertia + other.inertia + (mass * other.mass / total * dot(apart, apart)),
            offset + ((other.mass / total) * apart)};
  }

  [[nodiscard]] Screw response_to(const Screw& impulse) const {
    const double spin = (impulse.about - cross(offset, impulse.along)) / inertia;
    return {((1 / mass) * impulse.along) - (spin * across(offset)), spin};
  }

  /// Adds to `forces` the part of one more that they cannot make up between them, at the size that
  /// would give it an energy of a half. It says whether there was any.
  bool add_independent(std::vector<Screw>& forces, Screw force) const {
    if (forces.size() == 3) return false;
    const double whole = dot(force, response_to(force));
    for (const Screw& other : forces) force += -dot(force, response_to(other)) * other;
    const double rest = dot(force, response_to(force));
    if (rest <= whole / 100) return false;
    forces.push_back((1 / std::sqrt(rest)) * force);
    return true;
  }
};

}  // namespace alluvium::sand
