#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tank/world/world.hpp"
#include "validation/plot.hpp"

namespace alluvium::validation {

struct Check {
  std::string name;
  double error = 0;
  std::string unit;
  std::optional<double> limit;  ///< Without one, it is only reported.

  [[nodiscard]] bool holds() const { return !limit || error <= *limit; }
};

struct Outcome {
  std::vector<Check> checks;
  std::vector<Plot> plots;
};

/// The cases named, or all of them if none is.
[[nodiscard]] std::vector<std::string> choose_cases(const std::vector<std::string>& only);

[[nodiscard]] fluid::Scene scene_of(const std::string& name);

using OnProgress = std::function<void(double done, double total)>;

/// Runs a new world of the case's scene, at any spacing, and compares it with the reference.
[[nodiscard]] Outcome run_case(const std::string& name, fluid::World& world,
                               const OnProgress& on_progress);

}  // namespace alluvium::validation
