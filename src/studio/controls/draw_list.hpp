#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/picture.hpp"

namespace alluvium::studio {

/// In real pixels, from the top left of the window.
struct Pixel {
  double x = 0;
  double y = 0;
};

/// Round the world, where that does not fill the canvas.
inline constexpr Colour backdrop{15, 16, 21};

/// What goes over the world, in real pixels, in the order of its members. A front end only paints
/// it.
struct DrawList {
  struct Image {
    Pixel from;
    Pixel to;
    std::shared_ptr<const Picture> picture;
    double opacity = 1;
  };
  struct Box {
    Pixel from;
    Pixel to;
    Colour colour;
  };
  /// Straight lines from each point to the next.
  struct Path {
    std::vector<Pixel> points;
    double thickness = 1;
    Colour colour;
  };
  struct Ring {
    Pixel centre;
    double radius = 0;
    double thickness = 1;
    Colour colour;
  };
  /// Small text on a dark ground, by its top left corner.
  struct Tag {
    Pixel corner;
    std::string text;
  };

  /// Dark under light, so that it shows on anything. Its sides are level or upright.
  void outline(std::span<const Pixel> corners, Colour colour, double thickness);
  void frame(Pixel from, Pixel to, Colour colour, double thickness);

  std::optional<Image> image;
  std::vector<Box> boxes;
  std::vector<Path> paths;
  std::vector<Ring> rings;
  std::vector<Tag> tags;
};

}  // namespace alluvium::studio
