#pragma once

#include <alluvium/execution.hpp>
#include <alluvium/fluid_types.hpp>

#include "tank/scene/scene.hpp"

// The library's definitions, as the engine has them.

namespace alluvium::fluid_defs {

[[nodiscard]] inline fluid::Point inner(Vector3 vector) { return {vector.x, vector.y, vector.z}; }
[[nodiscard]] inline Vector3 outer(const fluid::Point& point) {
  return {point.x, point.y, point.z};
}
[[nodiscard]] fluid::Substance inner(FluidMaterial material);
[[nodiscard]] fluid::Scene inner(const FluidDef& def, const Execution& execution);
[[nodiscard]] fluid::Probe inner(const ProbeDef& def, const fluid::Point& tank);

}  // namespace alluvium::fluid_defs
