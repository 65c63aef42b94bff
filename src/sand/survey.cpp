#include "sand/survey.hpp"

#include <utility>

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

Survey::Survey(const Grid& grid, const Kernels& kernels)
    : grid_(grid), kernels_(kernels), blocks_(grid.index(grid.strips, 0)) {}

void Survey::read(Block& block, Site cells) const {
  const Stillness found = kernels_.read_stillness(cells);
  block = {found.settled, found.gives, found.settled, 0, stamp_, found.only};
}

Lanes Survey::giving(int strip, int y, int dx) {
  const Lanes here = block(strip, y).gives;
  if (dx == 0) return here;
  const Lanes outside = grid_.open ? ~Lanes{0} : 0;
  const Lanes next =
      strip + dx >= 0 && strip + dx < grid_.strips ? block(strip + dx, y).gives : outside;
  return dx < 0 ? (here << 1) | (next >> 63) : (here >> 1) | (next << 63);
}

Lanes Survey::settled_as(MaterialId material, int strip, int y) {
  const Block& found = block(strip, y);
  if (found.only != empty_id || found.settled == 0)
    return found.only == material ? found.settled : 0;
  return found.settled & kernels_.find_material(grid_.block(strip, y), material);
}

void Survey::reach(int strip, int y, Lanes lanes) {
  Block& next = block(strip, y);
  lanes &= next.unclaimed;
  if (lanes == 0) return;
  if (next.reached == 0) queue_.push_back({strip, y});
  next.reached |= lanes;
}

void Survey::flood(int strip, int y, int lane, Pool& pool) {
  pool.material = grid_.block(strip, y).right(lane).material();
  pool.pieces.clear();
  queue_.clear();
  reach(strip, y, bit(lane));
  // NOLINTNEXTLINE(modernize-loop-convert): the queue grows meanwhile.
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    Piece piece = queue_[next];
    Block& here = block(piece.strip, piece.y);
    const Lanes room = here.unclaimed & settled_as(pool.material, piece.strip, piece.y);
    piece.lanes = runs_holding(std::exchange(here.reached, 0) & room, room);
    if (piece.lanes == 0) continue;
    here.unclaimed &= ~piece.lanes;
    pool.pieces.push_back(piece);

    reach(piece.strip, piece.y - 1, piece.lanes);
    reach(piece.strip, piece.y + 1, piece.lanes);
    if ((piece.lanes & bit(0)) != 0 && piece.strip > 0) reach(piece.strip - 1, piece.y, bit(63));
    if ((piece.lanes & bit(63)) != 0 && piece.strip + 1 < grid_.strips)
      reach(piece.strip + 1, piece.y, bit(0));
  }
}

}  // namespace alluvium::sand
