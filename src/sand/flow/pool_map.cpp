#include "sand/flow/pool_map.hpp"

#include <hwy/base.h>

#include <algorithm>

namespace alluvium::sand {
namespace {

/// The unbroken runs of `room` that hold any of `seeds`.
Lanes runs_holding(Lanes seeds, Lanes room) {
  // A carry ripples up through a run; going down takes six doublings.
  Lanes found = ((room ^ (room + seeds)) & room) | seeds;
  for (int step = 1; step < strip_width; step *= 2) {
    found |= room & (found >> step);
    room &= room >> step;
  }
  return found;
}

}  // namespace

PoolMap::PoolMap(const Grid& grid, const Kernels& kernels)
    : grid_(grid),
      kernels_(kernels),
      blocks_(grid.index(grid.strips, 0)),
      tiles_(static_cast<std::size_t>(grid.strips) * (grid.bands + 2)) {
  outside_.fill({{.gives = grid.open ? ~Lanes{0} : 0, .plain = ~Lanes{0}}, 0, 0});
}

HWY_NOINLINE PoolMap::Tile PoolMap::read(int strip, int band) {
  const int first = std::max(band * chunk_size, -1);
  const int end = std::min((band + 1) * chunk_size, grid_.height + 1);
  const std::span results(&blocks_[grid_.index(strip, first)], end - first);
  return {stamp_, kernels_.map_blocks(grid_.block(strip, first), first >= 0, results) != 0};
}

HWY_FLATTEN void PoolMap::flood(int strip, int y, int lane, Pool& pool) {
  pool.material = grid_.block(strip, y).right(lane).material();
  pool.pieces.clear();
  pool.cells = 0;
  const auto reach = [&](int at, int row, Lanes lanes) {
    if ((lanes & inner_block(at, row).unclaimed) != 0) stack_.push_back({at, row, lanes});
  };
  stack_.push_back({strip, y, bit(lane)});
  while (!stack_.empty()) {
    Piece piece = stack_.back();
    stack_.pop_back();
    MappedBlock& here = blocks_[grid_.index(piece.strip, piece.y)];
    if ((piece.lanes & here.unclaimed) == 0) continue;
    const Lanes room =
        here.unclaimed & kernels_.find_material(grid_.block(piece.strip, piece.y), pool.material);
    piece.lanes = runs_holding(piece.lanes & room, room);
    if (piece.lanes == 0) continue;
    here.unclaimed &= ~piece.lanes;
    pool.pieces.push_back(piece);
    pool.cells += std::popcount(piece.lanes);

    if ((piece.lanes & bit(0)) != 0 && piece.strip > 0) reach(piece.strip - 1, piece.y, bit(63));
    if ((piece.lanes & bit(63)) != 0 && piece.strip + 1 < grid_.strips)
      reach(piece.strip + 1, piece.y, bit(0));
    reach(piece.strip, piece.y - 1, piece.lanes);
    reach(piece.strip, piece.y + 1, piece.lanes);
  }
}

}  // namespace alluvium::sand
