#pragma once

#include <cstdint>
#include <memory>

#include "sand/world/world.hpp"

namespace alluvium::sand {

enum class Axis : std::uint8_t { across, upright };

/// Cells that have been copied out of a world, with their speeds, ages and heat.
struct Clip {
  std::shared_ptr<const Materials> materials;
  Raster<PackedCell> cells;
  std::vector<Emitter> emitters;  ///< Those that lie wholly within it, from its top left.

  /// What lies outside the world is empty.
  Clip(const World& world, Rect rect);

  /// `across` swaps left and right.
  void flip(Axis axis);
  /// Its empty cells leave the world as it is, as do those of a material that the world lacks.
  void paste(World& world, int x, int y) const;
};

}  // namespace alluvium::sand
