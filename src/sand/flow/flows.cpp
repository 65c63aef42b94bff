#include "sand/flow/flows.hpp"

#include <algorithm>

namespace alluvium::sand {
namespace {

/// The flows of other pools, or the moves of this tick, may have come first.
bool is_still_on_top(const Grid& grid, MaterialId material, const BoundarySite& source) {
  const int x = source.x;
  const int y = source.place_y();
  if (grid.material_at(x, y) != material || !is_settled(grid, x, y)) return false;
  const int top = y - source.cover - 1;
  for (int row = y - 1; row > top; --row) {
    if (!is_settled(grid, x, row)) return false;
  }
  return top < 0 || gives_way(grid, x, top);
}

bool is_still_open(const Grid& grid, const Shift& shift) {
  const BoundarySite& to = shift.to;
  const int x = to.place_x();
  const int y = to.place_y();
  for (int row = y; row > y - to.cover; --row) {
    if (!is_settled(grid, x, row)) return false;
  }
  return grid.matter_at(x, y - to.cover) == 0 &&
         grid.material_at(x - to.dx, y - to.dy) == shift.material;
}

/// Carries an empty cell along its column, so that each cell on the way moves by one.
void carry_gap(const Tick& tick, int x, int from, int to) {
  const int way = to > from ? 1 : -1;
  tick.stirred.mark_cell(x, from);
  for (int y = from; y != to; y += way) {
    tick.grid.site(x, y).swap_with(tick.grid.site(x, y + way));
    tick.stirred.mark_cell(x, y + way);
  }
}

void close_source(const Tick& tick, const BoundarySite& from) {
  carry_gap(tick, from.x, from.place_y(), from.place_y() - from.cover);
}

void take_in(const Tick& tick, const Shift& drop) {
  const int x = drop.to.x;
  const int y = drop.to.place_y();
  if (tick.grid.material_at(x, y) != drop.material || !is_settled(tick.grid, x, y + 1)) return;
  tick.rules.set_speed(tick.grid.site(x, y), 0, 0);
  tick.note_edit(x, y);
}

void make_shift(const Tick& tick, const Shift& shift) {
  const BoundarySite& from = shift.from;
  const BoundarySite& to = shift.to;
  if (from.steps > 0) {
    take_in(tick, shift);
    return;
  }
  if (!is_still_on_top(tick.grid, shift.material, from) || !is_still_open(tick.grid, shift)) return;
  carry_gap(tick, to.place_x(), to.place_y() - to.cover, to.place_y());
  tick.grid.site(from.x, from.place_y()).swap_with(tick.grid.site(to.place_x(), to.place_y()));
  close_source(tick, from);
}

/// Says whether the way was clear.
bool spout(const Tick& tick, Ledger& ledger, const BoundarySite& from, const Spurt& spurt) {
  const Grid& grid = tick.grid;
  const BoundarySite& to = spurt.to;
  const Site source = grid.site(from.x, from.place_y());
  int x = to.x;
  int y = to.y;
  for (int step = 0; step < to.steps && grid.contains(x, y); ++step) {
    x += to.dx;
    if (to.dx != 0 && !gives_way(grid, x, y)) return false;  // It does not cut a corner.
    y += to.dy;
    if (!gives_way(grid, x, y)) return false;
  }
  if (grid.matter_at(x, y) != 0) return false;
  if (grid.contains(x, y)) {
    source.swap_with(grid.site(x, y));
    // Inside a hole it only fills that, and the mouth moves out to the far end.
    if (to.dy != 0 || gives_way(grid, x, y + 1))
      tick.rules.set_speed(grid.site(x, y), spurt.speed.vx, spurt.speed.vy);
    tick.note_edit(x, y);
  } else {
    --ledger[source.material()];
    source.clear();
  }
  close_source(tick, from);
  return true;
}

void let_out(const Tick& tick, Ledger& ledger, const Outflow& outflow) {
  auto source = outflow.sources.begin();
  for (const Spurt& spurt : outflow.spurts) {
    source = std::find_if(source, outflow.sources.end(), [&](const BoundarySite& each) {
      return each.depth < spurt.to.depth && is_still_on_top(tick.grid, outflow.material, each);
    });
    if (source == outflow.sources.end()) return;
    if (spout(tick, ledger, *source, spurt)) ++source;
  }
}

}  // namespace

void start_flows(const Tick& tick, Flows& flows) {
  if (!std::ranges::is_sorted(flows.shifts, {}, &Shift::order))
    std::ranges::stable_sort(flows.shifts, {}, &Shift::order);
  for (const Shift& shift : flows.shifts) make_shift(tick, shift);
  flows.shifts.clear();

  std::erase_if(flows.held,
                [&](const Mouth& mouth) { return !is_settled(tick.grid, mouth.x, mouth.y); });
  for (const Mouth& mouth : flows.held) {
    const Site site = tick.grid.site(mouth.x, mouth.y);
    site.matter() |= matter::solid;
    site.pace() = 0;
    tick.stirred.mark_cell(mouth.x, mouth.y);
  }
}

void finish_flows(const Tick& tick, Ledger& ledger, Flows& flows) {
  std::ranges::sort(flows.outflows, {}, &Outflow::order);
  for (const Outflow& outflow : flows.outflows) let_out(tick, ledger, outflow);
  flows.outflows.clear();

  for (const Mouth& mouth : flows.held) {
    const Site site = tick.grid.site(mouth.x, mouth.y);
    const Traits& traits = tick.rules[site.material()];
    site.matter() =
        static_cast<std::uint8_t>((site.matter() & matter::flags) | (traits.matter & matter::rank));
    site.pace() = traits.pace;
    tick.note_edit(mouth.x, mouth.y);
  }
  flows.held.clear();
}

}  // namespace alluvium::sand
