#include "solvers/registry/registry.hpp"

#include "solvers/dfsph/dfsph.hpp"
#include "solvers/mpm/mpm.hpp"
#include "solvers/relaxed/relaxed.hpp"

namespace alluvium::fluid {
namespace {

/// In the order of `SolverKind`. solvers/registry/gpu has each one's GPU factory.
constexpr std::array methods{dfsph_method, relaxed_method, mpm_method};

constexpr auto common_settings = std::to_array<SettingDescription>({
    {"density", "kg/m³", 1, 1e5, &Settings::density, "The liquid's density at rest."},
    {"viscosity", "m²/s", 0, 1, &Settings::viscosity,
     "Kinematic viscosity: 0.000001 for water, 0.007 for honey."},
    {"numerical_viscosity", "×", 0, 100, &Settings::numerical_viscosity,
     "Calms the jitter of particles. It shrinks with the spacing, and does not act on walls."},
});

}  // namespace

const Method& method_of(SolverKind solver) {
  return methods.at(static_cast<std::size_t>(solver))();
}

const std::vector<std::string>& solver_names() {
  static const auto names = [] {
    std::vector<std::string> all;
    all.reserve(methods.size());
    for (const auto method : methods) all.emplace_back(method().name);
    return all;
  }();
  return names;
}

std::span<const SettingDescription> setting_descriptions() {
  static const auto descriptions = [] {
    std::vector<SettingDescription> all(common_settings.begin(), common_settings.end());
    for (std::size_t i = 0; i < methods.size(); ++i) {
      for (const SettingDescription& setting : methods[i]().settings)
        all.emplace_back(setting).only_for = static_cast<SolverKind>(i);
    }
    return all;
  }();
  return descriptions;
}

void check(const Settings& settings) {
  check_range("gravity", settings.gravity, -max_acceleration, max_acceleration);
  for (const SettingDescription& setting : setting_descriptions())
    check_range(setting.name, settings.*setting.field, setting.min, setting.max);
}

}  // namespace alluvium::fluid
