#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "gpu/gpu.hpp"
#include "solvers/solver.hpp"

namespace alluvium::fluid_gpu {

/// As in substances.wgsl.
[[nodiscard]] inline float with_substance(float number, std::uint8_t substance) {
  return std::bit_cast<float>(
      (std::bit_cast<std::uint32_t>(std::abs(number) < 1e-30F ? 1e-30F : number) & ~15U) |
      substance);
}
[[nodiscard]] inline float with_seed(float number, std::uint32_t id) {
  return std::bit_cast<float>((std::bit_cast<std::uint32_t>(number) & ~(1023U << 4)) |
                              ((id * 0x9E3779B9) >> 22 << 4));
}
[[nodiscard]] inline std::uint8_t substance_in(float number) {
  return static_cast<std::uint8_t>(std::bit_cast<std::uint32_t>(number) & 15U);
}

/// Particles on a GPU, in the tank's frame.
struct ParticleBuffers {
  gpu::Buffer positions;   ///< `vec4f`. A slot whose fourth number is negative is empty.
  gpu::Buffer velocities;  ///< `vec4f`, with the pressure over the rest density.
  gpu::Buffer densities;   ///< `f32`, over the rest density.
  std::uint32_t slots = 0;
};

/// A copy, on the GPU, that can be drawn while the solver goes on. Nothing for a solver that
/// `on_device` did not make.
[[nodiscard]] std::optional<ParticleBuffers> copy_for_drawing(fluid::Solver& solver);

/// The largest buffer that so many particles need.
[[nodiscard]] constexpr std::size_t largest_buffer_for(std::size_t particles,
                                                       bool has_matter = true) {
  return particles * sizeof(fluid::Record) * (has_matter ? 4 : 1);
}

}  // namespace alluvium::fluid_gpu
