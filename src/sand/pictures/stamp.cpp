#include "sand/pictures/stamp.hpp"

#include <numeric>

#include "core/checks.hpp"
#include "core/oklab.hpp"
#include "core/resample.hpp"
#include "sand/materials/palette.hpp"
#include "sand/pictures/drawing.hpp"

namespace alluvium::sand {
namespace {

std::vector<MaterialId> choice_of(const Materials& materials, const PictureStyle& style) {
  if (!style.materials.empty()) return style.materials;
  std::vector<MaterialId> ids(std::min(materials.size(), usual_picture_materials));
  std::iota(ids.begin(), ids.end(), empty_id);
  return ids;
}

/// Finds the grain for a colour, and the colour that it then shows.
class GrainChooser {
 public:
  GrainChooser(const Materials& materials, const PictureStyle& style)
      : palette_(materials), style_(style), ids_(choice_of(materials, style)) {
    for (const MaterialId id : ids_) {
      require(id < materials.size(), "there is no material with that id");
      // Some materials are drawn far from their own colour.
      looks_.push_back(Oklab::of(materials[id].colour));
      looks_.push_back(Oklab::of(colour_of({id})));
    }
  }

  /// The material that is drawn in just that colour.
  [[nodiscard]] std::optional<MaterialId> exact(Colour pixel) const {
    const auto id = style_.keep_colours ? std::nullopt : palette_.material_of(pixel);
    return id && (style_.materials.empty() || std::ranges::count(ids_, *id) > 0) ? id
                                                                                 : std::nullopt;
  }

  [[nodiscard]] Grain nearest(Colour pixel) const {
    if (style_.keep_colours) return {*style_.keep_colours, Tint::nearest(pixel)};
    const Oklab wanted = Oklab::of(pixel);
    const auto best = std::ranges::min_element(
        looks_, {}, [&](const Oklab& look) { return look.squared_distance(wanted); });
    return {ids_[(best - looks_.begin()) / 2]};
  }

  [[nodiscard]] Colour colour_of(Grain grain) const {
    return grain.tint.life != 0 ? grain.tint.colour()
                                : palette_.colour({grain.material, shade_count / 2});
  }

 private:
  Palette palette_;
  const PictureStyle& style_;
  std::vector<MaterialId> ids_;
  std::vector<Oklab> looks_;
};

/// Floyd and Steinberg's diffusion of the error, with a row's errors in sixteenths.
class Ditherer {
 public:
  explicit Ditherer(int width) : here_(width + 2), below_(width + 2) {}

  [[nodiscard]] Colour wanted(int x, Colour pixel) const {
    const auto channel = [&](int value, int i) {
      return static_cast<std::uint8_t>(std::clamp(value + (here_[x + 1][i] / 16), 0, 255));
    };
    return {channel(pixel.r, 0), channel(pixel.g, 1), channel(pixel.b, 2)};
  }

  void pass_on(int x, Colour wanted, Colour shown) {
    const std::array error{wanted.r - shown.r, wanted.g - shown.g, wanted.b - shown.b};
    for (int i = 0; i < 3; ++i) {
      here_[x + 2][i] += 7 * error[i];
      below_[x][i] += 3 * error[i];
      below_[x + 1][i] += 5 * error[i];
      below_[x + 2][i] += error[i];
    }
  }

  void next_row() {
    here_.swap(below_);
    std::ranges::fill(below_, std::array<int, 3>{});
  }

 private:
  std::vector<std::array<int, 3>> here_;
  std::vector<std::array<int, 3>> below_;
};

Raster<Grain> grains_of(const Picture& picture, const GrainChooser& chooser, bool dither) {
  Raster<Grain> cells(picture.width, picture.height);
  Ditherer ditherer(picture.width);
  for (int y = 0; y < picture.height; ++y, ditherer.next_row()) {
    for (int x = 0; x < picture.width; ++x) {
      const Colour pixel = picture.at(x, y);
      if (is_transparent(pixel)) continue;
      if (!dither && x > 0 && pixel == picture.at(x - 1, y)) {
        cells.at(x, y) = cells.at(x - 1, y);
      } else if (const auto id = chooser.exact(pixel)) {
        cells.at(x, y) = {*id};
      } else {
        const Colour wanted = ditherer.wanted(x, pixel);
        cells.at(x, y) = chooser.nearest(wanted);
        if (dither) ditherer.pass_on(x, wanted, chooser.colour_of(cells.at(x, y)));
      }
    }
  }
  return cells;
}

std::optional<Paper> paper_of(const Picture& picture, const Materials& materials) {
  std::optional<Paper> paper = Paper::under(picture);
  // A picture of a world is opaque, and its snow is no paper.
  if (paper && std::ranges::none_of(picture.pixels, is_transparent) &&
      is_drawn_in(picture, materials))
    paper.reset();
  return paper;
}

int squared_chroma(const Oklab& look) { return look.squared_distance({look.lightness, 0, 0}); }

bool is_pale(const Material& material) { return Oklab::of(material.colour).lightness > 3400; }

/// A pen's hue says more than how dark it is, and only a vivid one means something that burns.
MaterialId meant_by(Colour colour, std::span<const MaterialId> choices,
                    const Materials& materials) {
  constexpr int vivid_chroma = 570;  // In Oklab's 4096ths, as is the lightness above.
  const Oklab pen = Oklab::of(colour);
  return std::ranges::min(choices, {}, [&](MaterialId id) {
    const Oklab own = Oklab::of(materials[id].colour);
    const double gain = std::sqrt(1.0 * squared_chroma(pen) / std::max(squared_chroma(own), 1));
    const Oklab look{pen.lightness + ((own.lightness - pen.lightness) / 3),
                     static_cast<int>(gain * own.a), static_cast<int>(gain * own.b)};
    return std::pair(materials[id].heat && squared_chroma(pen) < vivid_chroma * vivid_chroma,
                     look.squared_distance(pen));
  });
}

Raster<Grain> grains_of_drawing(const Picture& picture, const Paper& paper, int width, int height,
                                const Materials& materials, const PictureStyle& style) {
  PictureStyle any{.materials = choice_of(materials, style)};
  std::erase(any.materials, empty_id);
  if (any.materials.empty()) return {width, height};
  // The faded rim of a blue shape is nearer to stone than to water, but is still blue. Nor is it
  // ice.
  std::vector<MaterialId> coloured = any.materials;
  std::erase_if(coloured, [&](MaterialId id) {
    return !is_coloured(materials[id].colour) ||
           (style.materials.empty() && is_pale(materials[id]));
  });
  if (coloured.empty()) coloured = any.materials;
  const GrainChooser exact(materials, style);
  const Inks inks{GrainChooser(materials, any).nearest(materials[wall_id].colour).material,
                  [&](Colour pixel) { return exact.exact(pixel); },
                  [&](Colour colour) { return meant_by(colour, coloured, materials); }};
  const Raster<MaterialId> ids =
      shrunk(trace_drawing(picture, paper, inks), width, height, materials);
  Raster<Grain> cells(width, height);
  std::ranges::transform(ids.pixels, cells.pixels.begin(), [](MaterialId id) { return Grain{id}; });
  return cells;
}

}  // namespace

bool is_drawing(const Picture& picture, const Materials& materials) {
  return paper_of(picture, materials).has_value();
}

bool is_drawn_in(const Picture& picture, const Materials& materials) {
  const Palette palette(materials);
  return std::ranges::all_of(picture.pixels, [&](Colour pixel) {
    return is_transparent(pixel) || palette.material_of(pixel);
  });
}

Rect fitted_rect(const Picture& picture, int world_width, int world_height) {
  const auto [width, height] = fit_within(picture.width, picture.height, world_width, world_height);
  return {(world_width - width) / 2, (world_height - height) / 2, width, height};
}

Stamp stamp_of(const Picture& picture, Rect rect, const Materials& materials,
               const PictureStyle& style) {
  if (const auto id = style.keep_colours) {
    require(*id < materials.size() && can_keep_colours(materials[*id]),
            "only a material that lives for ever can keep a picture's colours");
  }
  const GrainChooser chooser(materials, style);
  const auto stamp = [&](const Picture& pixels) {
    return Stamp{std::make_shared<const Raster<Grain>>(grains_of(pixels, chooser, style.dither)),
                 rect};
  };
  const int width = std::clamp(rect.width, 1, picture.width);
  const int height = std::clamp(rect.height, 1, picture.height);
  if (const auto paper =
          style.keep_colours || style.dither ? std::nullopt : paper_of(picture, materials)) {
    return {std::make_shared<const Raster<Grain>>(
                grains_of_drawing(picture, *paper, width, height, materials, style)),
            rect};
  }
  if (width == picture.width && height == picture.height) return stamp(picture);
  const Picture samples = sampled(picture, width, height);
  const bool exact = !style.keep_colours && is_drawn_in(samples, materials);
  return stamp(exact ? samples : averaged(picture, width, height));
}

}  // namespace alluvium::sand
