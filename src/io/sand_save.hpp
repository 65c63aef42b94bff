#pragma once

#include "io/archive.hpp"
#include "sand/scene.hpp"

namespace alluvium::io {

/// Of a scene that `sand::save` made.
void write_sand(BodyWriter& body, const sand::Scene& scene);
[[nodiscard]] sand::Scene read_sand(BodyReader& body);

}  // namespace alluvium::io
