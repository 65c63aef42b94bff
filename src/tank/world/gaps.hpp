#pragma once

#include <string>
#include <vector>

#include "tank/colliders/solids.hpp"
#include "tank/scene/scene.hpp"

namespace alluvium::fluid {

/// Adds a line if facing solids leave a gap of less than a spacing, which holds liquid back where
/// real liquid would pass. It looks between boxes and the tank's walls, and within each mesh.
void warn_of_narrow_gaps(const Scene& scene, const Solids& solids,
                         std::vector<std::string>& warnings);

}  // namespace alluvium::fluid
