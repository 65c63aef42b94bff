#include "studio/history/history.hpp"

#include <algorithm>
#include <iterator>

#include "core/checks.hpp"

namespace alluvium::studio {
namespace {

/// A keyframe of a busy world costs about what two or three ticks do.
constexpr std::int64_t ticks_between_keyframes = 240;
constexpr std::size_t most_marks = 200;
constexpr std::int64_t most_journal_edits = 4000;

}  // namespace

History::History(std::shared_ptr<const Source> source, const sand::Execution& execution,
                 std::size_t budget)
    : source_(std::move(source)),
      world_(sand::build_world(source_->scene, execution)),
      speeds_{{source_->document, source_->scene.speed}},
      budget_(budget),
      before_log_{source_->document} {
  keep_keyframe(false);
}

void History::apply(const Edit& edit, std::int64_t number) {
  apply_edit(world_, edit, salt_of(number));
  if (const auto* load = std::get_if<Load>(&edit)) {
    source_ = load->source;
    speeds_.try_emplace(source_->document, source_->scene.speed);
  }
}

void History::set_speed(double speed) {
  check_range("the speed", speed, sand::slowest_speed, sand::fastest_speed);
  speeds_[source_->document] = speed;
}

void History::record(const Edit& edit, bool begins_action) {
  arrive();
  if (begins_action) keep_keyframe(true);
  apply(edit, cursor_.edits);
  (void)cut(cursor_);
  undone_.clear();
  if (begins_action) open_action_ = cursor_.edits;
  Revision after = revision_after(cursor_.edits);
  after.edit = ++last_serial_;
  if (const auto* load = std::get_if<Load>(&edit)) {
    after = {load->source->document, load->source->made ? after.edit : 0, after.edit};
  } else if (std::holds_alternative<Clear>(edit)) {
    after = {-after.edit, 0, after.edit};  // Those that are opened are positive.
  } else if (!std::holds_alternative<Mark>(edit)) {
    after.work = after.edit;
  }
  log_.push_back({cursor_.time, open_action_, edit, after});
  ++cursor_.edits;
  shown_ = end_ = cursor_;
  if (begins_action) trim();
}

void History::advance(std::int64_t ticks) {
  if (ticks <= 0) return;
  arrive();
  if (cursor_ != end_) {
    // Running on from the past leaves the edits of the old future to redo.
    Branch future = cut(cursor_);
    future.cursor = future.end;
    if (!future.log.empty()) undone_.push_back(std::move(future));
  }
  world_.advance(ticks);
  cursor_.time += ticks;
  shown_ = end_ = cursor_;
  if (cursor_.time - keyframes_.back().at.time >= ticks_between_keyframes) {
    keep_keyframe(false);
    trim();
  }
}

bool History::would_hold(const Edit& edit, const std::function<bool(const sand::World&)>& test) {
  arrive();
  const sand::Snapshot before = world_.snapshot();
  apply_edit(world_, edit, salt_of(cursor_.edits));
  const bool holds = test(world_);
  world_.restore(before);
  return holds;
}

bool History::can_undo() const {
  return cursor_.edits > first_edit_ && entry(cursor_.edits - 1).action >= first_edit_;
}

void History::undo() {
  if (!can_undo()) return;
  if (!travelling()) keep_keyframe(true);
  const std::int64_t action = entry(cursor_.edits - 1).action;
  undone_.push_back(cut({entry(action).time, action}));
  trim();
}

void History::redo() {
  if (!can_redo()) return;
  Branch branch = std::move(undone_.back());
  undone_.pop_back();
  (void)cut(branch.from);
  std::ranges::move(branch.log, std::back_inserter(log_));
  std::ranges::move(branch.keyframes, std::back_inserter(keyframes_));
  cursor_ = branch.cursor;
  end_ = branch.end;
}

void History::retract() {
  if (!can_undo()) return;
  undo();
  undone_.clear();
}

void History::seek(Seek moment) {
  const std::int64_t time = std::clamp(moment.time, earliest(), end_.time);
  const auto in_tick = std::ranges::equal_range(log_, time, {}, &Entry::time);
  const Moment wanted{
      time, std::clamp<std::int64_t>(moment.edits, first_edit_ + (in_tick.begin() - log_.begin()),
                                     first_edit_ + (in_tick.end() - log_.begin()))};
  cursor_ = std::max(wanted, keyframes_.front().at);
}

void History::travel(std::int64_t ticks) {
  if (!travelling()) return;
  const Keyframe& nearest =
      *std::prev(std::ranges::upper_bound(keyframes_, cursor_, {}, &Keyframe::at));
  Moment at = shown_.value_or(nearest.at);
  if (!shown_ || at > cursor_ || at < nearest.at) {
    world_.restore(nearest.snapshot);
    source_ = nearest.source;
    present_bytes_ = nearest.snapshot.bytes();
    at = nearest.at;
  }
  while (at != cursor_) {
    const std::int64_t next = at.edits < cursor_.edits ? entry(at.edits).time : cursor_.time;
    if (next == at.time) {
      apply(entry(at.edits).edit, at.edits);
      ++at.edits;
      continue;
    }
    const std::int64_t run = std::min(next - at.time, ticks);
    if (run == 0) break;
    world_.advance(run);
    at.time += run;
    ticks -= run;
  }
  shown_ = at;
}

History::Branch History::cut(Moment from) {
  Branch branch{from, cursor_, end_};
  const auto move_tail = [](auto& all, const auto& first, auto& tail) {
    std::move(first, all.end(), std::back_inserter(tail));
    all.erase(first, all.end());
  };
  move_tail(log_, log_.begin() + (from.edits - first_edit_), branch.log);
  move_tail(keyframes_, std::ranges::upper_bound(keyframes_, from, {}, &Keyframe::at),
            branch.keyframes);
  if (shown_ > from) shown_.reset();
  cursor_ = end_ = from;
  return branch;
}

void History::keep_keyframe(bool undo_point) {
  const auto place = std::ranges::lower_bound(keyframes_, cursor_, {}, &Keyframe::at);
  if (place != keyframes_.end() && place->at == cursor_) {
    place->undo_point |= undo_point;
    return;
  }
  present_bytes_ =
      keyframes_.insert(place, {cursor_, world_.snapshot(), source_, undo_point})->snapshot.bytes();
}

std::int64_t History::earliest() const {
  // Undo can come to a part whose keyframes have expired, where a replay could take very long.
  const auto usable = std::ranges::lower_bound(keyframes_, end_.time - (2 * span), {},
                                               [](const Keyframe& key) { return key.at.time; });
  const std::int64_t first = usable == keyframes_.end() ? end_.time : usable->at.time;
  return std::min(std::max(first, end_.time - span), cursor_.time);
}

Timeline History::timeline() const {
  Timeline line{earliest(), cursor_.time, end_.time, cursor_.edits, {}, speed()};
  for (std::int64_t number = end_.edits;
       number > first_edit_ && line.actions.size() < most_marks;) {
    number = entry(number - 1).action;
    if (number < first_edit_ || entry(number).time < line.earliest) break;
    line.actions.push_back({entry(number).time, number});
  }
  std::ranges::reverse(line.actions);
  return line;
}

Revision History::revision() const {
  Revision now = revision_after(cursor_.edits);
  now.edits = cursor_.edits;
  now.time = cursor_.time;
  return now;
}

std::optional<Journal> History::journal_since(const Revision& base) const {
  const bool leads_here =
      base.edits >= first_edit_ && base.edits <= cursor_.edits &&
      revision_after(base.edits).edit == base.edit &&
      base.time <= (base.edits < cursor_.edits ? entry(base.edits).time : cursor_.time);
  if (!leads_here || cursor_.edits - base.edits > most_journal_edits ||
      cursor_.time - base.time > span)
    return std::nullopt;
  Journal journal{.ticks = cursor_.time - base.time};
  for (std::int64_t number = base.edits; number < cursor_.edits; ++number) {
    journal.entries.push_back({entry(number).time - base.time, number, entry(number).edit});
    if (!Journal::can_hold(journal.entries.back())) return std::nullopt;
  }
  return journal;
}

}  // namespace alluvium::studio
