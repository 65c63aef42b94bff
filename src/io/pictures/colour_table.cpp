// Median cut (Heckbert, 1982), with the box of the largest squared error cut first, and at its
// mean.

#include "io/pictures/colour_table.hpp"

#include <array>
#include <unordered_map>

namespace alluvium::io {
namespace {

using Channels = std::array<int, 3>;

/// A colour that occurs, and how often.
struct Swatch {
  Channels colour;
  std::int64_t count = 0;
  std::uint8_t index = 0;
};

struct ColourBox {
  explicit ColourBox(std::span<Swatch*> all) : members(all) {
    double count = 0;
    std::array<double, 3> squares{};
    for (const Swatch* swatch : members) {
      const auto weight = static_cast<double>(swatch->count);
      count += weight;
      for (int i = 0; i < 3; ++i) {
        mean[i] += weight * swatch->colour[i];
        squares[i] += weight * swatch->colour[i] * swatch->colour[i];
      }
    }
    for (int i = 0; i < 3; ++i) {
      mean[i] /= count;
      const double spread = squares[i] - (count * mean[i] * mean[i]);
      if (members.size() > 1 && spread > error) {
        error = spread;
        axis = i;
      }
    }
  }

  std::span<Swatch*> members;
  std::array<double, 3> mean{};
  double error = 0;  ///< Along the axis where it is most.
  int axis = 0;
};

std::vector<Colour> choose_colours(std::vector<Swatch>& swatches, int limit) {
  if (swatches.empty()) return {};
  std::vector<Swatch*> order;
  order.reserve(swatches.size());
  for (Swatch& swatch : swatches) order.push_back(&swatch);
  std::vector<ColourBox> boxes{ColourBox(order)};
  while (std::ssize(boxes) < limit) {
    ColourBox& worst = *std::ranges::max_element(boxes, {}, &ColourBox::error);
    if (worst.error == 0) break;
    const std::span<Swatch*> all = worst.members;
    const std::span<Swatch*> upper = std::ranges::partition(all, [&](const Swatch* swatch) {
      return swatch->colour[worst.axis] <= worst.mean[worst.axis];
    });
    if (upper.empty() || upper.size() == all.size()) {
      worst.error = 0;
      continue;
    }
    worst = ColourBox(all.first(all.size() - upper.size()));
    boxes.emplace_back(upper);
  }
  std::vector<Colour> colours;
  for (const ColourBox& box : boxes) {
    for (Swatch* swatch : box.members) swatch->index = static_cast<std::uint8_t>(colours.size());
    const auto channel = [&](int i) { return static_cast<std::uint8_t>(std::lround(box.mean[i])); };
    colours.push_back({channel(0), channel(1), channel(2)});
  }
  return colours;
}

}  // namespace

IndexedPicture index_colours(const Picture& picture, int limit, bool dither) {
  constexpr std::array pattern{-3, 1, -2, 2, 3, -1, 4, 0, -2, 2, -3, 1, 4, 0, 3, -1};
  std::vector<Swatch> swatches;
  std::unordered_map<int, int> places;
  Raster<int> place_of(picture.width, picture.height);
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const Colour pixel = picture.at(x, y);
      place_of.at(x, y) = -1;
      if (pixel.a == 0) continue;
      const int nudge = dither ? pattern[(4 * (y % 4)) + (x % 4)] : 0;
      const auto channel = [&](int value) { return std::clamp(value + nudge, 0, 255); };
      const Channels colour{channel(pixel.r), channel(pixel.g), channel(pixel.b)};
      const auto [entry, is_new] = places.try_emplace(
          (colour[0] << 16) | (colour[1] << 8) | colour[2], static_cast<int>(swatches.size()));
      if (is_new) swatches.push_back({colour});
      ++swatches[entry->second].count;
      place_of.at(x, y) = entry->second;
    }
  }
  IndexedPicture indexed{choose_colours(swatches, limit), {picture.width, picture.height}};
  std::ranges::transform(place_of.pixels, indexed.indices.pixels.begin(), [&](int place) {
    return place < 0 ? static_cast<std::uint8_t>(limit) : swatches[place].index;
  });
  return indexed;
}

}  // namespace alluvium::io
