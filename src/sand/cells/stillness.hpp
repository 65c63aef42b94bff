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

}  // namespace alluvium::sand
