#pragma once

#include "sand/tick/tick.hpp"

// A source keeps, in the place of its life, the id of the first loose thing that touched it.

namespace alluvium::sand {

/// Teaches `learnt` to a source that is blank, and to all that is joined to it.
void teach_source(const Tick& tick, int x, int y, MaterialId learnt);

}  // namespace alluvium::sand
