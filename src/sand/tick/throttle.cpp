#include "sand/tick/throttle.hpp"

#include <algorithm>

namespace alluvium::sand {

void Throttle::note(double seconds) {
  // The first tick of a lap moves the data to other caches.
  if (ticks_ >= 0 && ticks_ % lap_ticks != 0) laps_[ticks_ / lap_ticks] += seconds;
  if (++ticks_ < 3 * lap_ticks) return;

  // Faster than both laps around it, so that a world that is calming down is not taken for a gain.
  constexpr double least_gain = 1.02;
  if (least_gain * laps_[1] < std::min(laps_[0], laps_[2])) {
    gear_ += way_;
    rest_ = shortest_rest;
  } else {
    way_ = -way_;
    rest_ = std::min(2 * rest_, longest_rest);
  }
  if (gear_ + way_ < 0 || gear_ + way_ == gears) way_ = -way_;
  ticks_ = -rest_;
  laps_ = {};
}

}  // namespace alluvium::sand
