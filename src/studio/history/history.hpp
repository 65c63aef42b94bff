#pragma once

#include <compare>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "studio/history/progress.hpp"
#include "studio/history/timeline.hpp"

namespace alluvium::studio {

/// A sand world and its past.
///
/// The world is deterministic, so a log of its edits and one snapshot would give every moment.
/// Further snapshots, the keyframes, only shorten the replay: when memory runs short they are
/// thinned, the older ones first, and the past becomes slower to reach before any of it is lost.
///
/// Undo cuts the timeline just before the last action, and keeps the branch. The world may run on
/// from there; redo throws that away, and splices the branch back.
class History {
 public:
  /// A minute at the highest speed. Undo reaches further.
  static constexpr auto span =
      static_cast<std::int64_t>(60 * sand::fastest_speed * sand::ticks_per_second);
  static constexpr std::size_t usual_budget = std::size_t{256} << 20;

  /// It holds `budget` bytes at the most, beside one snapshot of the present, and its source.
  History(std::shared_ptr<const Source> source, const sand::Execution& execution,
          std::size_t budget = usual_budget);

  /// Edits that do not begin an action are undone with the last that did.
  void record(const Edit& edit, bool begins_action);
  void advance(std::int64_t ticks);
  /// Whether a test would hold of the world after an edit. Nothing changes, and redo stays.
  [[nodiscard]] bool would_hold(const Edit& edit,
                                const std::function<bool(const sand::World&)>& test);

  /// Ticks a step. It starts as the scene's, and each source keeps its own: it is no edit, so undo
  /// changes it only by going back to another source.
  [[nodiscard]] double speed() const { return speeds_.at(source_->document); }
  void set_speed(double speed);

  // These only set where the world is to be, and `travel` takes it there.
  void undo();
  void redo();
  /// Undoes the last action, and leaves nothing to redo.
  void retract();
  void seek(Seek moment);

  [[nodiscard]] bool travelling() const { return shown_ != cursor_; }
  /// Replays at most so many ticks, so that a long way can be gone in pieces.
  void travel(std::int64_t ticks);
  void arrive() { travel(cursor_.time); }

  /// Read it, and take its changes. An edit made to it directly would not be replayed.
  [[nodiscard]] sand::World& world() { return world_; }
  [[nodiscard]] const sand::World& world() const { return world_; }
  [[nodiscard]] const std::shared_ptr<const Source>& source() const { return source_; }
  [[nodiscard]] bool can_undo() const;
  [[nodiscard]] bool can_redo() const { return !undone_.empty(); }
  [[nodiscard]] Timeline timeline() const;
  /// Of where the world is to be.
  [[nodiscard]] Revision revision() const;
  /// None unless that state leads to the present one, by few and small edits.
  [[nodiscard]] std::optional<Journal> journal_since(const Revision& base) const;
  /// What counts against the budget.
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Moment {
    std::int64_t time = 0;
    std::int64_t edits = 0;  ///< How many had been made.

    auto operator<=>(const Moment&) const = default;
  };
  struct Entry {
    std::int64_t time;
    std::int64_t action;  ///< The number of the edit that began it.
    Edit edit;
    Revision after;  ///< But for its count of edits and its time.
  };
  struct Keyframe {
    Moment at;
    sand::Snapshot snapshot;
    std::shared_ptr<const Source> source;
    bool undo_point;  ///< Undo or redo comes to just here.
  };
  /// All that followed a moment.
  struct Branch {
    Moment from;
    Moment cursor;
    Moment end;
    std::vector<Entry> log;
    std::vector<Keyframe> keyframes;
  };

  [[nodiscard]] const Entry& entry(std::int64_t number) const { return log_[number - first_edit_]; }
  [[nodiscard]] const Revision& revision_after(std::int64_t edits) const {
    return edits == first_edit_ ? before_log_ : entry(edits - 1).after;
  }
  [[nodiscard]] std::int64_t earliest() const;
  void apply(const Edit& edit, std::int64_t number);
  Branch cut(Moment from);
  void keep_keyframe(bool undo_point);
  void trim();
  [[nodiscard]] std::size_t log_bytes() const;
  [[nodiscard]] bool drop_a_keyframe();
  void drop_oldest();

  std::shared_ptr<const Source> source_;
  sand::World world_;
  std::map<DocumentId, double> speeds_;
  std::size_t budget_;
  std::size_t present_bytes_ = 0;

  std::deque<Entry> log_;
  std::int64_t first_edit_ = 0;  ///< The number of the first in the log.
  Revision before_log_;
  std::int64_t last_serial_ = 0;
  std::int64_t open_action_ = 0;
  std::deque<Keyframe> keyframes_;  ///< In order. The log starts at the first.
  std::vector<Branch> undone_;

  Moment cursor_;
  Moment end_;
  std::optional<Moment> shown_ = Moment();  ///< None if the world is in a branch that was cut off.
};

}  // namespace alluvium::studio
