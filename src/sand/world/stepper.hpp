#pragma once

#include "sand/world/state.hpp"

namespace alluvium::sand {

/// One tick: the passes of all parts, in order, each over the chunks that need it.
void step(State& state);
/// Makes bodies of what edits have set loose. A tick starts with this.
void take_edits(State& state);

}  // namespace alluvium::sand
