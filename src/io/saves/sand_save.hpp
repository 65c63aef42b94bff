#pragma once

#include "io/saves/sections.hpp"
#include "sand/world/scene.hpp"

namespace alluvium::io {

/// Of a scene that `sand::save` made.
void write_sand(ByteWriter& payload, const sand::Scene& scene);
[[nodiscard]] sand::Scene read_sand(const Sections& sections);

}  // namespace alluvium::io
