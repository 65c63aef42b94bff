#include "sand/flow/mouths.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <optional>

#include "sand/motion/walk.hpp"

namespace alluvium::sand {
namespace {

/// Liquid that clings to the end of a pipe, this many cells deep, still counts as its mouth.
constexpr int lip = 3;
/// Over a weir, any more than this leaves downward. Were it level, what falls from above would jam
/// on it.
constexpr int plunging_height = 8;
constexpr int least_cliff = 5;

bool solid_at(const Grid& grid, int x, int y) { return matter::is_solid(grid.matter_at(x, y)); }

/// An opening is clear of all else: froth among grains of rock is not plumbing.
bool is_clear(const Grid& grid, int x, int y, MaterialId liquid) {
  const MaterialId there = grid.material_at(x, y);
  return there == liquid || there == empty_id;
}

/// The cells from one to a wall on either side of it.
struct Bore {
  int left = 0;
  int right = 0;
};

std::optional<Bore> bore_at(const Grid& grid, int x, int y, MaterialId liquid) {
  const auto is_open = [&](int at) { return is_clear(grid, at, y, liquid); };
  Bore bore;
  while (bore.left < widest_mouth && is_open(x - bore.left - 1)) ++bore.left;
  if (!solid_at(grid, x - bore.left - 1, y)) return std::nullopt;
  while (bore.left + bore.right < widest_mouth && is_open(x + bore.right + 1)) ++bore.right;
  const int width = bore.left + 1 + bore.right;
  // A world that is itself so narrow is no pipe.
  if (width > widest_mouth || width == grid.width || !solid_at(grid, x + bore.right + 1, y))
    return std::nullopt;
  return bore;
}

std::optional<Bore> bore_within_lip(const Grid& grid, int x, int y, int dy) {
  for (int row = 0; row <= lip && grid.contains(x, y + (row * dy)); ++row) {
    if (solid_at(grid, x, y + (row * dy))) break;
    if (const auto bore = bore_at(grid, x, y + (row * dy), grid.material_at(x, y))) return bore;
  }
  return std::nullopt;
}

/// How far up or down the nearest solid is, in a cell's column or in the one `dx` beside it.
int distance_to_solid(const Grid& grid, int x, int y, int dx, int dy) {
  int distance = 1;
  while (distance <= widest_mouth && y + (dy * distance) >= 0 &&
         y + (dy * distance) <= grid.height) {
    if (solid_at(grid, x, y + (dy * distance)) || solid_at(grid, x + dx, y + (dy * distance)))
      return distance;
    if (!is_clear(grid, x + dx, y + (dy * distance), grid.material_at(x, y))) break;
    ++distance;
  }
  return widest_mouth + 1;
}

bool leaks_aside(const Grid& grid, int x, int y, int way) {
  if (grid.matter_at(x + way, y) == 0) return distance_to_drop(grid, x, y, way) > 0;
  return gives_way(grid, x + way, y);
}

bool leaks_diagonally(const Grid& grid, int x, int y, int way) {
  const MaterialId own = grid.material_at(x, y);
  return gives_way(grid, x + way, y + 1) &&
         (grid.material_at(x, y + 1) == own || grid.material_at(x + way, y) == own);
}

/// The cells that have liquid all the way up to a solid over them, or diagonally so.
Lanes roofed(PoolMap& pools, Piece piece) {
  Lanes found = 0;
  for (int y = piece.y; piece.lanes != 0 && y > std::max(piece.y - widest_mouth, -1); --y) {
    const Vicinity near = pools.vicinity(piece.strip, y);
    const Lanes roof = near(-1, -1).solid() | near(0, -1).solid() | near(1, -1).solid();
    found |= piece.lanes & roof;
    piece.lanes &= near(0, -1).liquid & ~roof;
  }
  return found;
}

/// The first half of the test for a mouth, which rules out nearly every cell of a froth.
Lanes at_opening(PoolMap& pools, const Vicinity& near, Piece piece) {
  piece.lanes &= near.leaking() & near(-1, 0).clear() & near(1, 0).clear() & near(0, -1).clear() &
                 near(0, 1).clear() & ~near(0, -1).empty() & near(-1, -1).clear() &
                 near(1, -1).clear() & near(-1, 1).clear() & near(1, 1).clear();
  const Lanes downward = piece.lanes & (near(0, 1).gives | ~(near(-1, 0).gives | near(1, 0).gives));
  piece.lanes &= ~downward & ~(near(-1, 0).empty() & near(1, 0).empty());
  return downward | roofed(pools, piece);
}

std::optional<Mouth> mouth_at(const Grid& grid, int x, int y) {
  const MaterialId liquid = grid.material_at(x, y);
  for (const auto& [dx, dy] : direct_neighbours) {
    if (!is_clear(grid, x + dx, y + dy, liquid) && !solid_at(grid, x + dx, y + dy))
      return std::nullopt;
  }
  Mouth mouth{x, y, 0, gives_way(grid, x, y + 1) ? 1 : 0, y - 2};
  const bool left = leaks_aside(grid, x, y, -1);
  const bool right = leaks_aside(grid, x, y, 1);
  if (mouth.dy == 0 && !left && !right && !leaks_diagonally(grid, x, y, -1) &&
      !leaks_diagonally(grid, x, y, 1))
    return std::nullopt;
  if (mouth.dy == 0 && (left || right)) mouth.dx = right && (!left || (x + y) % 2 == 0) ? 1 : -1;

  if (mouth.dx == 0 && bore_within_lip(grid, x, y, -1)) return mouth;
  if (mouth.dy != 0) return std::nullopt;
  const int roof = distance_to_solid(grid, x, y, mouth.dx, -1);
  if (roof > widest_mouth || roof + distance_to_solid(grid, x, y, mouth.dx, 1) - 1 > widest_mouth)
    return std::nullopt;
  mouth.top = std::min(mouth.top, y - roof);
  return mouth;
}

/// Whether the foot of a free face is on a solid's edge; or is a cliff's, close over a solid. A
/// drain would eat away any bank that tried to advance there.
bool is_sill(const Grid& grid, int x, int y, int way) {
  if (solid_at(grid, x, y + 1) && gives_way(grid, x + way, y + 1)) return true;
  for (int row = y - 2; row > y - least_cliff; --row) {
    if (row < 0 || !is_settled(grid, x, row) || !gives_way(grid, x + way, row)) return false;
  }
  for (int row = y; row < y + chunk_size; ++row) {
    for (const int out : {2, 8}) {
      if (grid.contains(x + (out * way), row) && solid_at(grid, x + (out * way), row)) return true;
    }
  }
  return false;
}

/// The cells at such a sill, under a free face, with a broad pool behind. What heaps up on a nozzle
/// is not that, or it would choke the fountain.
Lanes on_weir(const Grid& grid, PoolMap& pools, const Vicinity& near, Piece piece, int way) {
  for (const int dy : {0, -1}) {
    piece.lanes &= near(-way, dy).settled() & near(0, dy).settled() & near(way, dy).gives &
                   near(way, dy).clear();
  }
  piece.lanes &= ~(near(0, 1).settled() & near(way, 1).gives);
  for (const int lane : SetBits(piece.lanes)) {
    const int x = (piece.strip * strip_width) + lane;
    if (!is_sill(grid, x, piece.y, way) ||
        pools.distance_to_flank(x, piece.y, -way) <= 2 * widest_mouth)
      piece.lanes ^= bit(lane);
  }
  return piece.lanes;
}

/// The upright face over such a cell is a mouth too, though it has no roof.
void add_weir(const Grid& grid, int x, int foot, int way, std::vector<Mouth>& mouths) {
  const MaterialId liquid = grid.material_at(x, foot);
  int top = foot;
  while (grid.material_at(x, top - 1) == liquid && is_settled(grid, x, top - 1) &&
         is_settled(grid, x - way, top - 1) && gives_way(grid, x + way, top - 1))
    --top;
  const int dy = foot - top > plunging_height ? 1 : 0;
  for (int y = top; y <= foot; ++y) mouths.push_back({x, y, way, dy, y - 2});
}

/// The cells at a nozzle's rim, under a jet that is playing.
Lanes spouting(const Grid& grid, const Vicinity& near, const Piece& piece) {
  const Lanes walled =
      (near(-1, 0).solid() & near(-1, 1).solid()) | (near(1, 0).solid() & near(1, 1).solid());
  Lanes lanes = 0;
  for (const int lane : SetBits(piece.lanes & walled & near(0, -1).gives & near(0, 1).settled())) {
    const int x = (piece.strip * strip_width) + lane;
    const int top = std::max(piece.y - max_speed, 0);
    int row = piece.y - 1;
    while (row >= top && !grid.site(x, row).thrown_up()) --row;
    if (row >= top && is_nozzle(grid, x, piece.y)) lanes |= bit(lane);
  }
  return lanes;
}

}  // namespace

HWY_FLATTEN void find_mouths(const Grid& grid, PoolMap& pools, const Piece& piece,
                             std::vector<Mouth>& mouths) {
  const Vicinity near = pools.vicinity(piece.strip, piece.y);
  const int left = piece.strip * strip_width;
  Piece open = piece;
  for (const int lane : SetBits(at_opening(pools, near, piece))) {
    if (const auto mouth = mouth_at(grid, left + lane, piece.y)) {
      mouths.push_back(*mouth);
      open.lanes ^= bit(lane);
    }
  }
  for (const int way : {-1, 1}) {
    for (const int lane : SetBits(on_weir(grid, pools, near, open, way)))
      add_weir(grid, left + lane, piece.y, way, mouths);
  }
}

HWY_FLATTEN Lanes jetting(const Grid& grid, PoolMap& pools, const Piece& piece) {
  const Vicinity near = pools.vicinity(piece.strip, piece.y);
  if (!near.is_airy()) return 0;
  Lanes lanes = on_weir(grid, pools, near, piece, -1) | on_weir(grid, pools, near, piece, 1) |
                spouting(grid, near, piece);
  for (const int lane : SetBits(at_opening(pools, near, piece))) {
    if (mouth_at(grid, (piece.strip * strip_width) + lane, piece.y)) lanes |= bit(lane);
  }
  return lanes;
}

bool is_nozzle(const Grid& grid, int x, int y) {
  return y > 0 && bore_within_lip(grid, x, y, 1) &&
         !bore_at(grid, x, y - 1, grid.material_at(x, y));
}

int fan_at(const Grid& grid, int x, int y) {
  const Bore bore = bore_within_lip(grid, x, y, 1).value_or(Bore{});
  return (bore.left - bore.right) * vx_scale / (bore.left + bore.right + 1);
}

}  // namespace alluvium::sand
