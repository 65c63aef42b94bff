#pragma once

#include "cli/commands.hpp"
#include "gpu/gpu.hpp"
#include "io/fluid_output.hpp"

namespace alluvium::cli {

/// A .png of a fluid, or a sequence of them, as the window would first show it.
[[nodiscard]] std::unique_ptr<io::FluidOutput> open_fluid_picture(const std::string& name,
                                                                  gpu::Device& device,
                                                                  const RunOptions& options);

}  // namespace alluvium::cli
