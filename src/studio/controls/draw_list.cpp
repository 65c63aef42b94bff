#include "studio/controls/draw_list.hpp"

#include <array>

namespace alluvium::studio {

void DrawList::outline(std::span<const Pixel> corners, Colour colour, double thickness) {
  for (const auto& [ink, spread] : {std::pair(Colour{0, 0, 0, 110}, thickness), {colour, 0.0}}) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Pixel a = corners[i];
      const Pixel b = corners[(i + 1) % corners.size()];
      boxes.push_back(
          {{std::min(a.x, b.x) - spread, std::min(a.y, b.y) - spread},
           {std::max(a.x, b.x) + thickness + spread, std::max(a.y, b.y) + thickness + spread},
           ink});
    }
  }
}

void DrawList::frame(Pixel from, Pixel to, Colour colour, double thickness) {
  outline(std::to_array<Pixel>({from, {to.x, from.y}, to, {from.x, to.y}}), colour, thickness);
}

}  // namespace alluvium::studio
