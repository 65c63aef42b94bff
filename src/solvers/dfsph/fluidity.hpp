#pragma once

#include "solvers/dfsph/tuning.hpp"

// Why the particles need help to behave as a liquid.
//
// The pressure's force on a particle is −Σ (p + pⱼ) g. Even where the pressure is the same all
// round, that is −p Z, with Z = 2 Σ g and the walls' gradient: it pushes each particle into the
// middle of its cage of neighbours. This keeps them in order, but it also resists shear, as in a
// heap of grains. Waves run fast and die, and a U-tube sticks.
//
// So inside the liquid, the force of the pressure that is already known, the warm start, is
// replaced by the slope of a plane that is fitted to it. Only the step's change of pressure acts by
// the sum. The order is kept by a drift down Z, which moves a particle and does not speed it up.
// There the pressure may also pull, so that a falling stream thins. Toward the surface, and where a
// particle is far out of its place, all of this fades back into the plain sum.
//
// The replacement is not made of equal and opposite pairs. What it takes from the liquid around a
// body is given to that body, which so feels the stress across a shell of several layers, and not
// the chance positions of the first one.

namespace alluvium::fluid::dfsph {

/// A particle counts as inside from the one density to the other,
inline constexpr float surface_density = 0.92F;
inline constexpr float inner_density = 0.97F;
/// and less so from this |Z| s to twice that.
inline constexpr float most_disorder = 0.25F;
/// The solids' share of the density, from which a particle is in a corner, and wholly so. Only the
/// plain sum can push it out of there.
inline constexpr float corner_start = 0.2F;
inline constexpr float corner_end = 0.26F;
/// In times gravity. From this to twice this, the replacement fades out: it has no potential, and
/// must not be able to feed a blast.
inline constexpr float most_mend = 5;
/// Of the sum. What is left makes sure that a wave loses a little, and never gains.
inline constexpr float replaced_share = 0.97F;
/// Toward rest, a little more of the cage comes back and the drift ends, or still water would never
/// stop simmering. That begins below this speed, in √(gs).
inline constexpr float resting_speed = 0.2F;
inline constexpr float resting_share = 0.88F;
/// Of the way from the warm start to the fitted plane, in each step.
inline constexpr float pressure_smoothing = 0.3F;
/// The drift's speed is this, times √|p|, times |Z| s.
inline constexpr float drift_rate = 0.13F;
/// With no cage to rattle in, jitter needs so much more of the numerical viscosity.
inline constexpr float inner_viscosity = 2;
/// Of a gap that an inner particle may not close in one step. Its pressure would otherwise drop
/// to nothing.
inline constexpr float kept_gap = 0.9F;
/// The pressure pulls by at most the weight of so many layers.
inline constexpr double most_pull_layers = 10;
/// In spacings: a body's shell counts in full up to the one, and ends at the other.
inline constexpr float shell_start = 1;
inline constexpr float shell_end = 4.5F;

/// In spacings. Between a body and another solid that are closer, layers form which bear no load
/// unless their cages do. There the plain sum holds, up to the one width, and fades by the other.
inline constexpr float narrow_passage = 4;
inline constexpr float open_passage = 5.5F;

/// What depends on the settings.
struct Fluidity {
  Fluidity() = default;
  explicit Fluidity(const Contents& contents) {
    const Settings& settings = contents.settings;
    const double layer = glm::length(settings.gravity) * contents.spacing;
    // A drop that is shaped by its tension, or has no weight, must keep its momentum exactly.
    const double capillary = settings.surface_tension / (settings.density * contents.spacing);
    share = layer > 0 ? static_cast<float>(1 - glm::smoothstep(0.02, 0.1, capillary / layer)) : 0;
    resting = resting_speed * static_cast<float>(std::sqrt(layer + 1e-20));
    trusted = most_mend * static_cast<float>(std::max(glm::length(settings.gravity), 1e-6));
    most_pull =
        static_cast<float>(most_pull_layers * std::max(layer, standard_gravity * contents.spacing));
    viscosity = inner_viscosity * static_cast<float>(numerical_viscosity(contents));
  }

  float share = 0;
  float resting = 0;    ///< m/s.
  float trusted = 0;    ///< m/s².
  float most_pull = 0;  ///< Over the density: m²/s².
  float viscosity = 0;
};

}  // namespace alluvium::fluid::dfsph
