#pragma once

#include "io/scenes/fluid_values.hpp"

namespace alluvium::io {

/// The keys of a liquid's substance, or of that of grains.
[[nodiscard]] std::vector<std::string> substance_keys(bool of_grains);

[[nodiscard]] fluid::Substance read_liquid_substance(const Value& table);
[[nodiscard]] fluid::Substance read_grain_substance(const Value& table);

}  // namespace alluvium::io
