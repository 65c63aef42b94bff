#pragma once

#include <cstdint>
#include <memory>

#include "sand/world/world.hpp"

namespace alluvium::sand {

enum class Axis : std::uint8_t { across, upright };

/// Whether it is part of a body, or will be at the next tick.
[[nodiscard]] inline bool is_loose(const PackedCell& cell) {
  return (cell.flags >> PackedCell::body_shift) != 0;
}

/// Cells that have been copied out of a world, with their speeds, ages and heat. Those of a body
/// come loose again where they are pasted, and start at rest.
struct Clip {
  std::shared_ptr<const Materials> materials;
  Raster<PackedCell> cells;
  std::vector<Emitter> emitters;  ///< Those that lie wholly within it, from its top left.
  std::vector<Pin> pins;          ///< The same.

  /// What lies outside the world is empty.
  Clip(const World& world, Rect rect);

  /// `across` swaps left and right. Either way, motors then turn the other way.
  void flip(Axis axis);
  /// Empties the places that pasting would fill. It is no cut: fixed solids around them stay.
  void make_room(World& world, int x, int y) const;
  /// Its empty cells leave the world as it is, as do those of a material that the world lacks.
  /// Pins for which the world has no room are left out.
  void paste(World& world, int x, int y) const;
};

}  // namespace alluvium::sand
