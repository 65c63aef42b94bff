#pragma once

#include <span>
#include <vector>

#include "solvers/solver.hpp"

namespace alluvium::fluid {

/// Pascals or metres, one for each probe.
[[nodiscard]] std::vector<double> read_probes(std::span<const Probe> probes, Solver& solver,
                                              const Contents& contents, const BodyForces& forces,
                                              double particle_volume);

}  // namespace alluvium::fluid
