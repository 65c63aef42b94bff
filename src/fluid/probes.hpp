#pragma once

#include <span>
#include <vector>

#include "fluid/solver.hpp"

namespace alluvium::fluid {

/// Pascals or metres, one for each probe.
[[nodiscard]] std::vector<double> read_probes(std::span<const Probe> probes, const Survey& survey,
                                              const Body& body, const BodyForces& forces);

}  // namespace alluvium::fluid
