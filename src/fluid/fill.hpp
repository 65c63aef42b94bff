#pragma once

#include <string>
#include <vector>

#include "fluid/particles.hpp"
#include "fluid/scene.hpp"
#include "fluid/solids.hpp"

namespace alluvium::fluid {

/// The particles of a scene's liquids. All stand on one lattice, whose first centre is half a
/// spacing from the tank's corner, so blocks that touch join without a seam. What is outside the
/// tank, in an obstacle or in an earlier block is left out, with a line in `warnings`.
[[nodiscard]] Particles fill(const Scene& scene, std::vector<std::string>& warnings);

/// Shifts each particle by a trifle that depends on the seed. The columns of a perfect lattice
/// would bear a load like pillars, until rounding errors had grown enough to buckle them.
void unsettle(Particles& particles, const Solids& solids, const Scene& scene);

}  // namespace alluvium::fluid
