#include "tank/scene/grains.hpp"

#include <array>

#include "core/checks.hpp"

namespace alluvium::fluid {

std::span<const GrainNumber> grain_numbers() {
  static constexpr auto numbers = std::to_array<GrainNumber>({
      {"friction_angle", "degrees", 0, 60, &Grains::friction_angle},
      {"cohesion", "Pa", 0, 1e7, &Grains::cohesion},
      {"damp_cohesion", "Pa", 0, 1e7, &Grains::damp_cohesion},
      {"grain_size", "m", 1e-6, 1, &Grains::grain_size},
      {"density", "kg/m³", 100, 25000, &Grains::density},
      {"porosity", "", 0.15, 0.9, &Grains::porosity},
      {"crush_strength", "Pa", 0, 1e9, &Grains::crush_strength},
      {"moisture", "", 0, 1, &Grains::moisture},
  });
  return numbers;
}

std::span<const GrainMaterial> grain_materials() {
  // The columns are those of `grain_numbers()`. A lump of clay or mud holds its own water, which
  // counts as part of its grains.
  static const auto materials = std::to_array<GrainMaterial>({
      {{"sand", 32, 0, 1500, 0.0005, 2650, 0.4, 0, 0}, {222, 194, 148}},
      {{"gravel", 38, 0, 0, 0.01, 2650, 0.4, 0, 0}, {150, 146, 140}},
      {{"soil", 30, 300, 1500, 0.0003, 2600, 0.45, 0, 0}, {160, 124, 90}},
      {{"clay", 15, 5000, 0, 0.00001, 2300, 0.2, 0, 0}, {184, 116, 82}},
      {{"mud", 2, 200, 0, 0.00002, 1900, 0.2, 0, 1}, {126, 98, 70}},
      {{"snow", 28, 250, 0, 0.001, 917, 0.7, 1000, 0}, {244, 247, 252}},
  });
  return materials;
}

const std::vector<std::string>& grain_material_names() {
  static const auto names = [] {
    std::vector<std::string> all;
    for (const GrainMaterial& material : grain_materials()) all.push_back(material.grains.material);
    return all;
  }();
  return names;
}

const GrainMaterial& grain_material(std::string_view name) {
  for (const GrainMaterial& material : grain_materials()) {
    if (material.grains.material == name) return material;
  }
  throw Error(ErrorCode::unknown_name,
              unknown_name_message("material", name, grain_material_names()));
}

void check(const Grains& grains) {
  (void)grain_material(grains.material);
  for (const GrainNumber& number : grain_numbers())
    check_range(number.name, grains.*number.field, number.min, number.max);
}

}  // namespace alluvium::fluid
