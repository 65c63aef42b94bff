#pragma once

#include "core/document.hpp"
#include "io/scenes/assets.hpp"

namespace alluvium::io {

/// A height map: rows of numbers from 0 to 1, or one such row, or the name of a picture in which
/// white is highest. `used` gets the name of a file that is read.
[[nodiscard]] Raster<float> read_heights(const Value& value, const Path& scene,
                                         const Assets& assets, std::vector<std::string>& used);

}  // namespace alluvium::io
