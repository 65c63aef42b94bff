#pragma once

#include "core/picture.hpp"

namespace alluvium::io {

struct IndexedPicture {
  std::vector<Colour> colours;
  Raster<std::uint8_t> indices;
};

/// With at most `limit` colours, which is below 256; they are exact if the picture has no more.
/// Transparent pixels get the index `limit`. `dither` hides the bands in a gradient, by a pattern
/// that stays where it is from frame to frame.
[[nodiscard]] IndexedPicture index_colours(const Picture& picture, int limit, bool dither);

}  // namespace alluvium::io
