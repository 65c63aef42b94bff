#include "sand/pictures/paper.hpp"

#include <numeric>

#include "core/bits.hpp"
#include "core/resample.hpp"
#include "sand/cells/grid.hpp"

namespace alluvium::sand {
namespace {

constexpr int patches_a_side = 32;
constexpr int least_patch_side = 8;
/// Of paper's darkest channel: where it is best lit, and in shade.
constexpr int least_lit_paper = 140;
constexpr int least_shaded_paper = 90;
/// Between its channels. A yellow pad has this much, and ice a little more.
constexpr int most_paper_tint = 70;
/// Light changes by less from one patch to the next, and the edge of a shape by more.
constexpr int most_shading = 16;
/// Between the sum of a patch's four neighbours and four times its own, over three channels.
constexpr int most_bend = 40;
constexpr int lightest_black = 24;

int brightness_of(Colour colour) { return colour.r + colour.g + colour.b; }

/// What is half opaque covers the paper, so that the edge of a shape keeps its colour.
Colour over_white(Colour pixel) {
  const int cover = is_transparent(pixel) ? pixel.a : 255;
  const auto channel = [&](int value) {
    return static_cast<std::uint8_t>(255 - ((255 - value) * cover / 255));
  };
  return {channel(pixel.r), channel(pixel.g), channel(pixel.b)};
}

bool could_be_paper(Colour colour, int least) {
  const auto [low, high] = std::minmax({colour.r, colour.g, colour.b});
  return low >= least && high - low <= most_paper_tint;
}

bool is_same_sheet(Colour one, Colour other) {
  return std::max({std::abs(one.r - other.r), std::abs(one.g - other.g),
                   std::abs(one.b - other.b)}) <= most_shading;
}

/// Light falls off smoothly over a sheet, and not over clouds.
bool is_mottled(const Picture& patches, const Raster<std::uint8_t>& is_paper) {
  int smooth = 0;
  int uneven = 0;
  for (int y = 1; y + 1 < patches.height; ++y) {
    for (int x = 1; x + 1 < patches.width; ++x) {
      bool amid_paper = is_paper.at(x, y) != 0;
      int bend = 0;
      for (const auto& [dx, dy] : direct_neighbours) {
        amid_paper &= is_paper.at(x + dx, y + dy) != 0;
        bend += brightness_of(patches.at(x + dx, y + dy)) - brightness_of(patches.at(x, y));
      }
      if (amid_paper) ++(std::abs(bend) > most_bend ? uneven : smooth);
    }
  }
  return 3 * uneven > smooth;
}

}  // namespace

std::optional<Paper> Paper::under(const Picture& picture) {
  Paper paper(picture);
  if (!paper.spread_from_brightest() || !paper.bears_a_drawing(picture)) return std::nullopt;
  return paper;
}

/// Each patch starts as its upper quartile, which is paper unless marks cover three quarters of it.
Paper::Paper(const Picture& picture)
    : side_(std::max(divide_up(std::max(picture.width, picture.height), patches_a_side),
                     least_patch_side)),
      patches_(divide_up(picture.width, side_), divide_up(picture.height, side_)) {
  const int stride = side_ / least_patch_side;
  std::vector<Colour> samples;
  for (int top = 0; top < picture.height; top += side_) {
    for (int left = 0; left < picture.width; left += side_) {
      samples.clear();
      for (int y = top; y < std::min(top + side_, picture.height); y += stride) {
        for (int x = left; x < std::min(left + side_, picture.width); x += stride)
          samples.push_back(over_white(picture.at(x, y)));
      }
      const auto quartile = samples.begin() + (std::ssize(samples) * 3 / 4);
      std::ranges::nth_element(samples, quartile, {}, [](Colour c) {
        return std::array<int, 3>{brightness_of(c), c.r, c.g};
      });
      patches_.at(left / side_, top / side_) = *quartile;
    }
  }
}

/// Paper is what can be reached from its brightest part in small steps. The patches that are left
/// are covered, and take the colour of the nearest that is not.
bool Paper::spread_from_brightest() {
  for (const Colour patch : patches_.pixels) {
    if (could_be_paper(patch, least_lit_paper) && brightness_of(patch) > brightness_of(brightest_))
      brightest_ = patch;
  }
  if (!could_be_paper(brightest_, least_lit_paper)) return false;

  Raster<std::uint8_t> known(patches_.width, patches_.height);
  std::vector<std::array<int, 2>> reached;
  const auto reach = [&](int x, int y) {
    known.at(x, y) = 1;
    reached.push_back({x, y});
  };
  for (int y = 0; y < known.height; ++y) {
    for (int x = 0; x < known.width; ++x) {
      if (is_same_sheet(patches_.at(x, y), brightest_)) reach(x, y);
    }
  }
  for (const bool covered : {false, true}) {
    if (covered && is_mottled(patches_, known)) return false;
    // NOLINTNEXTLINE(modernize-loop-convert): it grows.
    for (std::size_t next = 0; next < reached.size(); ++next) {
      const auto [from_x, from_y] = reached[next];
      const Colour from = patches_.at(from_x, from_y);
      for (const auto& [dx, dy] : direct_neighbours) {
        const int x = std::clamp(from_x + dx, 0, known.width - 1);
        const int y = std::clamp(from_y + dy, 0, known.height - 1);
        if (known.at(x, y) != 0) continue;
        Colour& patch = patches_.at(x, y);
        if (covered) patch = from;
        if (covered || (could_be_paper(patch, least_shaded_paper) && is_same_sheet(patch, from)))
          reach(x, y);
      }
    }
  }
  return true;
}

/// A drawing is mostly paper and a few colours. The more paper shows, the more colours it may have.
bool Paper::bears_a_drawing(const Picture& picture) const {
  constexpr int most_samples = 256;
  constexpr int colours_if_all_paper = 40;
  const int columns = std::min(picture.width, most_samples);
  const int rows = std::min(picture.height, most_samples);
  std::vector<int> colours(4096);
  int blank = 0;
  int black = 0;
  bool paper_on_top = false;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Colour c = bleached(picture, pixel_under(column, picture.width, columns),
                                pixel_under(row, picture.height, rows));
      ++(strength_of(c) < 2 * most_shading
             ? blank
             : colours[((c.r / 16) << 8) | ((c.g / 16) << 4) | (c.b / 16)]);
      if (std::max({c.r, c.g, c.b}) <= lightest_black) ++black;
    }
    if (row == 0) paper_on_top = blank > black;
  }
  // Either can be the ground. Where there is more black, it is ink only under a sky of paper.
  if (black > blank && !paper_on_top) return false;
  const int all = columns * rows;
  std::ranges::sort(colours, std::greater());
  const int plain = std::accumulate(colours.begin(),
                                    colours.begin() + (colours_if_all_paper * blank / all), blank);
  return 100 * blank >= 10 * all && 100 * plain >= 85 * all;
}

Colour Paper::bleached(const Picture& picture, int x, int y) const {
  const Colour pixel = over_white(picture.at(x, y));
  const Colour paper = patches_.at(x / side_, y / side_);
  if (paper == white_paper) return pixel;
  const auto channel = [](int value, int full) {
    return static_cast<std::uint8_t>(std::min(255 * value / full, 255));
  };
  return {channel(pixel.r, paper.r), channel(pixel.g, paper.g), channel(pixel.b, paper.b)};
}

}  // namespace alluvium::sand
