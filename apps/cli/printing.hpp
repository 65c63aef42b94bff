#pragma once

#include "io/summaries/summary.hpp"

namespace alluvium::cli {

using io::describe;
using io::Json;
using io::solver_name;

/// The materials that are present, a line each, for people.
[[nodiscard]] std::string count_lines(const sand::World& world);

void print(const Json& json);

}  // namespace alluvium::cli
