#pragma once

#include <vector>

#include "sand/flow/pool_map.hpp"

// The narrow openings in solids, and the weirs, at which a pool leaves as a jet. No air gets in, so
// pressure alone decides what comes out: that is what keeps a siphon full.

namespace alluvium::sand {

/// Cells across. Out of a wider hole in a floor, liquid simply falls.
inline constexpr int widest_mouth = 16;

struct Mouth {
  int x = 0;
  int y = 0;
  int dx = 0;  ///< The way out; none for a cell that could only slide past its neighbours.
  int dy = 0;
  int top = 0;  ///< It is a mouth only while the pool stands at this row or higher.
};

/// Appends the mouths among some settled cells. A mouth is always a cell that would move if it were
/// not held, or that lies beside one that is moving, so it is never asleep.
void find_mouths(const Grid& grid, PoolMap& pools, const Piece& piece, std::vector<Mouth>& mouths);

/// Those of some settled cells at which their pool has a jet to play on every tick: at a mouth or
/// a nozzle.
[[nodiscard]] Lanes jetting(const Grid& grid, PoolMap& pools, const Piece& piece);

/// Whether a cell of a surface lies at the open top of a narrow pipe.
[[nodiscard]] bool is_nozzle(const Grid& grid, int x, int y);

/// How far from the middle of its nozzle such a cell is: from -8 at the left wall to 8 at the
/// right.
[[nodiscard]] int fan_at(const Grid& grid, int x, int y);

}  // namespace alluvium::sand
