#pragma once

#include <cstdint>
#include <unordered_map>

#include "core/picture.hpp"
#include "sand/materials/materials.hpp"
#include "sand/materials/tint.hpp"

namespace alluvium::sand {

/// Through `heat`, a look's shade is the degrees above the ambient, modulo 256. Through
/// `pressure` it is the `pressure_level`, likewise.
enum class Lens : std::uint8_t { colour, heat, pressure };

/// Levels are even up to a tenth of an atmosphere, and from there each so many are a factor of ten.
inline constexpr int levels_a_decade = 50;
inline constexpr int lowest_pressure_level = -2 * levels_a_decade;  ///< A vacuum.
inline constexpr int highest_pressure_level = 3 * levels_a_decade;  ///< Ten atmospheres, or more.

/// Of a pressure in atmospheres over that of the open air.
[[nodiscard]] int pressure_level(double pressure);

/// Percent.
inline constexpr int wet_darkening = 34;

/// All that drawing needs to know about a cell: where its colour stands in the palette. A tint has
/// one of the second 16 shades, and its `life` in place of a material. A cell that is charged or
/// wet has one of the third 16.
struct Look {
  static constexpr int first_altered = 2 * shade_count;

  MaterialId material = empty_id;
  std::uint8_t shade = 0;

  [[nodiscard]] static Look of(Tint tint) {
    return {tint.life, static_cast<std::uint8_t>(shade_count + tint.shade)};
  }

  bool operator==(const Look&) const = default;
};

/// The colours of the materials, for the GPU and for pictures made on the CPU alike.
class Palette {
 public:
  explicit Palette(const Materials& materials);

  [[nodiscard]] Colour colour(Look look) const {
    Colour colour = table_.at(look.shade, look.material);
    colour.a = 255;
    return colour;
  }

  /// A column for each shade and a row for each material. Alpha holds the glow.
  [[nodiscard]] const Picture& table() const { return table_; }

  /// The material that has this for its own colour, or is drawn in it.
  [[nodiscard]] std::optional<MaterialId> material_of(Colour pixel) const;

 private:
  Picture table_;
  std::unordered_map<std::uint32_t, MaterialId> exact_;
};

}  // namespace alluvium::sand
