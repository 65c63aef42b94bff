#pragma once

#include <array>

namespace alluvium::sand {

/// Finds how small a pass is still worth sharing among threads. That depends on how far apart the
/// cores are, which on a virtual machine changes fivefold from one second to the next. So now and
/// then it tries a few ticks with a lower or a higher limit, and keeps that if they were faster.
/// No result depends on it.
class Throttle {
 public:
  /// Of the usual limit, in quarters.
  [[nodiscard]] int quarters() const { return 1 << (2 * (is_trying() ? gear_ + way_ : gear_)); }
  /// After each tick.
  void note(double seconds);

 private:
  static constexpr int gears = 4;
  /// A round is a rest and three laps: the present limit, the other one, and the present one again.
  static constexpr int lap_ticks = 4;
  static constexpr int shortest_rest = 4;
  static constexpr int longest_rest = 128;

  [[nodiscard]] bool is_trying() const { return ticks_ >= lap_ticks && ticks_ < 2 * lap_ticks; }

  int gear_ = 1;
  int way_ = -1;
  int rest_ = shortest_rest;
  int ticks_ = -shortest_rest;  ///< Since the first lap began.
  std::array<double, 3> laps_{};
};

}  // namespace alluvium::sand
