#pragma once

#include <cstdint>

#include "fluid/solver.hpp"
#include "gpu/gpu.hpp"

namespace alluvium::fluid_gpu {

/// Particles on a GPU, in the tank's frame.
struct ParticleBuffers {
  gpu::Buffer positions;   ///< `vec4f`. A slot whose fourth number is negative is empty.
  gpu::Buffer velocities;  ///< `vec4f`, with the pressure over the rest density.
  gpu::Buffer densities;   ///< `f32`, over the rest density.
  std::uint32_t slots = 0;
};

/// For `fluid::Execution`: solves a world on this device, which must outlive it.
[[nodiscard]] fluid::Accelerator on_device(gpu::Device& device);

/// The buffers of a solver that `on_device` made, or nothing for any other.
[[nodiscard]] std::optional<ParticleBuffers> buffers_of(const fluid::Solver& solver);

/// The largest buffer that so many particles need.
[[nodiscard]] constexpr std::size_t largest_buffer_for(std::size_t particles) {
  return particles * sizeof(fluid::Record);
}

}  // namespace alluvium::fluid_gpu
