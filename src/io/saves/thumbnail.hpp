#pragma once

#include "core/picture.hpp"
#include "io/scenes/scene_file.hpp"

namespace alluvium::io {

/// Of a saved world, within 256 by 144 pixels. It needs no GPU: a fluid is seen from the front.
[[nodiscard]] Picture thumbnail_of(const Scene& scene);

}  // namespace alluvium::io
