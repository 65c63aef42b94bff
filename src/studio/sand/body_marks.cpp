#include "studio/sand/body_marks.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace alluvium::studio {
namespace {

constexpr Colour mark_white{255, 255, 255};
constexpr Colour mark_gold{255, 204, 92};
constexpr Colour mark_shadow{0, 0, 0, 170};

Colour faded(Colour colour, double opacity) {
  colour.a = static_cast<std::uint8_t>(colour.a * opacity);
  return colour;
}

Pixel step_from(Pixel from, double angle, double length) {
  return {from.x + (length * std::cos(angle)), from.y + (length * std::sin(angle))};
}

/// Dark under light, so that marks show on anything.
struct Marker {
  void path(const std::vector<Pixel>& points) const {
    for (const auto& [ink, width] : inks()) list.paths.push_back({points, width, ink});
  }
  void ring(Pixel centre, double radius) const {
    for (const auto& [ink, width] : inks())
      list.rings.push_back({centre, radius * scale, width, ink});
  }
  /// A path with a head, which points at that angle.
  void arrow(const std::vector<Pixel>& points, double angle, double barb) const {
    const Pixel tip = points.back();
    path(points);
    path({step_from(tip, angle + 2.5, barb * scale), tip,
          step_from(tip, angle - 2.5, barb * scale)});
  }
  [[nodiscard]] std::array<std::pair<Colour, double>, 2> inks() const {
    return {{{faded(mark_shadow, opacity), 3.5 * scale}, {faded(colour, opacity), 1.5 * scale}}};
  }

  DrawList& list;
  Colour colour;
  double scale;
  double opacity = 1;
};

}  // namespace

void draw_pin(DrawList& list, const sand::Pin& pin, Pixel at, double scale, double opacity) {
  const Marker marker{list, pin.spin ? mark_gold : mark_white, scale, opacity};
  marker.ring(at, pin.spin ? 3 : 4);
  // A motor that does not turn is a brake.
  const double spin = pin.spin.value_or(0);
  if (spin == 0) return;
  const double quarter = std::copysign(std::numbers::pi / 2, spin);
  constexpr int pieces = 12;
  std::vector<Pixel> arc;
  for (int i = pieces; i >= 0; --i)
    arc.push_back(step_from(at, (-std::numbers::pi / 2) - (3 * quarter * i / pieces), 9 * scale));
  marker.arrow(arc, (-std::numbers::pi / 2) + (0.85 * quarter), 5.5);
}

void draw_tether(DrawList& list, Pixel held, Pixel hand, double scale) {
  const Marker marker{list, mark_white, scale};
  marker.path({held, hand});
  marker.ring(held, 2);
}

void draw_aim(DrawList& list, Pixel held, Pixel hand, double scale) {
  const Marker marker{list, mark_gold, scale};
  marker.arrow({held, hand}, std::atan2(hand.y - held.y, hand.x - held.x), 10);
  marker.ring(held, 2);
}

}  // namespace alluvium::studio
