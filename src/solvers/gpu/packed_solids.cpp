#include "solvers/gpu/packed_solids.hpp"

#include "core/bits.hpp"

#include "solvers/gpu/shaders.hpp"

namespace alluvium::fluid_gpu {
namespace {

constexpr int field_row = 8192;

}  // namespace

std::string field_shader(bool has_fields) {
  return gpu::constant("HAS_FIELDS", has_fields) + gpu::constant("FIELD_ROW", field_row) +
         gpu::constant("MAX_SHAPES", max_shapes) + Solid::wgsl() +
         joined(embedded_fluid_shaders(), {"field"});
}

fluid::Record quaternion_of(const glm::mat3& turn) {
  const glm::quat q = glm::quat_cast(turn);
  return {q.x, q.y, q.z, q.w};
}

std::vector<Solid> packed(std::span<const fluid::Obstacle> solids) {
  std::vector<Solid> result;
  std::uint32_t nodes = 0;
  for (const fluid::Obstacle& solid : solids) {
    result.push_back(
        {solid.now.place, solid.radius, solid.half, nodes, quaternion_of(solid.now.turn)});
    if (!solid.field) continue;
    result.back().radius = -static_cast<float>(solid.field->pitch);
    nodes += static_cast<std::uint32_t>(solid.field->distances.size());
  }
  return result;
}

gpu::Texture field_texture(gpu::Device& device, std::span<const fluid::Obstacle> solids) {
  std::vector<float> nodes;
  for (const fluid::Obstacle& solid : solids) {
    if (!solid.field) continue;
    for (const float distance : solid.field->distances)
      nodes.push_back(distance / static_cast<float>(solid.field->pitch));
  }
  const int height = std::max(divide_up(static_cast<int>(nodes.size()), field_row), 1);
  nodes.resize(std::size_t{field_row} * height);
  gpu::Texture texture =
      device.make_texture({.width = field_row, .height = height, .format = gpu::Format::r32_float});
  device.write(texture, {0, 0, field_row, height}, 0, std::as_bytes(std::span(nodes)),
               field_row * sizeof(float));
  return texture;
}

}  // namespace alluvium::fluid_gpu
