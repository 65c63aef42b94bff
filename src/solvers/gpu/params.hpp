#pragma once

#include "gpu/prelude.hpp"
#include "tank/colliders/solids.hpp"
#include "tank/scene/mixture.hpp"

// The structures that the shaders read and write.

namespace alluvium::fluid_gpu {

using fluid::Record;
using fluid::Vec3;
using std::uint32_t;
/// As `Mixture::Part` has them.
using Parts = std::array<Record, fluid::max_substances>;

// clang-format off
#define ALLUVIUM_PARAMS(X) \
  X(Vec3, gravity) X(float, hand_reach) X(Vec3, centre) X(float, hand_strength) \
  X(Vec3, spin) X(float, hand_drag) X(Vec3, spin_rate) X(Vec3, hand) \
  X(Vec3, tank) X(float, spacing) X(Vec3, cell_scale) X(float, radius) \
  X(glm::uvec3, cells) X(uint32_t, dead_key) X(uint32_t, slots) X(uint32_t, count) \
  X(uint32_t, newcomer_count) X(uint32_t, first_id) X(uint32_t, resizing) \
  X(uint32_t, obstacle_count) X(uint32_t, thin_count) X(uint32_t, drain_count) \
  X(uint32_t, fixed_count) X(uint32_t, body_count) X(uint32_t, bodies_move) \
  X(uint32_t, mouth_count) X(float, dt) X(float, wall_reach) X(float, tally_scale) \
  X(float, viscosity) X(float, density_scale) X(float, slope_scale) X(float, tension) \
  X(float, contact) X(float, extra_viscosity) X(Parts, parts) \
  /* dfsph. Each pair is for the divergence solve and the density solve. */ \
  X(glm::vec2, goal) X(glm::uvec2, least_iterations) X(glm::uvec2, most_iterations) \
  X(float, trust) X(float, capillary_radius) X(float, fullness_weight) X(float, adhesion) \
  X(float, fluidity) X(float, most_pull) X(float, calming) X(float, pressure_following) \
  X(float, creep_scale) X(float, creep_middle) X(float, creep_half_width) X(float, trusted) \
  X(float, resting) \
  /* relaxed */ \
  X(float, near_scale) X(float, near_slope) X(float, near_wall) X(float, target_density) \
  X(float, stiffness) X(float, near_stiffness) X(float, virial) X(float, near_virial) \
  X(float, bounce) X(float, lookahead) X(float, cling)
// clang-format on
ALLUVIUM_SHADER_STRUCT(Params, ALLUVIUM_PARAMS);

// clang-format off
#define ALLUVIUM_STATUS(X) \
  /* The bits of floats that are not negative, which order as the floats do. */ \
  X(gpu::Atomic, fastest_squared) X(gpu::Atomic, deepest) X(gpu::Atomic, strongest) \
  X(gpu::Atomic, drained) X(gpu::Atomic, emitted) \
  X(glm::uvec2, iterations) X(glm::vec2, error) X(float, excess) \
  X(uint32_t, missed)  /* The divergence solve has missed its goal, and the rest does nothing. */ \
  /* The solve that is under way. */ \
  X(uint32_t, solve) X(uint32_t, done) X(uint32_t, parity) \
  X(float, degree) X(float, spectrum) X(float, least_error) X(float, scale) \
  X(float, creep_weight)
// clang-format on
ALLUVIUM_SHADER_STRUCT(Status, ALLUVIUM_STATUS);

// clang-format off
#define ALLUVIUM_POOL_QUERY(X) X(Vec3, centre) X(Vec3, reach) X(Vec3, way)
// clang-format on
ALLUVIUM_SHADER_STRUCT(PoolQuery, ALLUVIUM_POOL_QUERY);

// clang-format off
#define ALLUVIUM_POOL_READING(X) \
  X(gpu::Atomic, largest) X(gpu::Atomic, size)  /* The particles of two pools. */ \
  /* A float's bits, which order as floats do: all are flipped if it is negative, or else its sign. */ \
  X(gpu::Atomic, furthest)
// clang-format on
ALLUVIUM_SHADER_STRUCT(PoolReading, ALLUVIUM_POOL_READING);

// clang-format off
#define ALLUVIUM_BODY(X) \
  X(Vec3, pivot) X(float, radius) X(Vec3, velocity) X(float, lightness) \
  X(Vec3, spin) X(float, per_mass) X(Vec3, centre_before) \
  X(float, sum_scale)  /* Of an impulse, as a whole number. */ \
  X(Record, turn_before) X(glm::mat3x4, per_inertia) X(Vec3, layer_kick) \
  X(float, unit)  /* A speed that no particle gains in a step. */
// clang-format on
ALLUVIUM_SHADER_STRUCT(Body, ALLUVIUM_BODY);

// clang-format off
#define ALLUVIUM_MOUTH(X) \
  X(Vec3, origin) X(float, radius) X(Vec3, velocity) X(float, depth) \
  X(Vec3, axis) X(float, half_height) X(Record, across)
// clang-format on
ALLUVIUM_SHADER_STRUCT(Mouth, ALLUVIUM_MOUTH);

// clang-format off
#define ALLUVIUM_NEWCOMER(X) \
  X(Vec3, point) X(uint32_t, substance) X(Vec3, velocity)
// clang-format on
ALLUVIUM_SHADER_STRUCT(Newcomer, ALLUVIUM_NEWCOMER);

}  // namespace alluvium::fluid_gpu
