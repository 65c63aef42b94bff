// The part of `History` that decides what to forget.

#include <algorithm>
#include <limits>
#include <set>

#include "studio/history/history.hpp"

namespace alluvium::studio {
namespace {

std::size_t bytes_of(const sand::Clip& clip) { return std::span(clip.cells.pixels).size_bytes(); }

std::size_t bytes_of(const sand::Materials& materials) {
  return materials.text().size() + (materials.size() * sizeof(sand::Material));
}

std::size_t bytes_of(const Source& source) {
  const sand::Scene& scene = source.scene;
  std::size_t total = std::span(scene.coats).size_bytes() + std::span(scene.emitters).size_bytes() +
                      (scene.saved ? scene.saved->bytes() : 0);
  if (scene.def.materials != sand::Materials::built_in()) total += bytes_of(*scene.def.materials);
  for (const sand::Coat& coat : scene.coats) {
    if (const auto* stamp = std::get_if<sand::Stamp>(&coat.area))
      total += std::span(stamp->cells->pixels).size_bytes();
  }
  return total;
}

}  // namespace

std::size_t History::log_bytes() const {
  std::size_t total = 0;
  // Forgetting would not free the present source, which Restart needs.
  std::set<const void*> counted{nullptr, source_.get()};
  const auto add_once = [&](const auto& shared) {
    if (counted.insert(shared.get()).second) total += bytes_of(*shared);
  };
  const auto add = [&](const auto& log, const auto& keyframes) {
    total += log.size() * sizeof(Entry);
    for (const Entry& logged : log) {
      if (const auto* paste = std::get_if<Paste>(&logged.edit)) add_once(paste->clip);
      if (const auto* move = std::get_if<Move>(&logged.edit)) {
        for (const auto& clip : {move->lifted, move->uncovered, move->placed}) add_once(clip);
      }
      if (const auto* load = std::get_if<Load>(&logged.edit)) add_once(load->source);
      if (const auto* set = std::get_if<SetMaterials>(&logged.edit)) add_once(set->materials);
    }
    for (const Keyframe& key : keyframes) {
      total += sizeof key + key.snapshot.index_bytes();
      add_once(key.source);
    }
  };
  add(log_, keyframes_);
  for (const Branch& branch : undone_) add(branch.log, branch.keyframes);
  return total;
}

std::size_t History::bytes() const {
  return world_.snapshot_bytes() - present_bytes_ + log_bytes();
}

void History::trim() {
  // Before the timeline's start, only undo needs keyframes.
  const std::int64_t start = std::min(end_.time - span, cursor_.time);
  for (std::size_t i = 1; i + 1 < keyframes_.size() && keyframes_[i + 1].at.time <= start;) {
    if (keyframes_[i].undo_point) {
      ++i;
    } else {
      keyframes_.erase(keyframes_.begin() + static_cast<std::ptrdiff_t>(i));
    }
  }
  while (bytes() > budget_ && drop_a_keyframe()) {
  }
}

/// The cheapest loss first: the speed of scrubbing through what was undone; undo beyond the
/// timeline; the speed of scrubbing; the speed of redo; and only then the timeline's own start.
bool History::drop_a_keyframe() {
  const auto drop_undone = [&](std::size_t spare) {
    const auto branch = std::ranges::find_if(
        undone_, [&](const Branch& undone) { return undone.keyframes.size() > spare; });
    if (branch != undone_.end()) branch->keyframes.erase(branch->keyframes.begin());
    return branch != undone_.end();
  };
  if (drop_undone(1)) return true;

  const bool oldest_can_go = keyframes_.size() > 1 && keyframes_[1].at <= cursor_;
  if (oldest_can_go && keyframes_[1].at.time <= end_.time - span) {
    drop_oldest();
    return true;
  }

  // Gaps grow with age, but not without bound: the oldest part must stay within reach too.
  std::ptrdiff_t cheapest = 0;
  double least = std::numeric_limits<double>::infinity();
  for (std::ptrdiff_t i = 1; i + 1 < std::ssize(keyframes_); ++i) {
    const auto gap = static_cast<double>(keyframes_[i + 1].at.time - keyframes_[i - 1].at.time + 1);
    const auto age = static_cast<double>(end_.time - keyframes_[i].at.time) + (span / 4.0);
    const double cost = gap / age * (keyframes_[i].undo_point ? 4 : 1);
    if (cost < least) {
      least = cost;
      cheapest = i;
    }
  }
  if (cheapest > 0) {
    keyframes_.erase(keyframes_.begin() + cheapest);
    return true;
  }

  if (drop_undone(0)) return true;
  if (oldest_can_go) drop_oldest();
  return oldest_can_go;
}

void History::drop_oldest() {
  keyframes_.pop_front();
  const Moment first = keyframes_.front().at;
  before_log_ = revision_after(first.edits);
  log_.erase(log_.begin(), log_.begin() + (first.edits - first_edit_));
  first_edit_ = first.edits;
  if (shown_ < first) shown_.reset();
  if (!undone_.empty() && undone_.back().from < first) undone_.clear();
}

}  // namespace alluvium::studio
