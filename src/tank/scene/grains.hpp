#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/picture.hpp"

namespace alluvium::fluid {

/// What a granular material is like. `grain_numbers()` gives units, ranges and meanings.
struct Grains {
  std::string material = "sand";  ///< The one whose numbers these began as.
  double friction_angle = 0;
  double cohesion = 0;
  double damp_cohesion = 0;
  double grain_size = 0;
  double density = 0;
  double porosity = 0;
  double crush_strength = 0;
  double moisture = 0;
  bool is_fixed = false;  ///< A porous solid.

  /// kg/m³, with empty pores.
  [[nodiscard]] double bulk_density() const { return density * (1 - porosity); }
  bool operator==(const Grains&) const = default;
};

struct GrainNumber {
  const char* name;
  const char* unit;
  double min;
  double max;
  double Grains::* field;
};

struct GrainMaterial {
  Grains grains;
  Colour colour;
};

[[nodiscard]] std::span<const GrainNumber> grain_numbers();
[[nodiscard]] std::span<const GrainMaterial> grain_materials();
/// In the order of `grain_materials()`.
[[nodiscard]] const std::vector<std::string>& grain_material_names();
/// Throws if there is none of that name.
[[nodiscard]] const GrainMaterial& grain_material(std::string_view name);

/// Throws if a number is out of its range.
void check(const Grains& grains);

}  // namespace alluvium::fluid
