#pragma once

#include "validation/cases.hpp"

// The cases whose answer is a formula.

namespace alluvium::validation {

[[nodiscard]] Outcome standing_wave(fluid::World& world, const OnProgress& on_progress);
[[nodiscard]] Outcome u_tube(fluid::World& world, const OnProgress& on_progress);
[[nodiscard]] Outcome orifice(fluid::World& world, const OnProgress& on_progress);

}  // namespace alluvium::validation
