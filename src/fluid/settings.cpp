#include "fluid/settings.hpp"

#include <array>

#include "fluid/checks.hpp"

namespace alluvium::fluid {

const std::vector<std::string>& solver_names() {
  static const std::vector<std::string> names{"dfsph", "relaxed"};
  return names;
}

std::span<const SettingDescription> setting_descriptions() {
  using enum SolverKind;
  static constexpr auto descriptions = std::to_array<SettingDescription>({
      {"density", "kg/m³", 1, 1e5, &Settings::density, {}, "The liquid's density at rest."},
      {"viscosity",
       "m²/s",
       0,
       1,
       &Settings::viscosity,
       {},
       "Kinematic viscosity: 0.000001 for water, 0.007 for honey."},
      {"numerical_viscosity",
       "×",
       0,
       100,
       &Settings::numerical_viscosity,
       {},
       "Calms the jitter of particles. It shrinks with the spacing, and does not act on walls."},
      {"surface_tension", "N/m", 0, 1000, &Settings::surface_tension, dfsph,
       "0.072 for water in air; it matters below a spacing of about 3 mm."},
      {"contact_angle", "°", 0, 180, &Settings::contact_angle, dfsph,
       "At which a surface with tension meets solids: under 90 it wets them, over 90 it beads."},
      {"max_compression", "", 1e-4, 0.05, &Settings::max_compression, dfsph,
       "The most that the mean density may exceed the density at rest, as a share of it."},
      {"max_divergence", "", 1e-4, 0.05, &Settings::max_divergence, dfsph,
       "The most that the velocities alone may change the mean density in a step, as a share."},
      {"cfl", "spacings", 0.01, 0.8, &Settings::cfl, dfsph,
       "How far the fastest particle may move in a step."},
      {"smoothing_radius", "spacings", 2, 4, &Settings::smoothing_radius, relaxed,
       "How far particles feel each other. The cost grows with its cube."},
      {"target_density", "×", 0.5, 2, &Settings::target_density, relaxed,
       "Above 1 the liquid packs tighter than it starts; below 1 it swells."},
      {"pressure", "×", 0.1, 20, &Settings::pressure, relaxed,
       "Stiffness. More keeps the volume better, and takes more substeps."},
      {"near_pressure", "×", 0, 10, &Settings::near_pressure, relaxed,
       "Keeps particles from clumping."},
      {"damping", "", 0, 1, &Settings::damping, relaxed,
       "The share of its speed that a particle keeps when it bounces off a wall."},
      {"substeps", "", 0, 1000, &Settings::substeps, relaxed,
       "Steps in each 1/60 s. 0 takes what the stiffness needs; fewer make the liquid softer.",
       true},
  });
  return descriptions;
}

void check(const Settings& settings) {
  check_range("gravity", settings.gravity, -max_acceleration, max_acceleration);
  for (const SettingDescription& setting : setting_descriptions())
    check_range(setting.name, settings.*setting.field, setting.min, setting.max);
}

}  // namespace alluvium::fluid
