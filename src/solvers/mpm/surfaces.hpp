#pragma once

#include "solvers/mpm/tuning.hpp"

namespace alluvium::fluid::mpm {

/// What a node knows of the obstacles and the bodies: the nearest surface, as a plane.
struct Surface {
  static constexpr float far = 1e6F;

  Vec3 normal{0};
  float distance = far;  ///< In cells. It is negative inside.
  float back = far;      ///< The distance to the solid's other side, if it is thin.
  float share = 0;       ///< Of the node's weight, what is in a solid or behind one.
  int body = -1;
  /// One plane cannot stand for a hollow corner, so there the node goes with the solid. A bit for
  /// the node, and one for its twin.
  unsigned cornered = 0;
};

[[nodiscard]] Surface surface_at(const Vec3& point, std::span<const Obstacle* const> near,
                                 const Solids& solids, float cell);

}  // namespace alluvium::fluid::mpm
