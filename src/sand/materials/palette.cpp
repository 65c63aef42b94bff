#include "sand/materials/palette.hpp"

#include <algorithm>
#include <cmath>

namespace alluvium::sand {
namespace {

std::uint32_t key_of(Colour colour) { return (colour.r << 16) | (colour.g << 8) | colour.b; }

Colour shade_of(const Material& material, int shade) {
  constexpr int last = shade_count - 1;
  const auto channel = [&](std::uint8_t Colour::* part) {
    int value = material.colour.*part;
    if (!material.shades.empty()) {
      const int position = shade * (static_cast<int>(material.shades.size()) - 1);
      const int from = material.shades[position / last].*part;
      const int to = material.shades[(position + last - 1) / last].*part;
      value = from + ((to - from) * (position % last) / last);
    }
    value += value * material.variation * ((2 * shade) - last) / (100 * last);
    return static_cast<std::uint8_t>(std::clamp(value, 0, 255));
  };
  return {channel(&Colour::r), channel(&Colour::g), channel(&Colour::b),
          static_cast<std::uint8_t>(std::lround(material.glow * 255))};
}

/// Of a cell that is wet or, if it does not soak, charged.
Colour altered(const Material& material, Colour colour) {
  const auto blend = [&](Colour to, int percent, std::uint8_t glow) {
    const auto part = [&](int from, int end) {
      return static_cast<std::uint8_t>(from + ((end - from) * percent / 100));
    };
    return Colour{part(colour.r, to.r), part(colour.g, to.g), part(colour.b, to.b), glow};
  };
  if (material.soaks) return blend({10, 0, 0}, wet_darkening, colour.a);
  const auto glow = static_cast<std::uint8_t>(std::lround(material.charged_glow * 255));
  return blend(material.charged_colour.value_or(Colour{255, 240, 130}),
               material.charged_colour ? 80 : 55, std::max(glow, colour.a));
}

}  // namespace

int pressure_level(double pressure) {
  if (pressure == 0) return 0;
  const auto tenths = static_cast<float>(10 * std::abs(pressure));
  const float decades = tenths <= 1 ? tenths : 1 + (std::log2(tenths) / std::log2(10.0F));
  const int level = (static_cast<int>(2 * levels_a_decade * decades) + 1) / 2;
  return std::clamp(pressure < 0 ? -level : level, lowest_pressure_level, highest_pressure_level);
}

Palette::Palette(const Materials& materials) : table_(3 * shade_count, max_materials) {
  for (int life = 0; life < max_materials; ++life) {
    for (std::uint8_t shade = 0; shade < shade_count; ++shade) {
      Colour& colour = table_.at(shade_count + shade, life);
      colour = Tint{static_cast<std::uint8_t>(life), shade}.colour();
      colour.a = 0;
    }
  }
  for (int id = 0; id < materials.size(); ++id) exact_.emplace(key_of(materials[id].colour), id);
  // Where two materials would share a colour, one gives way by a step too small to see, so that a
  // picture of a world reads back as the same materials.
  const auto enter = [&](int column, int id, Colour colour) {
    const int step = colour.b < 128 ? 1 : -1;
    for (int tries = 0; tries < 8 && exact_.emplace(key_of(colour), id).first->second != id;
         ++tries)
      colour.b = static_cast<std::uint8_t>(colour.b + step);
    table_.at(column, id) = colour;
  };
  for (int id = 0; id < materials.size(); ++id) {
    for (int shade = 0; shade < shade_count; ++shade)
      enter(shade, id, shade_of(materials[id], shade));
  }
  for (int id = 0; id < materials.size(); ++id) {
    if (!materials[id].soaks && materials[id].electric == Electric::none) continue;
    for (int shade = 0; shade < shade_count; ++shade)
      enter(Look::first_altered + shade, id,
            altered(materials[id], shade_of(materials[id], shade)));
  }
}

std::optional<MaterialId> Palette::material_of(Colour pixel) const {
  const auto found = exact_.find(key_of(pixel));
  return found != exact_.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace alluvium::sand
