#pragma once

#include "core/picture.hpp"

namespace alluvium::render {

/// The texels after which the noise repeats.
inline constexpr int noise_side = 256;

/// Four smooth noises around a half, one in each channel, with blobs of about 16 texels. It has a
/// further row and column that repeat the first, so that a clamping sampler finds no seam.
[[nodiscard]] Picture noise_picture();

}  // namespace alluvium::render
