#pragma once

#include "fluid/solver.hpp"

// The numbers of `dfsph`, which the CPU and the GPU share.

namespace alluvium::fluid::dfsph {

/// Of the kernel, in spacings.
inline constexpr double support = 2;
/// How much of a step's pressure goes into the next one's first guess. With all of it, the part
/// that a solve leaves unfinished would ring.
inline constexpr float load_following = 0.35F;
/// A particle this near the rest density already bears a load.
inline constexpr float slop = 0.005F;
inline constexpr int max_iterations = 100;
/// A bound on the eigenvalues of the pressure matrix over its diagonal. A lattice has 2.5.
inline constexpr float usual_spectrum = 3;

/// What the kernels' plain sums are multiplied by. The lattice has exactly the rest density.
struct Scales {
  explicit Scales(double spacing);

  float density;
  float gradient;  ///< For a stored gradient.
  float laplacian;
  float contact;  ///< From a wall's share of a particle's density to its area over the volume.
  WallProfile wall;
};

/// When a solve may stop.
struct Goal {
  double error;  ///< The mean miss of the density, as a share of it.
  int least_iterations;
};

[[nodiscard]] Goal divergence_goal(const Body& body, const BodyForces& forces);
[[nodiscard]] Goal density_goal(const Body& body);
/// For taking out a compression that a step has left.
[[nodiscard]] Goal easing_goal(const Body& body, double compression);

/// Physical and numerical, in m²/s.
[[nodiscard]] double total_viscosity(const Body& body);

/// Throws if the liquid has run away.
void check_speeds(const Body& body);

[[nodiscard]] double longest_step(const Body& body, const BodyForces& forces, double wall_speed);

}  // namespace alluvium::fluid::dfsph
