#pragma once

#include <span>
#include <vector>

#include "solvers/solver.hpp"

namespace alluvium::fluid {

/// Pascals or metres, one for each probe.
[[nodiscard]] std::vector<double> read_probes(std::span<const Probe> probes, const Survey& survey,
                                              const Contents& contents, const BodyForces& forces);

}  // namespace alluvium::fluid
