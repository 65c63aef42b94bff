#pragma once

#include <array>

#include "core/picture.hpp"

// Pictures at other sizes. All of it is in integers, so that every machine gets the same pixels.

namespace alluvium {

/// The largest width and height of the same shape that fit in a box. Neither is less than 1.
[[nodiscard]] std::array<int, 2> fit_within(int width, int height, int box_width, int box_height);

/// Of `from` pixels in a line, the one under the centre of the `index`-th of `to`.
[[nodiscard]] constexpr int pixel_under(int index, int from, int to) {
  return static_cast<int>(((2 * std::int64_t{index}) + 1) * from / (2 * std::int64_t{to}));
}

/// Each pixel is the one under its centre.
[[nodiscard]] Picture sampled(const Picture& picture, int width, int height);

/// Each pixel is the mean of those that it covers, weighted by their alpha.
[[nodiscard]] Picture averaged(const Picture& picture, int width, int height);

}  // namespace alluvium
