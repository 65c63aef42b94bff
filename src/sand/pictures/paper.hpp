#pragma once

#include <optional>

#include "core/picture.hpp"

namespace alluvium::sand {

inline constexpr Colour white_paper{255, 255, 255};

[[nodiscard]] inline bool is_transparent(Colour pixel) { return pixel.a < 128; }

/// How much a colour takes out of white, in the channel where it takes most.
[[nodiscard]] inline int strength_of(Colour colour) {
  return 255 - std::min({colour.r, colour.g, colour.b});
}

/// What is fainter than this is the paper's grain, its ruling, or a JPEG's noise.
[[nodiscard]] inline bool is_blank(Colour bleached) { return strength_of(bleached) < 64; }

/// The ground of a drawing: white, off-white, unevenly lit, or transparent, which counts as white.
class Paper {
 public:
  /// None for a photograph, or for a picture whose ground is black.
  [[nodiscard]] static std::optional<Paper> under(const Picture& picture);

  /// A pixel of that picture, opaque, and as it would be on white.
  [[nodiscard]] Colour bleached(const Picture& picture, int x, int y) const;
  /// Whether it is nothing but white there, as in a drawing that was never on real paper.
  [[nodiscard]] bool is_spotless() const { return brightest_ == white_paper; }

 private:
  explicit Paper(const Picture& picture);

  /// Says whether there is any paper.
  bool spread_from_brightest();
  [[nodiscard]] bool bears_a_drawing(const Picture& picture) const;

  int side_;         ///< Of a patch, in pixels.
  Picture patches_;  ///< The paper's colour in each.
  Colour brightest_{0, 0, 0};
};

}  // namespace alluvium::sand
