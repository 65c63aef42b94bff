#pragma once

#include "solvers/solver.hpp"

// The numbers of `relaxed`, which the CPU and the GPU share.

namespace alluvium::fluid::relaxed {

/// Times a body's share of its density: how much of a particle takes its step with a light body.
inline constexpr float layer_weight = 4;

/// What the kernels' plain sums are multiplied by. Both densities are 1 on the starting lattice.
struct Scales {
  Scales(double smoothing_radius, double spacing);

  double radius;  ///< In spacings.
  float inverse_radius;
  float density, near;
  float slope, near_slope;
  float virial, near_virial;  ///< The share of each pressure that acts across a plane.
  double laplacian;
  double most_blend;  ///< More viscosity in a step would overshoot.
  WallProfile wall;
  float near_wall;  ///< A wall's share of the near density, over its share of the density.
};

/// Derived from the scene so that no size of tank or spacing blows it up.
struct Tuning {
  Tuning(const Contents& contents, const BodyForces& forces);

  int substeps;           ///< In each 1/60 s.
  double stiffness;       ///< Pressure over density for each share of compression: m²/s².
  double near_stiffness;  ///< m²/s².
  double tension;         ///< The pressure goes no lower than minus this.
  Mixture mixture;        ///< With the numerical viscosity.
  /// The share of a negative pressure that acts on a wall. A thin liquid leaves a ceiling; a thick
  /// one must not shrink away from the walls that grip it.
  double cling;

  [[nodiscard]] double dt() const { return 1.0 / (60 * substeps); }
  /// How far ahead positions are predicted: 1/120 s at three substeps. It damps sound.
  /// The weight of a neighbour's velocity in a step, and that for each unit of extra viscosity.
  [[nodiscard]] double blend(const Scales& scales, double dt) const;
  [[nodiscard]] double extra_blend(const Scales& scales, double dt) const;
  [[nodiscard]] double lookahead() const { return 1.5 * dt(); }
};

/// Throws if the liquid has run away.
void check_speeds(const Contents& contents, double dt);

}  // namespace alluvium::fluid::relaxed
