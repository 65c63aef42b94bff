#pragma once

#include <string>
#include <vector>

#include "tank/colliders/solids.hpp"
#include "tank/particles/particles.hpp"
#include "tank/scene/scene.hpp"

namespace alluvium::fluid {

/// The particles of a scene's liquids. All stand on one lattice, whose first centre is half a
/// spacing from the tank's corner, so blocks that touch join without a seam. What is outside the
/// tank, in an obstacle or in an earlier block is left out, with a line in `warnings`; what is in a
/// body, without one.
[[nodiscard]] Particles fill(const Scene& scene, std::span<const Obstacle> bodies,
                             std::vector<std::string>& warnings);

/// Shifts each particle by a trifle that depends on the seed. The columns of a perfect lattice
/// would bear a load like pillars, until rounding errors had grown enough to buckle them.
void unsettle(Particles& particles, const Solids& solids, const Scene& scene);

/// A block that reaches from wall to wall, where those are no whole number of spacings apart, would
/// start squeezed or with a gap to fall into. It is stretched to fit, and keeps its volume.
void fit_between_walls(Particles& particles, const Solids& solids, const Scene& scene,
                       const Vec3& gravity);

/// A line for each box of liquid that the lattice gives a volume far from its own.
[[nodiscard]] std::vector<std::string> lattice_warnings(const Scene& scene);

}  // namespace alluvium::fluid
