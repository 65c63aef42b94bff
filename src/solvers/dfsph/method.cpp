#include "solvers/dfsph/dfsph.hpp"
#include "solvers/dfsph/easing.hpp"
#include "solvers/dfsph/tuning.hpp"

namespace alluvium::fluid {

const Method& dfsph_method() {
  static constexpr auto settings = std::to_array<SettingDescription>({
      {"surface_tension", "N/m", 0, 1000, &Settings::surface_tension,
       "0.072 for water in air; it matters below a spacing of about 3 mm."},
      {"contact_angle", "°", 0, 180, &Settings::contact_angle,
       "At which a surface with tension meets solids: under 90 it wets them, over 90 it beads."},
      {"max_compression", "", 1e-4, 0.05, &Settings::max_compression,
       "The most that the mean density may exceed the density at rest, as a share of it."},
      {"max_divergence", "", 1e-4, 0.05, &Settings::max_divergence,
       "The most that the velocities alone may change the mean density in a step, as a share."},
      {"cfl", "spacings", 0.01, 0.8, &Settings::cfl,
       "How far the fastest particle may move in a step."},
  });
  static constexpr std::array channels{Particles::pressures, Particles::densities,
                                       Particles::warm_starts};
  static constexpr Method method{
      .name = "dfsph",
      .settings = settings,
      .channels = channels,
      .bytes_per_particle =
          [](const Settings& chosen) { return chosen.surface_tension > 0 ? 2500.0 : 1000.0; },
      .packing = [](const Settings&) { return 1.0; },
      .longest_step = dfsph::longest_step,
      .check_health = [](const Contents& contents,
                         const BodyForces&) { dfsph::check_speeds(contents); },
      .make_on_cpu = make_dfsph,
      .before_first_step = dfsph::settle,
      .after_step = dfsph::ease};
  return method;
}

}  // namespace alluvium::fluid
