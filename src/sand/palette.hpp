#pragma once

#include <cstdint>
#include <unordered_map>

#include "core/picture.hpp"
#include "sand/cell_code.hpp"
#include "sand/materials.hpp"

namespace alluvium::sand {

/// Through `heat`, a look's shade is the degrees above the ambient, modulo 256.
enum class Lens : std::uint8_t { colour, heat };

/// All that drawing needs to know about a cell: where its colour stands in the palette.
struct Look {
  MaterialId material = empty_id;
  std::uint8_t shade = 0;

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

  /// The material that a pixel stands for. A mostly transparent one is empty. A material's own
  /// colour, or one that it is drawn in, gives that material, and any other colour the nearest.
  [[nodiscard]] MaterialId material_of(Colour pixel) const;

 private:
  Picture table_;
  std::vector<Colour> own_colours_;
  std::unordered_map<std::uint32_t, MaterialId> exact_;
};

}  // namespace alluvium::sand
