#pragma once

#include "validation/cases.hpp"

// The cases of the solver `mpm`.

namespace alluvium::validation {

[[nodiscard]] Outcome bui_column(fluid::World& world, const OnProgress& on_progress);
[[nodiscard]] Outcome lube_column(fluid::World& world, const OnProgress& on_progress);
[[nodiscard]] Outcome poured_heap(fluid::World& world, const OnProgress& on_progress);
[[nodiscard]] Outcome silo(fluid::World& world, const OnProgress& on_progress);
[[nodiscard]] Outcome ergun_bed(fluid::World& world, const OnProgress& on_progress);
[[nodiscard]] Outcome porous_dam(fluid::World& world, const OnProgress& on_progress);
[[nodiscard]] Outcome lasting_level(fluid::World& world, const OnProgress& on_progress);

}  // namespace alluvium::validation
