#pragma once

#include "io/saves/sections.hpp"
#include "sand/world/scene.hpp"

namespace alluvium::io {

/// Of a scene that `sand::save` made.
void write_sand(ByteWriter& payload, const sand::Scene& scene);
/// The materials that it had not changed take their rows from `built_in`.
[[nodiscard]] sand::Scene read_sand(
    const Sections& sections,
    const std::shared_ptr<const sand::Materials>& built_in = sand::Materials::built_in());

}  // namespace alluvium::io
