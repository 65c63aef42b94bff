#include "solvers/mpm/hydrostatic.hpp"
#include "solvers/mpm/mpm.hpp"
#include "solvers/mpm/tuning.hpp"

namespace alluvium::fluid {

const Method& mpm_method() {
  static constexpr auto settings = std::to_array<SettingDescription>({
      {"stiffness", "×", 0.25, 100, &Settings::stiffness,
       "Four times as much halves the step, and water and grains give a quarter as much."},
      {"erosion", "×", 0, 10, &Settings::erosion, "How strongly a current lifts grains."},
      {"floor_friction", "", 0, 2, &Settings::floor_friction,
       "Of grains on the tank's floor. No surface grips them more than they grip each other."},
      {"side_friction", "", 0, 2, &Settings::side_friction, "Of grains on its sides and lid."},
      {"obstacle_friction", "", 0, 2, &Settings::obstacle_friction,
       "Of grains on obstacles and bodies."},
  });
  static constexpr std::array channels{Particles::pressures, Particles::warm_starts,
                                       Particles::densities};
  static constexpr Method method{
      .name = "mpm",
      .settings = settings,
      .channels = channels,
      .bytes_per_particle = [](const Settings&) { return 400.0; },
      .packing = [](const Settings&) { return 1.0; },
      .longest_step = mpm::longest_step,
      .check_health = mpm::check_speeds,
      .make_on_cpu = make_mpm,
      .before_first_step =
          [](Solver& solver, Contents& contents, const BodyForces& forces, double dt, Effort&) {
            contents.deepest = mpm::energy_of(contents, forces);
            solver.ease(dt);
            mpm::weigh_down(contents, mpm::Tuning(contents, forces, dt));
            solver.load();
          },
      .has_grid = true};
  return method;
}

}  // namespace alluvium::fluid
