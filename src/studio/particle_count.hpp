#pragma once

#include "fluid/scene.hpp"

namespace alluvium::studio {

/// The ordinary count on a real GPU, and the most that `real_time_count` gives.
inline constexpr int ordinary_particle_count = 262144;

/// The same scene, at the spacing that gives about so many particles.
[[nodiscard]] fluid::Scene with_particle_count(fluid::Scene scene, double count);

/// How many particles this machine can solve in real time with some to spare for drawing, from
/// timing a few frames.
[[nodiscard]] int real_time_count(const fluid::Scene& scene, const fluid::Execution& execution);

}  // namespace alluvium::studio
