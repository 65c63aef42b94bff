#pragma once

#include "core/embedded.hpp"

namespace alluvium {

/// All `.wgsl` files under src/solvers.
EmbeddedFiles embedded_fluid_shaders();

}  // namespace alluvium
