#include "core/resample.hpp"

namespace alluvium {

std::array<int, 2> fit_within(int width, int height, int box_width, int box_height) {
  const auto side = [](std::int64_t own, int other, int room, int other_room) {
    return static_cast<int>(std::clamp<std::int64_t>(own * other_room / other, 1, room));
  };
  return {side(width, height, box_width, box_height), side(height, width, box_height, box_width)};
}

Picture sampled(const Picture& picture, int width, int height) {
  Picture result(width, height);
  for (int y = 0; y < height; ++y) {
    const auto row = picture.row(pixel_under(y, picture.height, height));
    for (int x = 0; x < width; ++x) result.at(x, y) = row[pixel_under(x, picture.width, width)];
  }
  return result;
}

Picture averaged(const Picture& picture, int width, int height) {
  const auto covered = [](std::int64_t index, int from, int to) {
    const auto first = static_cast<int>(index * from / to);
    return std::pair(first, std::max(static_cast<int>((index + 1) * from / to), first + 1));
  };
  Picture result(width, height);
  for (int y = 0; y < height; ++y) {
    const auto [top, bottom] = covered(y, picture.height, height);
    for (int x = 0; x < width; ++x) {
      const auto [left, right] = covered(x, picture.width, width);
      std::array<std::uint64_t, 4> sum{};
      for (int row = top; row < bottom; ++row) {
        for (const Colour pixel : picture.row(row).subspan(left, right - left)) {
          sum[0] += pixel.r * pixel.a;
          sum[1] += pixel.g * pixel.a;
          sum[2] += pixel.b * pixel.a;
          sum[3] += pixel.a;
        }
      }
      const auto mean = [](std::uint64_t total, std::uint64_t weight) {
        return static_cast<std::uint8_t>((total + (weight / 2)) /
                                         std::max<std::uint64_t>(weight, 1));
      };
      result.at(x, y) = {mean(sum[0], sum[3]), mean(sum[1], sum[3]), mean(sum[2], sum[3]),
                         mean(sum[3], static_cast<std::uint64_t>(bottom - top) * (right - left))};
    }
  }
  return result;
}

}  // namespace alluvium
