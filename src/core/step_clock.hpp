#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>

namespace alluvium {

/// Of two times at which something may be due.
[[nodiscard]] inline std::optional<std::chrono::steady_clock::time_point> earlier(
    std::optional<std::chrono::steady_clock::time_point> a,
    std::optional<std::chrono::steady_clock::time_point> b) {
  return a && b ? std::min(a, b) : std::max(a, b);
}

/// Turns wall time into a whole number of fixed steps, whatever the rate at which it is asked.
/// It reads no clock itself, so tests can feed it any time.
class StepClock {
 public:
  using Time = std::chrono::steady_clock::time_point;

  static constexpr int steps_per_second = 60;
  static constexpr int max_catch_up = 12;  ///< 200 ms; time lost beyond that stays lost.

  explicit StepClock(Time start) : start_(start) {}

  /// The steps that have fallen due since the last call.
  [[nodiscard]] int take_steps(Time now) {
    const std::int64_t reached = std::chrono::floor<Steps>(now - start_).count();
    const std::int64_t due = std::max<std::int64_t>(reached - taken_, 0);
    taken_ += due;
    return static_cast<int>(std::min<std::int64_t>(due, max_catch_up));
  }

  [[nodiscard]] Time next_step() const {
    return start_ + std::chrono::ceil<Time::duration>(Steps(taken_ + 1));
  }

 private:
  using Steps = std::chrono::duration<std::int64_t, std::ratio<1, steps_per_second>>;

  Time start_;
  std::int64_t taken_ = 0;
};

}  // namespace alluvium
