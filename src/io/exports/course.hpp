#pragma once

#include <cmath>
#include <optional>

#include "io/files/files.hpp"
#include "io/saves/trail.hpp"

namespace alluvium::io {

/// When the frames of a run fall. Times are ticks of sand, or seconds of a fluid.
struct FrameClock {
  double fps = 30;
  double ticks_a_second = 0;  ///< 0 for a fluid, whose frames may fall between its steps.
  double origin = 0;          ///< The time of frame 0.

  [[nodiscard]] double since_origin(std::int64_t frame) const {
    const auto count = static_cast<double>(frame);
    return ticks_a_second > 0 ? std::round(count * ticks_a_second / fps) : count / fps;
  }
  [[nodiscard]] double time_of(std::int64_t frame) const { return origin + since_origin(frame); }

  /// The last frame that falls at that time or before it.
  [[nodiscard]] std::int64_t last_by(double time) const {
    const double span = time - origin + instant;
    auto frame = static_cast<std::int64_t>(span * fps / (ticks_a_second > 0 ? ticks_a_second : 1));
    // Slow sand shows one tick in several frames.
    while (since_origin(frame + 1) <= span) ++frame;
    return frame;
  }

  /// Times that differ by less are the same time.
  static constexpr double instant = 1e-9;
};

/// What a run is asked to do, as far as its outputs care.
struct Course {
  double start = 0;
  double end = 0;
  FrameClock clock;
  std::vector<std::string> inputs;     ///< Every file that it reads.
  std::optional<std::string> save;     ///< The one of those that it goes on from.
  bool altered = false;                ///< It does not go on as the save's own run would have.
  bool replace = false;                ///< What other runs have left under its names may go.
  std::optional<double> former_speed;  ///< The save's, if this run has another.
};

/// The course, and what the plan has found out about it.
struct Schedule : Course {
  Trail trail;                    ///< The save's.
  std::uint64_t saved_world = 0;  ///< The save's `fingerprint`.
  std::int64_t first_frame = 0;
  std::int64_t last_frame = 0;

  /// Whether an earlier run may have recorded something.
  [[nodiscard]] bool has_past() const { return save && start > 0; }
};

}  // namespace alluvium::io
