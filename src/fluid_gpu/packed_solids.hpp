#pragma once

#include <span>
#include <vector>

#include "fluid/solids.hpp"
#include "gpu/gpu.hpp"

// Obstacles as the shaders of the solvers and of the renderer read them.

namespace alluvium::fluid_gpu {

/// As `Solid` in field.wgsl.
struct PackedSolid {
  fluid::Vec3 centre;
  float radius;
  fluid::Vec3 half;
  std::uint32_t first_node;
};

/// Their fields are numbered as in the `field_texture` of any list with the same fields in the
/// same order.
[[nodiscard]] std::vector<PackedSolid> packed(std::span<const fluid::Obstacle> solids);

/// What field.wgsl calls `field_nodes`.
[[nodiscard]] gpu::Texture field_texture(gpu::Device& device,
                                         std::span<const fluid::Obstacle> solids);

}  // namespace alluvium::fluid_gpu
