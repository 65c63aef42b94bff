// Smoothing, scanning and JPEG all leave pixels that are a blend of what lies to either side. Their
// own colours mean nothing: between blue and white lie those of ice and steam. So each pixel that
// is a blend of two opposite neighbours takes the colour of the nearer, and only then a material.

#include "sand/pictures/drawing.hpp"

#include <bitset>

#include "core/oklab.hpp"
#include "core/resample.hpp"

namespace alluvium::sand {
namespace {

constexpr int widest_blur = 3;
constexpr int jpeg_block = 8;
constexpr std::array<std::array<int, 2>, 4> edge_axes{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};
/// In Oklab's 4096ths. What is greyer or darker is ink: pencil, sepia and navy too.
constexpr int least_chroma = 164;
constexpr int least_lightness = 1475;

/// (a − origin) · (b − origin).
int dot_from(Colour origin, Colour a, Colour b) {
  return ((a.r - origin.r) * (b.r - origin.r)) + ((a.g - origin.g) * (b.g - origin.g)) +
         ((a.b - origin.b) * (b.b - origin.b));
}

/// A pixel, and where it is.
template <class Pixel>
struct Blot {
  Pixel value{};
  int x = 0;
  int y = 0;
};

/// Calls `visit` with each pair of opposite neighbours, from the nearest out to `reach`.
template <class Pixel, class Visit>
void for_each_pair(const Raster<Pixel>& raster, int x, int y, int reach, const Visit& visit) {
  const auto spot = [&](int dx, int dy) {
    const int column = std::clamp(x + dx, 0, raster.width - 1);
    const int row = std::clamp(y + dy, 0, raster.height - 1);
    return Blot<Pixel>{raster.at(column, row), column, row};
  };
  for (int out = 1; out <= reach; ++out) {
    for (const auto& [dx, dy] : edge_axes)
      visit(spot(-out * dx, -out * dy), spot(out * dx, out * dy));
  }
}

/// Whether all the pixels within `reach` along either axis are the same as this one.
template <class Pixel>
bool is_amid_its_like(const Raster<Pixel>& raster, int x, int y, int reach) {
  if (std::min({x, y, raster.width - 1 - x, raster.height - 1 - y}) < reach) return false;
  for (int row = y - reach; row <= y + reach; ++row) {
    if (std::ranges::count(raster.row(row).subspan(x - reach, (2 * reach) + 1), raster.at(x, y)) <=
        2 * reach)
      return false;
  }
  return true;
}

/// Finds the two most different colours that a pixel lies between.
class Blend {
 public:
  Blend(Blot<Colour> pixel, bool crest) : pixel_(pixel.value), side_(pixel), crest_(crest) {}

  void consider(Blot<Colour> one, Blot<Colour> other) {
    if (strength_of(one.value) > strength_of(other.value)) std::swap(one, other);
    const Colour weak = one.value;
    const Colour strong = other.value;
    const std::int64_t contrast = dot_from(weak, strong, strong);
    const std::int64_t along = dot_from(weak, pixel_, strong);
    if (contrast <= contrast_ || along < 0 || along > contrast) return;
    // It may lie off the line between them by a sixth of that line's length.
    if (36 * ((dot_from(weak, pixel_, pixel_) * contrast) - (along * along)) > contrast * contrast)
      return;
    contrast_ = contrast;
    // A little under half, so that a line that falls between two pixels keeps one.
    side_ = crest_ || 100 * along >= 45 * contrast ? other : one;
  }

  [[nodiscard]] Blot<Colour> nearer_side() const { return side_; }

 private:
  Colour pixel_;
  Blot<Colour> side_;
  bool crest_;
  std::int64_t contrast_ = 0;
};

class Tracer {
 public:
  Tracer(const Picture& picture, const Paper& paper, const Inks& inks)
      : picture_(picture), inks_(inks), bleached_(picture.width, picture.height) {
    std::array<std::int64_t, max_materials> pixels_of{};  // Those of no material count as empty.
    for (int y = 0; y < picture.height; ++y) {
      for (int x = 0; x < picture.width; ++x) {
        bleached_.at(x, y) = paper.bleached(picture, x, y);
        const Colour pixel = picture.at(x, y);
        if (!paper.is_spotless() || is_transparent(pixel) || pixel == white_paper ||
            pixel == Colour())
          continue;
        const MaterialId id = inks.exact(pixel).value_or(empty_id);
        ++pixels_of[id];
        if (id != empty_id && !meant_[id])
          meant_[id] = is_amid_its_like(picture, x, y, jpeg_block / 2);
      }
    }
    std::int64_t scattered = 0;
    for (int id = 1; id < max_materials; ++id) scattered += meant_[id] ? 0 : pixels_of[id];
    if (scattered > pixels_of[empty_id]) meant_.set();
  }

  /// Noise can hit a material's colour too. That counts only if some area is filled with it, or if
  /// most of the detail is in materials' colours.
  [[nodiscard]] const std::bitset<max_materials>& meant() const { return meant_; }

  MaterialId material_at(int x, int y) {
    const Colour pixel = picture_.at(x, y);
    if (const auto id = is_transparent(pixel) ? std::nullopt : meant_by(pixel)) return *id;
    if (is_blank(bleached_.at(x, y))) return empty_id;
    if (is_transparent(pixel) && !is_crest(x, y)) return empty_id;
    // The side that it takes may be the edge of something else.
    const Blot<Colour> taken = unblended(x, y);
    const bool settled = taken.value == bleached_.at(x, y) || is_blank(taken.value);
    Colour colour = settled ? taken.value : unblended(taken.x, taken.y).value;
    if (is_blank(colour)) colour = taken.value;
    if (colour != last_colour_) last_material_ = material_of(colour);
    last_colour_ = colour;
    return last_material_;
  }

 private:
  [[nodiscard]] std::optional<MaterialId> meant_by(Colour colour) const {
    const auto id = meant_.none() || colour == white_paper ? std::nullopt : inks_.exact(colour);
    return id && *id != empty_id && meant_[*id] ? id : std::nullopt;
  }

  /// Whether it is the middle of a thin line, however faint.
  [[nodiscard]] bool is_crest(int x, int y) const {
    const int own = strength_of(bleached_.at(x, y));
    bool crest = false;
    for_each_pair(bleached_, x, y, 2, [&](Blot<Colour> a, Blot<Colour> b) {
      crest |= 2 * std::max(strength_of(a.value), strength_of(b.value)) < own;
    });
    return crest;
  }

  [[nodiscard]] Blot<Colour> unblended(int x, int y) const {
    const bool crest = is_crest(x, y);
    Blend blend({bleached_.at(x, y), x, y}, crest);
    for_each_pair(bleached_, x, y, widest_blur, [&](Blot<Colour> a, Blot<Colour> b) {
      blend.consider(a, b);
      if (!crest) return;
      for (const Blot<Colour> further_along : {a, b}) blend.consider({white_paper}, further_along);
    });
    return blend.nearer_side();
  }

  [[nodiscard]] MaterialId material_of(Colour colour) const {
    if (const auto id = meant_by(colour)) return *id;
    if (is_blank(colour)) return empty_id;
    return is_coloured(colour) ? inks_.nearest(colour) : inks_.black;
  }

  const Picture& picture_;
  const Inks& inks_;
  Picture bleached_;
  std::bitset<max_materials> meant_;
  Colour last_colour_ = white_paper;
  MaterialId last_material_ = empty_id;
};

/// A JPEG can push the rim of a brown shape to red, which would set it alight. So a material that
/// is rare, and nowhere three pixels wide, gives way to any other that it lies beside.
void absorb_strays(Raster<MaterialId>& drawing, std::bitset<max_materials> sound) {
  std::array<std::int64_t, max_materials> pixels_of{};
  for (int y = 0; y < drawing.height; ++y) {
    for (int x = 0; x < drawing.width; ++x) {
      const MaterialId id = drawing.at(x, y);
      ++pixels_of[id];
      if (!sound[id]) sound[id] = is_amid_its_like(drawing, x, y, 1);
    }
  }
  const std::int64_t marks = std::ssize(drawing.pixels) - pixels_of[empty_id];
  for (int id = 0; id < max_materials; ++id) sound[id] = sound[id] || 50 * pixels_of[id] > marks;
  sound.set(empty_id);
  const Raster<MaterialId> before = drawing;
  for (int y = 0; y < drawing.height; ++y) {
    for (int x = 0; x < drawing.width; ++x) {
      if (sound[before.at(x, y)]) continue;
      for_each_pair(before, x, y, widest_blur, [&](Blot<MaterialId> a, Blot<MaterialId> b) {
        for (const MaterialId other : {a.value, b.value}) {
          if (!sound[drawing.at(x, y)] && sound[other] && other != empty_id)
            drawing.at(x, y) = other;
        }
      });
    }
  }
}

}  // namespace

bool is_coloured(Colour colour) {
  const Oklab look = Oklab::of(colour);
  return !is_blank(colour) && look.lightness >= least_lightness &&
         look.squared_distance({look.lightness, 0, 0}) >= least_chroma * least_chroma;
}

Raster<MaterialId> trace_drawing(const Picture& picture, const Paper& paper, const Inks& inks) {
  Tracer tracer(picture, paper, inks);
  Raster<MaterialId> drawing(picture.width, picture.height);
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) drawing.at(x, y) = tracer.material_at(x, y);
  }
  absorb_strays(drawing, std::bitset(tracer.meant()).set(inks.black));
  // On nothing, what does not show against white is a drawing in white ink.
  if (std::ranges::count(drawing.pixels, empty_id) == std::ssize(drawing.pixels) &&
      std::ranges::any_of(picture.pixels, is_transparent)) {
    std::ranges::transform(picture.pixels, drawing.pixels.begin(), [&](Colour pixel) {
      return is_transparent(pixel) ? empty_id : inks.black;
    });
  }
  return drawing;
}

// Each cell is the pixel at its centre. Whatever moves goes from one centre to the next, so where a
// solid lies on that way and in neither cell, the nearer cell takes it.
Raster<MaterialId> shrunk(const Raster<MaterialId>& drawing, int width, int height,
                          const Materials& materials) {
  const auto centre_of = [&](int x, int y) {
    return std::pair(pixel_under(x, drawing.width, width), pixel_under(y, drawing.height, height));
  };
  const auto is_solid = [&](MaterialId id) { return materials[id].kind == Kind::solid; };
  Raster<MaterialId> cells(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x)
      cells.at(x, y) = drawing.at(centre_of(x, y).first, centre_of(x, y).second);
  }
  for (const auto& [dx, dy] : std::span(edge_axes).first(2)) {
    for (int y = 0; y + dy < height; ++y) {
      for (int x = 0; x + dx < width; ++x) {
        MaterialId& here = cells.at(x, y);
        MaterialId& next = cells.at(x + dx, y + dy);
        const auto [from_x, from_y] = centre_of(x, y);
        const auto [to_x, to_y] = centre_of(x + dx, y + dy);
        const int length = to_x - from_x + to_y - from_y;
        for (int step = 1; step < length && !is_solid(here) && !is_solid(next); ++step) {
          const MaterialId between = drawing.at(from_x + (step * dx), from_y + (step * dy));
          if (is_solid(between)) (2 * step < length ? here : next) = between;
        }
      }
    }
  }
  return cells;
}

}  // namespace alluvium::sand
