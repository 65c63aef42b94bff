#pragma once

#include <algorithm>
#include <chrono>
#include <optional>

namespace alluvium::studio {

/// Says when to draw: only when something has changed, and no faster than the screen can show.
class FramePacer {
 public:
  using Time = std::chrono::steady_clock::time_point;

  /// Asks for at least this many more frames.
  void request(int frames = 1) { owed_ = std::max(owed_, frames); }

  /// When the next frame is due, if one is wanted at all.
  [[nodiscard]] std::optional<Time> next_frame() const {
    return owed_ > 0 ? std::optional(earliest_) : std::nullopt;
  }

  /// Returns the seconds since the frame before.
  double begin_frame(Time now, double frames_per_second) {
    const auto interval = std::chrono::ceil<Time::duration>(Seconds(1 / frames_per_second));
    // Counting from when the frame was due keeps the rate exact although each wake-up is late.
    earliest_ = std::max(earliest_, now - (interval / 2)) + interval;
    owed_ = std::max(owed_ - 1, 0);

    const double gap = Seconds(now - last_).count();
    last_ = now;
    if (gap > 2) {  // It was idle, not slow.
      counted_since_ = now;
      counted_ = 0;
      return gap;
    }
    ++counted_;
    if (const double span = Seconds(now - counted_since_).count(); span >= 0.5) {
      fps_ = counted_ / span;
      counted_since_ = now;
      counted_ = 0;
    }
    return gap;
  }

  /// Over about the last half second of drawing; 0 until then.
  [[nodiscard]] double fps() const { return fps_; }

 private:
  using Seconds = std::chrono::duration<double>;

  int owed_ = 0;
  Time earliest_;
  Time last_;
  Time counted_since_;
  int counted_ = 0;
  double fps_ = 0;
};

}  // namespace alluvium::studio
