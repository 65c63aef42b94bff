#pragma once

#include "core/document.hpp"
#include "fluid/scene.hpp"

namespace alluvium::io {

[[nodiscard]] fluid::Scene read_fluid_scene(const Value& root);

}  // namespace alluvium::io
