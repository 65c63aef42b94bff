#pragma once

#include <span>
#include <vector>

#include "gpu/gpu.hpp"
#include "gpu/prelude.hpp"
#include "tank/colliders/solids.hpp"

// Obstacles as the shaders of the solvers and of the renderer read them.

namespace alluvium::fluid_gpu {

/// Of solids, drains or mouths.
inline constexpr std::size_t max_shapes = 1000;

// A field has minus its pitch for a radius, and its lattice for a box. It is turned about its
// centre, by a quaternion.
// clang-format off
#define ALLUVIUM_SOLID(X) \
  X(fluid::Vec3, centre) X(float, radius) X(fluid::Vec3, half) X(std::uint32_t, first_node) \
  X(fluid::Record, turn) X(fluid::Vec3, colour) X(std::uint32_t, is_glass)
// clang-format on
ALLUVIUM_SHADER_STRUCT(Solid, ALLUVIUM_SOLID);

/// field.wgsl, with all that it needs. Without fields, the compiler drops what concerns them.
[[nodiscard]] std::string field_shader(bool has_fields);

[[nodiscard]] fluid::Record quaternion_of(const glm::mat3& turn);

/// Their fields are numbered as in the `field_texture` of any list with the same fields in the
/// same order.
[[nodiscard]] std::vector<Solid> packed(std::span<const fluid::Obstacle> solids);

/// What field.wgsl calls `field_nodes`.
[[nodiscard]] gpu::Texture field_texture(gpu::Device& device,
                                         std::span<const fluid::Obstacle> solids);

}  // namespace alluvium::fluid_gpu
