#pragma once

#include <cstddef>
#include <limits>
#include <vector>

#include "sand/world/world.hpp"

namespace alluvium::sand {

/// The cells of one material that are joined to (x, y) edge to edge, as runs along rows: nothing if
/// that is outside the world. It stops at `max_runs`, having found the nearest first.
[[nodiscard]] std::vector<Rect> flood(
    const World& world, int x, int y,
    std::size_t max_runs = std::numeric_limits<std::size_t>::max());

}  // namespace alluvium::sand
