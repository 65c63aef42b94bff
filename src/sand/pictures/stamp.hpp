#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sand/cells/rect.hpp"
#include "sand/materials/tint.hpp"

namespace alluvium::sand {

/// Unless it is told otherwise, a picture is made of the first so many materials, and of the later
/// ones only where it has exactly their colours. New materials then change no picture's world.
inline constexpr int usual_picture_materials = 17;

/// What one pixel of a picture becomes.
struct Grain {
  MaterialId material = empty_id;
  Tint tint;

  bool operator==(const Grain&) const = default;
};

/// Materials laid out as in a picture, and stretched over a rectangle.
struct Stamp {
  std::shared_ptr<const Raster<Grain>> cells;
  Rect rect;
};

/// How a picture becomes cells. What is mostly transparent is always empty. So is the paper of a
/// drawing, whose ink is wall, unless its colours are kept or dithered.
struct PictureStyle {
  /// All of it is this material, in the picture's own colours. It must live for ever.
  std::optional<MaterialId> keep_colours;
  /// Otherwise each pixel is the one of these that looks most like it; none means all.
  std::vector<MaterialId> materials;
  /// Mixes materials, or tints, so that their mean is the picture's colour.
  bool dither = false;

  bool operator==(const PictureStyle&) const = default;
};

[[nodiscard]] inline bool can_keep_colours(const Material& material) {
  return material.kind != Kind::empty && material.takes_tint();
}

/// Whether each pixel is clear, or has exactly the colour of a material.
[[nodiscard]] bool is_drawn_in(const Picture& picture, const Materials& materials);

/// Whether it is marks on paper or on nothing, and not a photograph or a picture of a world.
[[nodiscard]] bool is_drawing(const Picture& picture, const Materials& materials);

/// As large as fits in a world without distortion, and centred.
[[nodiscard]] Rect fitted_rect(const Picture& picture, int world_width, int world_height);

/// A picture that has more pixels than the rectangle has cells is averaged, unless it is a drawing
/// or is in the materials' own colours: blending those would mean nothing.
[[nodiscard]] Stamp stamp_of(const Picture& picture, Rect rect, const Materials& materials,
                             const PictureStyle& style = {});

}  // namespace alluvium::sand
