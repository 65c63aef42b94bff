#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "sand/world/world.hpp"
#include "tank/world/world.hpp"

namespace alluvium::io {

using Json = nlohmann::ordered_json;

/// What a world is and holds: `kind`, `size`, `ticks`, `hash`, `materials` and `counts`.
[[nodiscard]] Json describe(const sand::World& world);

/// With `awake_chunks`, `ms_per_tick`, `simd` and `threads`.
[[nodiscard]] Json describe_run(const sand::World& world, double ms_per_tick);
/// `kind`, `solver`, `particles`, `steps`, `seconds` and `hash`.
[[nodiscard]] Json describe(const fluid::World& world);
[[nodiscard]] const std::string& solver_name(const fluid::Scene& scene);

}  // namespace alluvium::io
