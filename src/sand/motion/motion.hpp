#pragma once

#include "sand/tick/crew.hpp"

namespace alluvium::sand {

/// The passes that move cells: emit, fall, sink and rise by strips; then drift and slide by bands.
void move_cells(const Tick& tick, Crew& crew);

}  // namespace alluvium::sand
