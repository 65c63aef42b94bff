#pragma once

#include <cstdint>
#include <limits>

#include "sand/cells/rect.hpp"
#include "sand/cells/rules.hpp"
#include "sand/materials/materials.hpp"

namespace alluvium::sand {

/// Names an emitter or an actor of one world, which gives each number out once. 0 is none.
using Handle = std::uint32_t;

/// Fills the empty cells of a rectangle, by chance, at the start of each tick.
struct Emitter {
  MaterialId material = empty_id;
  Rect rect;
  double rate = 1;  ///< Chance a tick for each empty cell.
  Velocity velocity;
  std::int64_t until =
      std::numeric_limits<std::int64_t>::max();  ///< Its last tick; the first is 1.
  Handle id = 0;                                 ///< The world gives it one.
};

}  // namespace alluvium::sand
