#pragma once

#include "io/scenes/fluid_values.hpp"

namespace alluvium::io {

/// A [[probe]] of a scene whose tank, bodies and earlier probes have been read.
[[nodiscard]] fluid::Probe read_probe(const Value& table, const fluid::Scene& scene,
                                      const std::vector<std::string>& top_keys);

}  // namespace alluvium::io
