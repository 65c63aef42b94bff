#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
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

/// The colour at a share of the way along evenly spaced stops, of which there are at least two.
[[nodiscard]] inline Colour along(std::span<const Colour> stops, double share) {
  const double place = std::clamp(share, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
  const std::size_t before = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  const auto channel = [&](std::uint8_t Colour::* part) {
    return static_cast<std::uint8_t>(std::lround(std::lerp(
        stops[before].*part, stops[before + 1].*part, place - static_cast<double>(before))));
  };
  return {channel(&Colour::r), channel(&Colour::g), channel(&Colour::b)};
}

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
  [[nodiscard]] std::span<Pixel> row(int y) { return std::span(&at(0, y), width); }
  [[nodiscard]] std::span<const Pixel> row(int y) const { return std::span(&at(0, y), width); }

  bool operator==(const Raster&) const = default;
};

using Picture = Raster<Colour>;

}  // namespace alluvium
