#pragma once

#include <span>
#include <vector>

#include "sand/cells/grid.hpp"

namespace alluvium::sand {

/// Some cells of one block.
struct Stretch {
  int strip = 0;
  int y = 0;
  Lanes lanes = 0;
};

/// The unbroken runs of `room` that hold any of `seeds`.
[[nodiscard]] constexpr Lanes runs_holding(Lanes seeds, Lanes room) {
  if (room == ~Lanes{0} && seeds != 0) return room;
  // A carry ripples up through a run; going down takes six doublings.
  Lanes found = ((room ^ (room + seeds)) & room) | seeds;
  for (int step = 1; step < strip_width; step *= 2) {
    found |= room & (found >> step);
    room &= room >> step;
  }
  return found;
}

/// Finds regions of cells that are joined by their edges, 64 cells at a time.
class Flood {
 public:
  explicit Flood(const Grid& grid) : grid_(grid), marks_(grid.index(grid.strips, 0)) {}

  /// Fills what `room(strip, y)` gives, from `seed` on and upward first, until `stop(stretch)`.
  /// It says whether it has filled the whole region.
  template <class Room, class Stop>
  bool fill(Stretch seed, const Room& room, const Stop& stop) {
    start();
    return go_on(seed, room, stop);
  }
  /// A fill that has found nothing yet.
  void start() {
    for (const Stretch& old : region()) marks(old.strip, old.y).member = 0;
    first_ = found_.size();
  }
  /// Adds to the last fill from another seed.
  template <class Room, class Stop>
  bool go_on(Stretch seed, const Room& room, const Stop& stop) {
    const auto reach = [&](int strip, int y, Lanes lanes) {
      if (y >= 0 && y < grid_.height && (lanes & ~member(strip, y)) != 0)
        stack_.push_back({strip, y, lanes});
    };
    for (stack_.assign(1, seed); !stack_.empty();) {
      Stretch next = stack_.back();
      stack_.pop_back();
      Marks& here = marks(next.strip, next.y);
      if ((next.lanes & ~here.member) == 0) continue;
      const Lanes free = room(next.strip, next.y) & ~here.member;
      if ((next.lanes & free) == 0) continue;
      next.lanes = runs_holding(next.lanes & free, free);
      const bool stops = stop(next);
      here.member |= next.lanes;
      here.seen |= next.lanes;
      found_.push_back(next);
      if (stops) return false;

      reach(next.strip, next.y + 1, next.lanes);
      reach(next.strip, next.y - 1, next.lanes);
      const auto reach_across = [&](int strip, Lanes lane) {
        if ((lane & ~member(strip, next.y)) == 0) return;
        stack_.push_back({strip, next.y, lane});
        // An earlier fill is the quickest way to a stop, and the top is the next.
        if ((lane & seen(strip, next.y)) == 0 && stack_.size() > 1)
          std::swap(stack_.back(), stack_[stack_.size() - 2]);
      };
      if ((next.lanes & bit(0)) != 0 && next.strip > 0) reach_across(next.strip - 1, bit(63));
      if ((next.lanes & bit(63)) != 0 && next.strip + 1 < grid_.strips)
        reach_across(next.strip + 1, bit(0));
    }
    return true;
  }

  /// Of the last fill.
  [[nodiscard]] std::span<const Stretch> region() const {
    return std::span(found_).subspan(first_);
  }
  /// Its cells. `y` may be from -1 to the height.
  [[nodiscard]] Lanes member(int strip, int y) const {
    return marks_[grid_.index(strip, y)].member;
  }
  /// The cells of all fills since `forget`.
  [[nodiscard]] Lanes seen(int strip, int y) const { return marks_[grid_.index(strip, y)].seen; }

  void forget() {
    for (const Stretch& old : found_) marks(old.strip, old.y) = {};
    found_.clear();
    first_ = 0;
  }
  [[nodiscard]] std::size_t bytes() const { return marks_.bytes(); }

 private:
  struct Marks {
    Lanes member;
    Lanes seen;
  };
  [[nodiscard]] Marks& marks(int strip, int y) { return marks_[grid_.index(strip, y)]; }

  Grid grid_;
  ZeroedBuffer<Marks> marks_;
  std::vector<Stretch> found_;
  std::size_t first_ = 0;
  std::vector<Stretch> stack_;
};

}  // namespace alluvium::sand
