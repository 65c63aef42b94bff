#pragma once

#include "sand/cells/stillness.hpp"
#include "sand/field/lake.hpp"
#include "sand/tick/tick.hpp"

// Moving one cell from one opening of a still pool to another, with what lies on them.

namespace alluvium::sand {

[[nodiscard]] constexpr bool is_air(std::uint8_t code) { return code == 0 || matter::is_gas(code); }

[[nodiscard]] inline bool is_still(const Grid& grid, const Field& field, int x, int y) {
  return is_settled(grid, x, y) && !field.is_carried(x, y);
}

/// Whether a source is still as it was found.
[[nodiscard]] bool can_give(const Grid& grid, const Field& field, const Opening& source,
                            MaterialId material);
/// The same for a sink.
[[nodiscard]] bool can_take(const Grid& grid, const Field& field, const Opening& sink);
void shift_cell(const Tick& tick, const Opening& from, const Opening& to);

}  // namespace alluvium::sand
