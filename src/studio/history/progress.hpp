#pragma once

#include <optional>
#include <vector>

#include "io/scenes/scene_file.hpp"
#include "io/summaries/summary.hpp"
#include "studio/history/edit.hpp"

// What a sandbox tells those who keep its work.

namespace alluvium::studio {

/// In the order of `io::Scene`. One world of each kind can be open.
enum class WorldKind : std::uint8_t { sand, fluid };

[[nodiscard]] inline WorldKind kind_of(const io::Scene& scene) {
  return static_cast<WorldKind>(scene.index());
}

/// Names a state of one sandbox's world: the same revision is the same state.
struct Revision {
  DocumentId document = 0;
  /// The serial number of the user's last change; 0 while the world is as it was opened, or has
  /// only run since. No number is used twice, and a later change has a higher one.
  std::int64_t work = 0;
  std::int64_t edit = 0;  ///< The serial number of the last edit of any kind, or of the last start.
  std::int64_t edits = 0;  ///< How many lead up to it.
  std::int64_t time = 0;

  bool operator==(const Revision&) const = default;
};

struct Capture {
  enum class Reason : std::uint8_t {
    asked,
    opened,    ///< It is how its document starts.
    left,      ///< It is how its document ends.
    only_copy  ///< It holds work that the world is about to lose.
  };

  Revision revision;
  io::Scene world;
  Reason reason = Reason::asked;
};

/// The way from an earlier state of a sand world to a later one. It is small enough to be written
/// at once, where a save is not.
struct Journal {
  struct Entry {
    std::int64_t ticks;  ///< From the start.
    std::int64_t number;
    Edit edit;
  };

  std::vector<Entry> entries;
  std::int64_t ticks = 0;

  /// Edits that hold cells or materials of their own are too large. Nor can a fill follow any
  /// ticks: if a later release plays them differently, it might flood the whole world.
  [[nodiscard]] static bool can_hold(const Entry& entry);
  [[nodiscard]] io::Json encode() const;
  /// Throws `Error` if it is damaged.
  [[nodiscard]] static Journal decode(const io::Json& numbers);
  /// The same edits, as if the world had been paused throughout.
  [[nodiscard]] Journal without_ticks() const;
  /// From a save of the earlier state to one of the later.
  [[nodiscard]] sand::Scene replay(const sand::Scene& start) const;
};

struct Progress {
  Revision revision;
  bool resting = false;     ///< It will stay at this revision until the next command.
  bool held = false;        ///< The user is in the middle of a change.
  bool travelling = false;  ///< A capture would take long just now.
  /// The state that journals are asked to start from, and the journal if there can be one.
  std::optional<Revision> base;
  std::optional<Journal> journal;
  std::vector<Capture> captures;  ///< Since the last report, in order.
};

/// Each edit of a history rolls its own dice, far from those of a scene's coats.
[[nodiscard]] constexpr std::uint64_t salt_of(std::int64_t edit_number) {
  return ~static_cast<std::uint64_t>(edit_number);
}

}  // namespace alluvium::studio
