#pragma once

#include <string>
#include <vector>

#include "solvers/method.hpp"

namespace alluvium::fluid {

[[nodiscard]] const Method& method_of(SolverKind solver);

/// In the order of `SolverKind`.
[[nodiscard]] const std::vector<std::string>& solver_names();

/// Those that all methods have, and then each one's own.
[[nodiscard]] std::span<const SettingDescription> setting_descriptions();

/// Throws if one is out of its range.
void check(const Settings& settings);

}  // namespace alluvium::fluid
