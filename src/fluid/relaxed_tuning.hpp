#pragma once

#include "fluid/solver.hpp"

namespace alluvium::fluid {

/// The numbers of `relaxed`, derived from the scene so that no size of tank or spacing blows it up.
struct RelaxedTuning {
  /// `tallest_block` is the most that a block of liquid spanned along gravity at the start.
  RelaxedTuning(const Body& body, const BodyForces& forces, double tallest_block);

  int substeps;           ///< In each 1/60 s.
  double stiffness;       ///< Pressure over density for each share of compression: m²/s².
  double near_stiffness;  ///< m²/s².
  double tension;         ///< The pressure goes no lower than minus this.
  double viscosity;       ///< m²/s.

  [[nodiscard]] double dt() const { return 1.0 / (60 * substeps); }
  /// How far ahead positions are predicted: 1/120 s at three substeps. It damps sound.
  [[nodiscard]] double lookahead() const { return 1.5 * dt(); }
};

}  // namespace alluvium::fluid
