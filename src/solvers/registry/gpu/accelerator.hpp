#pragma once

#include "solvers/gpu/particle_buffers.hpp"

namespace alluvium::fluid_gpu {

/// For `fluid::Execution`: solves a world on this device, which must outlive it.
[[nodiscard]] fluid::Accelerator on_device(gpu::Device& device);

}  // namespace alluvium::fluid_gpu
