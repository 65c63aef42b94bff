#pragma once

#include "tank/bodies/bodies.hpp"
#include "tank/particles/particles.hpp"
#include "tank/scene/scene.hpp"

namespace alluvium::fluid {

/// The liquid and what holds it: what a world lends its solver.
struct Contents {
  double spacing;
  Settings settings;
  Solids solids;
  /// A solver on a GPU has its own, and brings these up to date only when they are asked for.
  Particles particles;
  Bodies bodies;
  std::vector<Substance> substances = std::vector<Substance>(1);
  unsigned used_substances = 1;

  int count = 0;
  std::uint32_t next_id = 0;
  double fastest = 0;  ///< No particle's speed is more. NaN if the liquid has run away.
  /// For `dfsph`, the highest mean warm start of a block of particles, times the most mobility.
  /// For `mpm`, the most energy that a kilogram has had.
  double deepest = 0;
  double tallest_block =
      0;  ///< The most that a block of liquid spanned along gravity at the start.

  /// Whether any liquid is of another substance than the first.
  [[nodiscard]] bool is_mixed() const { return used_substances != 1; }
  [[nodiscard]] bool is_grain(std::uint8_t substance) const {
    return substances[substance].grains.has_value();
  }
  [[nodiscard]] Mixture mixture(double numerical_viscosity = 0) const {
    return {substances, used_substances, settings, spacing, numerical_viscosity};
  }
};

}  // namespace alluvium::fluid
