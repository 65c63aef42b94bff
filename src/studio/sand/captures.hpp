#pragma once

#include "studio/history/history.hpp"

namespace alluvium::studio {

/// Saves a sand world just before it loses work: by going back in time, by giving way to another,
/// or by an action that wipes out much of it. Work is handed over in this way only once.
class Captures {
 public:
  /// As the world is, or is about to be.
  [[nodiscard]] static Capture of(History& history, Capture::Reason reason);

  void note_opened(History& history) { done_.push_back(of(history, Capture::Reason::opened)); }
  /// Before the world goes to a state that lacks its last change.
  void before_leaving(History& history, bool for_another_document);

  void before_action(History& history);
  /// `before` is the counts of the world before an edit of that action.
  void after_edit(const History& history, std::span<const std::int64_t> before);
  /// Whether the two above have anything to do.
  [[nodiscard]] bool watches_action() const { return before_action_.has_value(); }
  [[nodiscard]] bool has_handed_over(const Revision& revision) const {
    return revision.work <= handed_over_;
  }

  [[nodiscard]] std::vector<Capture> take() { return std::exchange(done_, {}); }

 private:
  std::vector<Capture> done_;
  std::int64_t handed_over_ = 0;  ///< All work up to this is in some capture.
  std::optional<Capture> before_action_;
  std::int64_t may_still_go_ = 0;  ///< Cells.
};

}  // namespace alluvium::studio
