#pragma once

#include "sand/reactions/neighbourhood.hpp"

namespace alluvium::sand {

/// Blows up the cell at the centre. Within `radius`, air and solids turn to `debris`; within twice
/// that, powders and liquids are thrown outward. What is blast-proof shelters all behind it.
void blast(const Neighbourhood& cells, int radius, const Outcome& debris);

}  // namespace alluvium::sand
