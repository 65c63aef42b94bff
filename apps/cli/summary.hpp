#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "fluid/world.hpp"
#include "sand/world.hpp"

namespace alluvium::cli {

using Json = nlohmann::ordered_json;

/// What a world is and holds: `kind`, `size`, `ticks`, `hash`, `materials` and `counts`.
[[nodiscard]] Json describe(const sand::World& world);

/// `kind`, `solver`, `particles`, `steps`, `seconds` and `hash`.
[[nodiscard]] Json describe(const fluid::World& world);
[[nodiscard]] const std::string& solver_name(const fluid::Scene& scene);

/// The materials that are present, a line each, for people.
[[nodiscard]] std::string count_lines(const sand::World& world);

void print(const Json& json);

}  // namespace alluvium::cli
