#include "sand/circuits/current.hpp"

namespace alluvium::sand {
namespace {

/// Cells. Wires that are wider join where they meet.
constexpr int widest_crossing = 15;

Point times(int count, Point step) { return {count * step.x, count * step.y}; }

bool is_one_way(Electric part) { return part == Electric::diode || is_gate(part); }

}  // namespace

bool is_same_part(const Tick& tick, Point first, Point second) {
  if (!tick.grid.contains(second.x, second.y)) return false;
  const Site one = tick.grid.site(first.x, first.y);
  const Site other = tick.grid.site(second.x, second.y);
  return one.material() == other.material() &&
         tick.rules.facing_of(one) == tick.rules.facing_of(other);
}

const Traits& Current::traits(Point place) const {
  return tick_
      .rules[tick_.grid.contains(place.x, place.y) ? tick_.grid.site(place.x, place.y).material()
                                                   : empty_id];
}

bool Current::goes_ahead(Point cell, Point step) const {
  const auto [x, y] =
      direct_neighbours[static_cast<std::size_t>(tick_.grid.site(cell.x, cell.y).facing())];
  return (x * step.x) + (y * step.y) > 0;
}

/// Solids are joined at a corner too, so that a slanting wire works; but not where the way round
/// that corner has a say.
bool Current::is_joined(Point from, Point step) const {
  const auto is_hardware = [&](Point place) {
    return traits(place).electric != Electric::none && matter::is_solid(traits(place).matter);
  };
  const Point to = from + step;
  if (step.x != 0 && step.y != 0)
    return is_hardware(from) && is_hardware(to) && !is_hardware({to.x, from.y}) &&
           !is_hardware({from.x, to.y});
  return (!is_wire(from) || is_hardware(to)) && (!is_wire(to) || is_hardware(from));
}

/// The width of the wire that lies square across this one's way, and goes on at both sides; or 0.
int Current::crossing_length(Point from, Point step) const {
  const Point across{step.y, step.x};
  int before = 1;
  int after = 1;
  while (before <= widest_crossing && is_wire(from - times(before, across))) ++before;
  while (after <= widest_crossing && is_wire(from + times(after, across))) ++after;
  if (before + after - 1 > widest_crossing) return 0;
  for (int length = 0; length <= widest_crossing; ++length) {
    const Point rank = from + times(length + 1, step);
    const bool has_arms = is_wire(rank - times(before, across));
    if (has_arms != is_wire(rank + times(after, across)) || (!has_arms && length == 0)) return 0;
    for (int offset = 1 - before; offset < after; ++offset) {
      if (!is_wire(rank + times(offset, across))) return 0;
    }
    if (!has_arms) return length;
  }
  return 0;
}

void Current::give(Point cell, int flags) {
  const int had = charges_.at(cell.x, cell.y);
  if ((had & flags) == flags) return;
  charges_.set(cell.x, cell.y, had | flags);
  reached_.push_back(cell);
}

void Current::pass(Point from, Point step) {
  const Point to = from + step;
  const Electric giver = traits(from).electric;
  const Electric taker = traits(to).electric;
  if (taker == Electric::none || (!is_gate(taker) && charges_.at(to.x, to.y) == Charges::charged) ||
      !is_joined(from, step))
    return;
  const int has = charges_.at(from.x, from.y);
  if ((is_one_way(giver) || giver == Electric::sensor) && is_same_part(tick_, from, to))
    return give(to, has & (is_gate(giver) ? Charges::fed : Charges::charged));
  if ((has & Charges::charged) == 0 || taker == Electric::sensor ||
      (is_one_way(giver) && !goes_ahead(from, step)) ||
      (is_one_way(taker) && !goes_ahead(to, step)))
    return;
  const bool may_cross = giver == Electric::wire && taker == Electric::wire && step.x * step.y == 0;
  const int length = may_cross ? crossing_length(from, step) : 0;
  for (int distance = 1; distance <= length; ++distance) {
    const Point place = from + times(distance, step);
    charges_.set(place.x, place.y, Charges::charged | Charges::fed);
  }
  give(from + times(length + 1, step), is_gate(taker) ? Charges::fed : Charges::charged);
}

void Current::spread_from(Point cell) {
  charges_.set(cell.x, cell.y, charges_.at(cell.x, cell.y) | Charges::charged);
  reached_.assign(1, cell);
  while (!reached_.empty()) {
    const Point from = reached_.back();
    reached_.pop_back();
    for (int dy = -1; dy <= 1; ++dy) {
      for (int dx = -1; dx <= 1; ++dx) {
        if ((dx | dy) != 0) pass(from, {dx, dy});
      }
    }
  }
}

}  // namespace alluvium::sand
