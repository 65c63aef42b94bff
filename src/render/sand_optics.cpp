#include "render/sand_optics.hpp"

#include <cmath>

namespace alluvium::render {
namespace {

Colour optics_of(const sand::Material& material) {
  using enum sand::Kind;
  const auto byte = [](double share) {
    return static_cast<std::uint8_t>(std::lround(255 * share));
  };
  const double opacity = opacity_of(material);
  const auto flag = [&](bool holds) { return byte(holds ? 1 : 0); };
  return {byte(opacity), flag(material.kind == liquid), flag(material.kind == gas && opacity < 1),
          flag(material.kind == fire && opacity < 1)};
}

}  // namespace

double opacity_of(const sand::Material& material) {
  using enum sand::Kind;
  if (material.kind == empty) return 0;
  if (material.opacity) return *material.opacity;
  if (material.kind == liquid) return material.glow > 0 ? 1 : 0.55;
  if (material.kind == gas) return 0.6;
  return material.kind == fire ? 0.9 : 1;
}

Picture optics_table(const sand::Materials& materials, const sand::Palette& palette) {
  constexpr Colour crisp{255, 0, 0, 0};
  Picture table(palette.table().width, palette.table().height);
  for (int id = 0; id < table.height; ++id) {
    const Colour own = id < materials.size() ? optics_of(materials[id]) : crisp;
    // The row of a tint is no material.
    for (int shade = 0; shade < table.width; ++shade)
      table.at(shade, id) = shade / sand::shade_count == 1 ? crisp : own;
  }
  return table;
}

}  // namespace alluvium::render
