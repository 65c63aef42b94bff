#pragma once

#include "core/embedded.hpp"

namespace alluvium {

/// The `.wgsl` files of this folder.
EmbeddedFiles embedded_fluid_shaders();

}  // namespace alluvium
