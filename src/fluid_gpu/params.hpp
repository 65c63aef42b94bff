#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>

#include "fluid/solids.hpp"

// The structures that the shaders read and write, laid out as WGSL lays them out.

namespace alluvium::fluid_gpu {

using fluid::Record;
using fluid::Vec3;

/// As in state.wgsl.
struct alignas(16) Params {
  std::array<Record, 5> forces;
  Vec3 tank;
  float spacing;
  Vec3 cell_scale;
  float radius;
  glm::uvec3 cells;
  std::uint32_t dead_key;
  std::uint32_t slots, count, newcomer_count, first_id;
  std::uint32_t obstacle_count, thin_count, drain_count, mouth_count;
  float dt, wall_reach, tally_scale, viscosity;
  float density_scale, slope_scale;
  std::uint32_t resizing;
  float tension;

  glm::vec2 goal;
  glm::uvec2 least_iterations, most_iterations;
  float trust, most_scaling;
  float slop, load_following, spectrum, settled_density;
  float capillary_radius, fullness_weight, full, most_lack;
  float adhesion, driven_inertia;

  float laminar, contact;

  float near_scale, near_slope, near_wall, target_density;
  float stiffness, near_stiffness, virial, near_virial;
  float bounce, lookahead, cling;
};

/// As in state.wgsl.
struct Status {
  float fastest_squared;
  float deepest;
  std::uint32_t drained, emitted;
  glm::uvec2 iterations;
  glm::vec2 error;
  float excess;
  std::uint32_t missed;
  std::array<std::uint32_t, 8> solve;
};

/// A solid, a mouth or a newcomer.
using Pair = std::array<Record, 2>;

/// Of solids, drains or mouths.
inline constexpr std::size_t max_shapes = 1000;

}  // namespace alluvium::fluid_gpu
