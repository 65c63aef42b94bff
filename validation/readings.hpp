#pragma once

#include <map>
#include <span>

#include "validation/cases.hpp"

// What the cases do with curves.

namespace alluvium::validation {

/// By the probe's name, against seconds.
using Readings = std::map<std::string, Curve>;

/// Runs a world for so long, and calls `look` at the start and after every step.
void watch(fluid::World& world, double seconds, const OnProgress& on_progress,
           const std::function<void()>& look);
[[nodiscard]] Readings record(fluid::World& world, double seconds, const OnProgress& on_progress);

[[nodiscard]] double value_at(const Curve& curve, double x);
[[nodiscard]] Curve rescaled(Curve curve, double x_factor, double y_factor, double delay = 0);
[[nodiscard]] double percent_off(double simulated, double measured);
[[nodiscard]] Series experiment(std::span<const Sample> samples);

}  // namespace alluvium::validation
