#include "io/scenes/substance_reader.hpp"

#include <algorithm>

#include "solvers/registry/registry.hpp"

namespace alluvium::io {

std::vector<std::string> substance_keys(bool of_grains) {
  if (!of_grains) return {"density", "viscosity", "colour", "opacity"};
  std::vector<std::string> keys{"material", "fixed", "colour"};
  for (const fluid::GrainNumber& number : fluid::grain_numbers()) keys.emplace_back(number.name);
  return keys;
}

fluid::Substance read_liquid_substance(const Value& table) {
  const auto own = [&](std::string_view key) -> std::optional<double> {
    const Value* v = table.find(key);
    const auto settings = fluid::setting_descriptions();
    const auto setting = std::ranges::find(settings, key, &fluid::SettingDescription::name);
    return v != nullptr ? std::optional(v->real(setting->min, setting->max)) : std::nullopt;
  };
  fluid::Substance substance{own("density"), own("viscosity")};
  if (const Value* v = table.find("colour")) substance.colour = v->colour();
  if (const Value* v = table.find("opacity")) {
    if (!substance.colour) v->fail(ErrorCode::bad_value, "'opacity' goes only with 'colour'");
    substance.opacity = v->real(0, 1);
  }
  return substance;
}

fluid::Substance read_grain_substance(const Value& table) {
  const Value* name = table.find("material");
  auto [grains, colour] =
      fluid::grain_materials()[name != nullptr
                                   ? name->choice("material", fluid::grain_material_names())
                                   : 0];
  for (const fluid::GrainNumber& number : fluid::grain_numbers()) {
    if (const Value* v = table.find(number.name))
      grains.*number.field = v->real(number.min, number.max);
  }
  if (const Value* v = table.find("fixed")) grains.is_fixed = v->flag();
  if (const Value* v = table.find("colour")) colour = v->colour();
  return {.colour = colour, .grains = grains};
}

}  // namespace alluvium::io
