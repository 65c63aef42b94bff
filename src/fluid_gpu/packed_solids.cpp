#include "fluid_gpu/packed_solids.hpp"

#include "core/bits.hpp"

namespace alluvium::fluid_gpu {

std::vector<PackedSolid> packed(std::span<const fluid::Obstacle> solids) {
  std::vector<PackedSolid> result;
  std::uint32_t nodes = 0;
  for (const fluid::Obstacle& solid : solids) {
    result.push_back({solid.centre, solid.radius, solid.half, nodes});
    if (!solid.field) continue;
    result.back().radius = -static_cast<float>(solid.field->pitch);
    nodes += static_cast<std::uint32_t>(solid.field->distances.size());
  }
  return result;
}

gpu::Texture field_texture(gpu::Device& device, std::span<const fluid::Obstacle> solids) {
  constexpr int width = 8192;
  std::vector<float> nodes;
  for (const fluid::Obstacle& solid : solids) {
    if (!solid.field) continue;
    for (const float distance : solid.field->distances)
      nodes.push_back(distance / static_cast<float>(solid.field->pitch));
  }
  const int height = std::max(divide_up(static_cast<int>(nodes.size()), width), 1);
  nodes.resize(std::size_t{width} * height);
  gpu::Texture texture =
      device.make_texture({.width = width, .height = height, .format = gpu::Format::r32_float});
  device.write(texture, {0, 0, width, height}, 0, std::as_bytes(std::span(nodes)),
               width * sizeof(float));
  return texture;
}

}  // namespace alluvium::fluid_gpu
