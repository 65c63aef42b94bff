#pragma once

#include "solvers/gpu/params.hpp"
#include "solvers/mpm/tuning.hpp"

// `mpm::Tuning` as the shaders read it.

namespace alluvium::fluid_gpu {

/// Four for each substance: see `rule_of` in mpm_grid.wgsl.
using Rules = std::array<Record, 4 * fluid::max_substances>;

// clang-format off
#define ALLUVIUM_TUNING(X) \
  X(glm::uvec3, first) X(float, per_speed) X(glm::uvec3, last) X(float, bulk) \
  X(Vec3, cell) X(float, shear) X(Vec3, per_cell) X(float, bulk_viscosity) \
  X(Vec3, near_friction) X(float, loosening) X(Vec3, far_friction) X(float, stillness) \
  X(Vec3, cell_fall) X(float, tremor) X(Vec3, lowest) X(float, hush) \
  X(Vec3, wall_velocity) X(float, obstacle_friction) X(Record, plain_pores) \
  X(float, density_unit) X(float, share_unit) X(float, least_size) X(float, water_density) \
  X(float, water_to_pressure) X(float, viscosity) X(float, laminar) X(float, stiffness) \
  X(float, damping) X(float, cell_head) X(float, shifting) X(float, erosion) \
  X(uint32_t, channels)  /* A bit for each that is in use. */ \
  X(uint32_t, work) X(uint32_t, most_bricks) X(uint32_t, table_size) X(Rules, rules)
// clang-format on
ALLUVIUM_SHADER_STRUCT(Tuning, ALLUVIUM_TUNING);

// The most that steps have met since it was cleared. The first two are the bits of floats.
// clang-format off
#define ALLUVIUM_PEAKS(X) \
  X(gpu::Atomic, speed_squared) X(gpu::Atomic, energy) X(gpu::Atomic, bricks) \
  X(gpu::Atomic, crushed)  /* A sum over the steps. */
// clang-format on
ALLUVIUM_SHADER_STRUCT(Peaks, ALLUVIUM_PEAKS);

/// Those structures, and the constants of tuning.hpp.
[[nodiscard]] std::string tuning_prelude();

[[nodiscard]] Tuning packed(const fluid::mpm::Tuning& tuning, unsigned used_substances);

}  // namespace alluvium::fluid_gpu
