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

  int count = 0;
  std::uint32_t next_id = 0;
  double fastest = 0;  ///< No particle's speed is more. NaN if the liquid has run away.
  double deepest = 0;  ///< The highest mean warm start of a block of particles.
  double tallest_block =
      0;  ///< The most that a block of liquid spanned along gravity at the start.

  /// As `wall_friction` takes it. A profile is steeper at the wall than on average over the half
  /// spacing to the first layer. With 0.4, a channel of four or more layers has its flow within 5%.
  [[nodiscard]] float laminar_friction() const {
    return static_cast<float>(settings.viscosity / (0.4 * spacing));
  }
};

}  // namespace alluvium::fluid
