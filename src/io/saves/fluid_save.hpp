#pragma once

#include "io/saves/sections.hpp"
#include "tank/scene/scene.hpp"

namespace alluvium::io {

/// Of a scene that `fluid::World::save` made.
void write_fluid(ByteWriter& payload, const fluid::Scene& scene);
[[nodiscard]] fluid::Scene read_fluid(const Sections& sections);

}  // namespace alluvium::io
