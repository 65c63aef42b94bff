#pragma once

#include <cstdint>
#include <vector>

namespace alluvium {

/// sRGB, with straight alpha.
struct Colour {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;

  bool operator==(const Colour&) const = default;
};

/// Rows of pixels from the top down.
template <class Pixel>
struct Raster {
  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;

  Raster() = default;
  Raster(int columns, int rows)
      : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows) {}

  [[nodiscard]] Pixel& at(int x, int y) {
    return pixels[(static_cast<std::size_t>(y) * width) + x];
  }
  [[nodiscard]] const Pixel& at(int x, int y) const {
    return pixels[(static_cast<std::size_t>(y) * width) + x];
  }
};

using Picture = Raster<Colour>;

}  // namespace alluvium
