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
  block = {found.settled, found.gives, found.settled,   0,
           stamp_,        found.only,  found.has_empty, Exposure::unknown};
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

Survey::Exposure Survey::find_exposure(int strip, int y) {
  const Block& here = block(strip, y);
  const Block& above = block(strip, y - 1);
  const Block& below = block(strip, y + 1);
  const auto is_empty_beside = [&](int x) {
    return grid_.body_at(x, y) == 0 || grid_.body_at(x, y + 1) == 0;
  };
  const bool airy = above.has_empty || here.has_empty || below.has_empty ||
                    is_empty_beside((strip * strip_width) - 1) ||
                    is_empty_beside((strip + 1) * strip_width);
  Lanes open = 0;
  if (airy) {
    open = above.gives | below.gives;
    for (const int dx : {-1, 1}) open |= giving(strip, y, dx) | giving(strip, y + 1, dx);
  }
  if ((airy || (above.gives | here.gives) == 0) &&
      (here.only == empty_id || above.only != here.only))
    open |= above.settled;
  return y == 0 || (here.settled & open) != 0 ? Exposure::some : Exposure::none;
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
