#pragma once

#include "sand/cells/grid.hpp"

namespace alluvium::sand {

/// Liquid that is neither falling nor thrown. Only that carries pressure.
[[nodiscard]] inline bool is_settled(const Grid& grid, int x, int y) {
  const std::uint8_t code = grid.matter_at(x, y);
  return matter::is_liquid(code) && (code & matter::tossed) == 0 &&
         (grid.site(x, y).state() & state::speed) == 0;
}

/// Empty, a gas, or liquid in flight: what holds nothing up.
[[nodiscard]] inline bool gives_way(const Grid& grid, int x, int y) {
  return (grid.matter_at(x, y) & matter::firm) == 0 && !is_settled(grid, x, y);
}

/// The same and more, for the 64 cells of a block.
struct Stillness {
  Lanes liquid;
  Lanes gives;
  Lanes plain;  ///< Empty or solid.

  [[nodiscard]] Lanes settled() const { return liquid & ~gives; }
  [[nodiscard]] Lanes giving() const { return gives; }
  [[nodiscard]] Lanes empty() const { return plain & gives; }
  [[nodiscard]] Lanes solid() const { return plain & ~gives; }
  /// Neither a gas nor a powder.
  [[nodiscard]] Lanes clear() const { return plain | liquid; }
};

struct MappedBlock : Stillness {
  Lanes covered;    ///< Settled, under a lighter liquid.
  Lanes unclaimed;  ///< Settled, and in no pool found so far.
};

}  // namespace alluvium::sand
