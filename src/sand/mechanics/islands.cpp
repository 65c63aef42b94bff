#include "sand/mechanics/islands.hpp"

#include <numeric>
#include <utility>

#include "sand/field/field.hpp"

namespace alluvium::sand {
namespace {

/// Cells: the margin of contacts, and what a body at rest may gain in a tick.
constexpr int least_reach = 2;
/// A blow goes through so many gaps in one tick.
constexpr int most_knocks = 3;

/// Whether it presses on a sleeping body by more than that one's weight, apart from its own.
bool is_driven_into_sleeper(const Fleet& fleet, const Body& body) {
  if (!body.is_awake()) return false;
  BodyId last = 0;
  double force = 0;
  for (const Grip& grip : body.grips) {
    if (grip.other == 0 || grip.other > fleet.roster.bodies.size()) continue;
    const Body& other = fleet[grip.other];
    if (!other.exists() || other.is_awake()) continue;
    force = grip.normal + (std::exchange(last, grip.other) == grip.other ? force : 0);
    const double borne = other.pose.place.y > body.pose.place.y ? body.mass : 0;
    if (force > field_gravity * (other.mass + borne)) return true;
  }
  return false;
}

}  // namespace

void Islands::pair_up(const Fleet& fleet) {
  for (Entry& entry : entries_) entry.box = grown(box_of(fleet[entry.id]), reach_[entry.id]);
  std::ranges::sort(entries_, {},
                    [](const Entry& entry) { return std::pair(entry.box.x, entry.id); });
  pairs_.clear();
  for (auto first = entries_.begin(); first != entries_.end(); ++first) {
    const Rect box = first->box;
    for (auto next = first + 1; next != entries_.end() && next->box.x < box.x + box.width; ++next) {
      if (next->box.y < box.y + box.height && box.y < next->box.y + next->box.height)
        pairs_.push_back({first->id, next->id});
    }
  }
}

/// What a fast body touches may go as far as it does, and so may all that touches that.
bool Islands::pass_on_motion() {
  bool has_grown = false;
  for (const auto& pair : pairs_) {
    for (const int side : {0, 1}) {
      const BodyId from = pair[side];
      const BodyId to = pair[1 - side];
      const bool is_fast = reach_[from] > least_reach + 1;
      if (!is_fast || reach_[to] >= reach_[from] / 2) continue;
      reach_[to] = reach_[from] / 2;
      has_grown = true;
    }
  }
  return has_grown;
}

BodyId Islands::root_of(BodyId id) {
  while (parents_[id] != id) id = parents_[id] = parents_[parents_[id]];
  return id;
}

template <class Predicate>
void Islands::join(const Predicate& counts) {
  parents_.resize(reach_.size());
  std::iota(parents_.begin(), parents_.end(), BodyId{0});
  for (const auto& [first, second] : pairs_) {
    if (!counts(first) || !counts(second)) continue;
    const auto [low, high] = std::minmax({root_of(first), root_of(second)});
    parents_[high] = low;
  }
}

/// A whole heap wakes if any of it moves, or would if the rest were not asleep.
void Islands::wake_heaps(Fleet& fleet) {
  join([](BodyId) { return true; });
  std::vector<bool> moves(reach_.size());
  fleet.for_each([&](BodyId id, const Body& body) {
    if (body.still.ticks == 0 || is_driven_into_sleeper(fleet, body)) moves[root_of(id)] = true;
  });
  fleet.for_each([&](BodyId id, Body& body) {
    if (moves[root_of(id)]) body.wake();
  });
}

void Islands::find(Fleet& fleet) {
  const std::size_t ids = fleet.roster.bodies.size() + 1;
  reach_.assign(ids, least_reach);
  entries_.clear();
  fleet.for_each([&](BodyId id, const Body& body) {
    entries_.push_back({id, {}});
    reach_[id] += static_cast<int>(std::min<double>(body.speed(), 2 * max_speed));
  });
  for (int round = 1; pair_up(fleet), pass_on_motion() && round < most_knocks;) ++round;

  wake_heaps(fleet);
  join([&](BodyId id) { return fleet[id].is_awake(); });
  numbers_.resize(ids);
  count_ = 0;
  fleet.for_each([&](BodyId id, const Body& body) {
    if (!body.is_awake()) return;
    if (root_of(id) == id) {
      if (count_ == islands_.size()) islands_.emplace_back();
      Island& island = islands_[numbers_[id] = count_++];
      island.bodies.clear();
      island.pairs.clear();
      island.joints.clear();
    }
    islands_[numbers_[root_of(id)]].bodies.push_back(id);
  });
  for (auto& pair : pairs_) {
    // The smaller one looks for the other, which costs less.
    const auto rank = [&](BodyId id) {
      return std::tuple(!fleet[id].is_awake(), fleet[id].figure->rim.size(), id);
    };
    if (rank(pair[1]) < rank(pair[0])) std::swap(pair[0], pair[1]);
  }
  std::ranges::sort(pairs_);
  for (const auto& pair : pairs_) {
    if (fleet[pair[0]].is_awake()) islands_[numbers_[root_of(pair[0])]].pairs.push_back(pair);
  }
  for (Joint& joint : fleet.roster.joints) {
    if (joint.body != 0 && fleet[joint.body].is_awake())
      islands_[numbers_[root_of(joint.body)]].joints.push_back(&joint);
  }
}

}  // namespace alluvium::sand
