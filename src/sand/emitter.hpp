#pragma once

#include <cstdint>
#include <limits>

#include "sand/materials.hpp"
#include "sand/rules.hpp"

namespace alluvium::sand {

/// In cells, from the top left. It may reach outside the world.
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  bool operator==(const Rect&) const = default;
};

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
