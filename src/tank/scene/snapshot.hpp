#pragma once

#include "tank/particles/particles.hpp"
#include "tank/scene/tank.hpp"

namespace alluvium::fluid {

/// Totals since the start.
struct Effort {
  std::int64_t steps = 0;
  std::int64_t particle_steps = 0;
  std::int64_t divergence_iterations = 0;
  std::int64_t density_iterations = 0;
  double peak_divergence = 0;  ///< As `Settings::max_divergence` counts it.
};

/// All that a world has come to since its scene started, between two steps.
struct Snapshot {
  double time = 0;
  Effort effort;
  Tank::Motion tank;
  Particles particles;
  std::uint32_t next_id = 0;
  double fastest = 0;  ///< This and the next two are as in `Contents`.
  double deepest = 0;
  double tallest_block = 0;
  /// A run shortens its last steps to end on time. This is the snapshot before the first of those,
  /// from which a longer run goes on exactly as if it had never been stopped.
  std::shared_ptr<const Snapshot> unbroken;
  std::vector<BodyState> bodies;
};

/// Throws if a world of that scene could not go on from the snapshot.
void check(const Snapshot& snapshot, const Scene& scene);

/// As the scene's world starts.
[[nodiscard]] Tank first_tank(const Scene& scene);

}  // namespace alluvium::fluid
