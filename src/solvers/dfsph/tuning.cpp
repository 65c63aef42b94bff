#include "solvers/dfsph/tuning.hpp"

#include "core/error.hpp"
#include "solvers/dfsph/fluidity.hpp"
#include "solvers/dfsph/viscosity.hpp"
#include "solvers/neighbours/smoothing.hpp"

namespace alluvium::fluid::dfsph {
namespace {

double capillary_speed(const Contents& contents) {
  return std::sqrt(contents.settings.surface_tension /
                   (contents.settings.density * contents.spacing) *
                   contents.mixture().most_mobility);
}

double thick_from(double spacing) { return 0.25 * spacing * std::sqrt(standard_gravity * spacing); }

}  // namespace

double numerical_viscosity(const Contents& contents) {
  const Settings& settings = contents.settings;
  // The jitter's speed is that of the shortest wave.
  const double jitter =
      std::sqrt(glm::length(settings.gravity) * contents.spacing) + capillary_speed(contents);
  return 0.06 * settings.numerical_viscosity * contents.spacing * jitter;
}

Scales::Scales(double spacing) {
  const auto value = [](double r) { return smoothing::spline(r, support); };
  const double lattice = smoothing::lattice_sum(value);
  const double factor = 2 * value(0) / lattice;  // The plain kernel is 1/2 at the centre.
  density = static_cast<float>(factor);
  gradient = static_cast<float>(3 * factor / (support * spacing * gradient_scale));
  // Σ w (vⱼ − v) is the Laplacian times Σ w r² / 6.
  const double moment = smoothing::lattice_sum([&](double r) {
    return -smoothing::spline_slope(r, support) * r * support * support / (6 * value(0));
  });
  laplacian = static_cast<float>(6 / (moment * spacing * spacing));
  // At half a spacing a wall gives what the missing sheet of the lattice would. Its reach sets
  // its slope there, which balances the push of the liquid behind at the same pressure.
  constexpr double reach = 0.8;
  const double sheet = smoothing::sheet_sum(value, 1) / lattice;
  const auto share = [&](double d) {
    const double depth = std::max(reach - d, 0.0) / (reach - 0.5);
    return sheet * depth * depth;
  };
  wall = WallProfile(share, reach, spacing);
}

Goal weighing_goal(double layers) { return {1, static_cast<int>(layers)}; }

Goal divergence_goal(const Contents& contents, const BodyForces& forces, double compression) {
  const Settings& settings = contents.settings;
  // The longest sound wave hardly shows in the error, and takes more iterations the deeper it is.
  // What they leave of it makes the liquid springy, so there are more while it is compressed.
  const double layers =
      contents.deepest / (std::max(forces.strongest(), standard_gravity) * contents.spacing);
  const double least =
      std::fmin(layers / 10, 12) * (1 + (2 * std::fmin(compression / settings.max_compression, 1)));
  // What this solve leaves, the next must take out, with no warm start. Where the pressure is not
  // smoothed, that is most of it; and a tall column would ring with it.
  const double shallow = 1 - glm::smoothstep(50.0, 100.0, layers);
  const double left = 0.2 + (1.8 * Fluidity(contents).share * shallow);
  return {std::min(settings.max_divergence, left * settings.max_compression),
          std::max(static_cast<int>(least), 2)};
}

// The gradients hold only for a small shift, and its pressure acts on the disorder as a step of
// gradient descent does: past the trust it overshoots, and adds more compression than it takes out.
// To lift n layers by a share of their depth takes n² times that share, so deep liquid must be
// eased over many steps.
Goal density_goal(const Contents& contents) {
  return {0.7 * contents.settings.max_compression, 1,
          0.2 * contents.spacing * contents.spacing / contents.mixture().most_mobility};
}

Mixture mixture_of(const Contents& contents) {
  return {contents.substances, contents.used_substances,      contents.settings,
          contents.spacing,    numerical_viscosity(contents), thick_from(contents.spacing)};
}

void check_speeds(const Contents& contents) {
  const bool sane =
      contents.fastest < 10 * max_speed && std::isfinite(contents.deepest);  // False for NaN.
  if (!sane) {
    throw Error(ErrorCode::unstable,
                "the speeds are no longer finite; the likely cause is liquid squeezed "
                "where it has no room, or too high a 'cfl'");
  }
}

double longest_step(const Contents& contents, const BodyForces& forces, double wall_speed) {
  const double spacing = contents.spacing;
  const double thickest = contents.mixture().thickest;
  const double explicit_viscosity = std::min(thickest, thick_from(spacing)) +
                                    ((1 + inner_viscosity) * numerical_viscosity(contents));
  return std::min(
      {1.0 / 60, contents.settings.cfl * spacing / (contents.fastest + wall_speed),
       0.1 * std::sqrt(spacing / forces.strongest()), 0.12 * spacing * spacing / explicit_viscosity,
       Creep::longest_step(thickest, spacing), 0.15 * spacing / capillary_speed(contents),
       // Under pressure, particles rattle in their cages, which the solves do not see.
       0.4 * spacing / std::sqrt(contents.deepest)});
}

}  // namespace alluvium::fluid::dfsph
