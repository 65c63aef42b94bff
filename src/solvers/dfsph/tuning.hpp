#pragma once

#include <limits>

#include "solvers/solver.hpp"

// The numbers of `dfsph`, which the CPU and the GPU share.

namespace alluvium::fluid::dfsph {

/// Of the kernel, in spacings.
inline constexpr double support = 2;
/// A stored gradient is this times (outer² − inner²), the spline's slope in `smoothing.hpp`, which
/// is at most 1/3.
inline constexpr float gradient_scale = 98000;

/// Of a particle in the plane that is fitted around it, where its neighbours have about 6 in all.
inline constexpr float fit_own_weight = 1;
/// Keeps that plane level along any way in which there are no neighbours.
inline constexpr float fit_firmness = 0.001F;

/// How much of a step's pressure goes into the next one's first guess. With all of it, the part
/// that a solve leaves unfinished would ring.
inline constexpr float warm_start_following = 0.35F;
/// The density that particles are shifted toward, over that of the starting lattice. Under a load
/// the lattice buckles into a disorder whose sums are this much lower for the same volume.
inline constexpr float settled_density = 0.9945F;
/// Of the density in a step. A deep overlap is taken out over several, since the gradients hold
/// only nearby.
inline constexpr float most_easing = 0.1F;
/// A particle this near the settled density already bears a load.
inline constexpr float slop = 0.005F;
/// The share of the pressure's push that liquid in an emitter's mouth resists. With all of it, no
/// pressure could stop a jet that meets a wall or another jet.
inline constexpr float driven_inertia = 0.9F;
/// Beyond the least that a goal asks for.
inline constexpr int most_extra_iterations = 100;
/// Of the share by which an answer is scaled.
inline constexpr float most_scaling = 0.2F;
/// A bound on the eigenvalues of the pressure matrix over its diagonal. A lattice has 2.5.
inline constexpr float usual_spectrum = 3;
/// The CPU's coarse level comes before the last of every so many iterations, when the others have
/// smoothed the error. One such cycle stands in for all that a deep liquid's goal asks for.
inline constexpr int coarse_cycle = 3;
/// Of its cells, in spacings.
inline constexpr double coarse_width = 12;

/// A body gives way to all its particles at once, which adds an eigenvalue of up to its lightness.
/// This share of that goes into their diagonals.
inline constexpr float lightness_share = 0.5F;

/// The pressure that is reported is a running mean over so many of √(s/g), which is about as long
/// as sound rings in a solve that is cut short.
[[nodiscard]] inline float pressure_following(double spacing, double dt) {
  return static_cast<float>(std::min(dt / (0.2 * std::sqrt(spacing / standard_gravity)), 1.0));
}

/// What the kernels' plain sums are multiplied by. The lattice has exactly the rest density.
struct Scales {
  explicit Scales(double spacing);

  float density;
  float gradient;  ///< For a stored gradient.
  float laplacian;
  WallProfile wall;
};

/// When a solve may stop.
struct Goal {
  double error;  ///< The mean miss of the density, as a share of it.
  int least_iterations;
  /// It also stops before pressure over density, times the step squared, passes this: m².
  double trust = std::numeric_limits<float>::max();
};

/// For the weight of liquid that is this many spacings deep, with no first guess.
[[nodiscard]] Goal weighing_goal(double layers);
[[nodiscard]] Goal divergence_goal(const Contents& contents, const BodyForces& forces,
                                   double compression);
[[nodiscard]] Goal density_goal(const Contents& contents);

[[nodiscard]] double numerical_viscosity(const Contents& contents);
/// With the numerical viscosity. Liquids are thick where an explicit step would be the shorter.
[[nodiscard]] Mixture mixture_of(const Contents& contents);

/// Throws if the liquid has run away.
void check_speeds(const Contents& contents);

[[nodiscard]] double longest_step(const Contents& contents, const BodyForces& forces,
                                  double wall_speed);

}  // namespace alluvium::fluid::dfsph
