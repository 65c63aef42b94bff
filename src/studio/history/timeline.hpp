#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace alluvium::studio {

/// Pauses, and shows a moment of the timeline. What follows it is kept until the world runs on.
struct Seek {
  std::int64_t time = 0;
  /// Of those made in that tick, only edits that are numbered below this.
  std::int64_t edits = std::numeric_limits<std::int64_t>::max();
};

/// Times are ticks since the history began. A new scene does not set them back.
///
/// A pause takes no ticks, so on a bar each action has a stretch of its own, which stands for the
/// moment just before it:
///
///     ──ticks──┃before 1┃──ticks──┃before 2┃before 3┃──ticks──●
struct Timeline {
  std::int64_t earliest = 0;
  std::int64_t now = 0;
  std::int64_t latest = 0;
  std::int64_t edits = 0;     ///< How many have been made by now.
  std::vector<Seek> actions;  ///< The moment before each of the last few, oldest first.
  double speed = 1;           ///< Ticks a step.

  // Positions run from 0 to 1.
  [[nodiscard]] double position_of(Seek moment) const;
  [[nodiscard]] double position() const { return position_of({now, edits}); }
  /// Where each action takes effect.
  [[nodiscard]] std::vector<double> marks() const;
  [[nodiscard]] Seek at(double position) const;
  /// A small way along the bar, as for a key: forward if `way` is 1, and back if it is -1.
  [[nodiscard]] Seek nudged(int way) const;
  /// "now", or "−1.5 s" at that speed.
  [[nodiscard]] std::string text(Seek moment) const;
  [[nodiscard]] std::string text() const { return text({now, edits}); }
};

}  // namespace alluvium::studio
