#include "solvers/relaxed/relaxed.hpp"
#include "solvers/relaxed/tuning.hpp"

namespace alluvium::fluid {

const Method& relaxed_method() {
  static constexpr auto settings = std::to_array<SettingDescription>({
      {"smoothing_radius", "spacings", 2, 4, &Settings::smoothing_radius,
       "How far particles feel each other. The cost grows with its cube."},
      {"target_density", "×", 0.5, 2, &Settings::target_density,
       "Above 1 the liquid packs tighter than it starts; below 1 it swells."},
      {"pressure", "×", 0.1, 20, &Settings::pressure,
       "Stiffness. More keeps the volume better, and takes more substeps."},
      {"near_pressure", "×", 0, 10, &Settings::near_pressure, "Keeps particles from clumping."},
      {"damping", "", 0, 1, &Settings::damping,
       "The share of its speed that a particle keeps when it bounces off a wall."},
      {"substeps", "", 0, 1000, &Settings::substeps,
       "Steps in each 1/60 s. 0 takes what the stiffness needs; fewer make the liquid softer.",
       true},
  });
  static constexpr std::array channels{Particles::pressures, Particles::densities};
  static constexpr Method method{
      .name = "relaxed",
      .settings = settings,
      .channels = channels,
      .bytes_per_particle =
          [](const Settings& chosen) { return 400 + (50 * std::pow(chosen.smoothing_radius, 3)); },
      .packing = [](const Settings& chosen) { return chosen.target_density; },
      .longest_step = [](const Contents& contents, const BodyForces& forces,
                         double /*wall_speed*/) { return relaxed::Tuning(contents, forces).dt(); },
      .check_health =
          [](const Contents& contents, const BodyForces& forces) {
            relaxed::check_speeds(contents, relaxed::Tuning(contents, forces).dt());
          },
      .make_on_cpu = make_relaxed};
  return method;
}

}  // namespace alluvium::fluid
