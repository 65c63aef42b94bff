#include "studio/sand/captures.hpp"

#include <numeric>

namespace alluvium::studio {

Capture Captures::of(History& history, Capture::Reason reason) {
  history.arrive();
  return {history.revision(),
          sand::save(history.world(), history.source()->scene.about, history.speed()), reason};
}

void Captures::before_leaving(History& history, bool for_another_document) {
  before_action_.reset();
  const Revision now = history.revision();
  if (!has_handed_over(now)) {
    done_.push_back(of(history, Capture::Reason::only_copy));
    handed_over_ = now.work;
  } else if (for_another_document && now.work > 0) {
    done_.push_back(of(history, Capture::Reason::left));
  }
}

void Captures::before_action(History& history) {
  before_action_.reset();
  if (has_handed_over(history.revision())) return;
  before_action_ = of(history, Capture::Reason::only_copy);
  // Less than a tenth of what there is, and than a large brush, is a correction.
  const std::vector<std::int64_t> counts = history.world().counts();
  may_still_go_ = std::min<std::int64_t>(std::reduce(counts.begin() + 1, counts.end()) / 10, 2000);
}

void Captures::after_edit(const History& history, std::span<const std::int64_t> before) {
  if (!before_action_) return;
  const std::vector<std::int64_t> after = history.world().counts();
  for (std::size_t id = 1; id < std::min(before.size(), after.size()); ++id)
    may_still_go_ -= std::max<std::int64_t>(before[id] - after[id], 0);
  if (may_still_go_ >= 0) return;
  handed_over_ = before_action_->revision.work;
  done_.push_back(std::move(*before_action_));
  before_action_.reset();
}

}  // namespace alluvium::studio
