#pragma once

#include "fluid/scene.hpp"
#include "io/archive.hpp"

namespace alluvium::io {

/// Of a scene that `fluid::World::save` made.
void write_fluid(BodyWriter& body, const fluid::Scene& scene);
[[nodiscard]] fluid::Scene read_fluid(BodyReader& body);

}  // namespace alluvium::io
