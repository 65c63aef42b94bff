#pragma once

#include "tank/world/world.hpp"

// Timing a fluid, to choose how many particles it gets and where it is solved.

namespace alluvium::studio {

/// The ordinary count on a real GPU, and the most that `real_time_count` gives.
inline constexpr int ordinary_particle_count = 262144;

/// Goes on by some simulated seconds or, in a hurry, by as many steps as fit in a slow frame.
/// Returns the wall seconds that it took for each simulated one.
double advance_frame(fluid::World& world, double seconds, bool hurry);

/// The same scene, at the spacing that gives about so many particles.
[[nodiscard]] fluid::Scene with_particle_count(fluid::Scene scene, double count);

/// How many particles this machine can solve in real time with some to spare for drawing, from
/// timing a few frames.
[[nodiscard]] int real_time_count(const fluid::Scene& scene, const fluid::Execution& execution);

/// Wall seconds for each simulated one.
struct TrialTimes {
  double cpu;
  double gpu;
};

/// From timing as few particles as will settle it.
[[nodiscard]] bool gpu_is_faster(double particles,
                                 const std::function<TrialTimes(double count)>& trial);
/// Whether the execution's accelerator solves such a scene faster than its threads do.
[[nodiscard]] bool gpu_is_faster(const fluid::Scene& scene, const fluid::Execution& execution);

}  // namespace alluvium::studio
