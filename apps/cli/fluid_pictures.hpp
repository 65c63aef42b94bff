#pragma once

#include "cli/commands.hpp"
#include "gpu/gpu.hpp"
#include "io/exports/fluid_output.hpp"

namespace alluvium::cli {

/// Takes pictures of a fluid as the window would first show it. It prints what their colours mean.
[[nodiscard]] io::Photographer make_photographer(gpu::Device& device, fluid::World& world,
                                                 render::FluidLook look, int width, int height);

}  // namespace alluvium::cli
