#pragma once

#include <cstdint>
#include <limits>

#include "sand/cells/rect.hpp"
#include "sand/cells/rules.hpp"
#include "sand/materials/materials.hpp"

namespace alluvium::sand {

/// Fills the empty cells of a rectangle, by chance, at the start of each tick.
struct Emitter {
  MaterialId material = empty_id;
  Rect rect;
  double rate = 1;  ///< Chance a tick for each empty cell.
  Velocity velocity;
  std::int64_t until =
      std::numeric_limits<std::int64_t>::max();  ///< Its last tick; the first is 1.
};

}  // namespace alluvium::sand
