// Why sleeping changes nothing here: a pool that could flow marks itself as stirred, so one that is
// not looked at again is one that had nowhere to go, and has not changed since. All pools are
// planned before any is touched, so the order in which they are found does not matter.

#include "sand/flow/settler.hpp"

#include <algorithm>
#include <limits>

namespace alluvium::sand {
namespace {

constexpr int levelling_period = 4;
/// Cells. Anything smaller is a drop, and only runs.
constexpr int least_pool = 8;
/// And anything smaller than this is too small for the field.
constexpr int least_lively_pool = 32;
/// In place of `waking_head`, since the field leaves a pocket's pressure only about right.
constexpr int waking_head_under_pocket = 10;

}  // namespace

Settler::Settler(const Grid& grid, const FieldKernels& kernels, Field& field,
                 const Pockets& pockets)
    : unsettled(grid.width, grid.height),
      grid_(grid),
      kernels_(kernels),
      field_(field),
      pockets_(pockets),
      pools_(grid, kernels, field),
      nearby_(unsettled),
      fringe_(unsettled),
      near_(unsettled),
      scratch_(unsettled) {}

void Settler::trace_top(const Tick& tick, int x, int y) {
  const std::uint8_t own = grid_.site(x, y).matter();
  int top = y - 1;
  std::int64_t weight = 0;
  for (; top >= 0 && is_still(x, top) && matter::yields_to(grid_.site(x, top).matter(), own); --top)
    weight += density_of(tick.rules[grid_.site(x, top).material()]);
  const std::uint8_t over = grid_.site(x, top).matter();
  if (top >= 0 && !is_air(over)) {
    if (top == y - 1 && matter::is_loose(over) && matter::yields_to(own, over)) ++overturning_;
    return;
  }
  const float air = pockets_.pressure_at(x, top);
  const int cover = y - 1 - top;
  sources_.push_back({air, (y * density_) - weight, x, y, cover});
  if (top >= 0 && over == 0)
    sinks_.push_back({air, ((y - 1) * density_) - weight, x, y - 1, cover});
}

void Settler::trace(const Tick& tick, const Stretch& stretch) {
  const auto [strip, y, lanes] = stretch;
  const Lanes own = pools_.member(strip, y);
  const Lanes left = (own << 1) | (strip > 0 ? pools_.member(strip - 1, y) >> 63 : 0);
  const Lanes right =
      (own >> 1) | (strip + 1 < grid_.strips ? pools_.member(strip + 1, y) << 63 : 0);
  const int first = strip * strip_width;
  for (const int lane : SetBits(lanes & ~pools_.member(strip, y - 1)))
    trace_top(tick, first + lane, y);

  const auto look = [&](int lane, int dx, int dy) {
    const int x = first + lane + dx;
    const std::uint8_t code = grid_.matter_at(x, y + dy);
    if (code == 0) {
      sinks_.push_back({pockets_.pressure_at(x, y + dy), (y + dy) * density_, x, y + dy, 0});
    } else if (const std::uint8_t mover = grid_.site(first + lane, y).matter();
               matter::is_liquid(code) && matter::yields_to(code, mover) &&
               matter::yields_to(grid_.matter_at(x, y + 1), mover)) {
      ++overturning_;
    }
    return code;
  };
  for (const int lane : SetBits(lanes & ~left)) look(lane, -1, 0);
  for (const int lane : SetBits(lanes & ~right)) look(lane, 1, 0);
  Lanes on_liquid = 0;
  Lanes bottom = lanes & ~pools_.member(strip, y + 1);
  if (count_of(bottom) > node_size) {
    const Lanes ground = bottom & kernels_.find_occupancy(grid_.block(strip, y + 1)).solid;
    is_supported_ |= ground != 0;
    bottom ^= ground;
  }
  for (const int lane : SetBits(bottom)) {
    const std::uint8_t code = look(lane, 0, 1);
    const bool is_on_pool = matter::is_liquid(code) && is_still(first + lane, y + 1);
    is_supported_ |= is_on_pool || (code & matter::firm) != 0;
    on_liquid |= Lanes{is_on_pool} << lane;
  }
  // A pool weighs on those that it lies on, however far from what has been stirred they are.
  if (levels_ && on_liquid != 0) seeds_.push_back({strip, y + 1, on_liquid});
}

bool Settler::is_at_bubble(const Opening& opening, bool is_source) const {
  return pockets_.is_bubble(opening.x, opening.air_row(is_source));
}

bool Settler::is_restless(std::int64_t cells) const {
  if (cells < least_lively_pool) return false;
  if (overturning_ >= waking_overturn) return true;
  std::int64_t highest = std::numeric_limits<std::int32_t>::max();
  std::int64_t lowest = std::numeric_limits<std::int32_t>::min();
  bool has_pocket = false;
  for (const Opening& source : sources_) {
    if (is_at_bubble(source, true)) continue;
    highest = std::min(highest, source.true_depth());
    has_pocket |= source.air != 0;
  }
  for (const Opening& sink : sinks_) {
    if (is_at_bubble(sink, false)) continue;
    lowest = std::max(lowest, sink.true_depth());
    has_pocket |= sink.air != 0;
  }
  return lowest - highest >= density_ * (has_pocket ? waking_head_under_pocket : waking_head);
}

bool Settler::is_spent() const {
  return std::ranges::any_of(pools_.shore(), [&](const Stretch& stretch) {
    return (field_.find_spent(stretch.strip, stretch.y) & nodes_of(stretch.lanes)) != 0;
  });
}

/// Cells go only to places under the same air, so that a pocket keeps its size.
void Settler::plan(const Tick& tick) {
  const auto is_inside = [&](const Opening& sink) { return grid_.contains(sink.x, sink.y); };
  std::int64_t highest = std::numeric_limits<std::int64_t>::max();
  std::int64_t lowest = std::numeric_limits<std::int64_t>::min();
  for (const Opening& source : sources_) highest = std::min(highest, source.depth);
  for (const Opening& sink : sinks_)
    lowest = is_inside(sink) ? std::max(lowest, sink.depth) : lowest;
  if (highest >= lowest) return;
  std::vector<Opening> sources;
  std::vector<Opening> sinks;
  std::ranges::copy_if(sources_, std::back_inserter(sources),
                       [&](const Opening& source) { return source.depth < lowest; });
  std::ranges::copy_if(sinks_, std::back_inserter(sinks), [&](const Opening& sink) {
    return sink.depth > highest && is_inside(sink);
  });
  const int way = tick.row_coin(-1, 2) ? 1 : -1;
  std::ranges::sort(sources, {}, [&](const Opening& a) { return a.turn(true, way); });
  std::ranges::sort(sinks, {}, [&](const Opening& a) { return a.turn(false, way); });

  const Traits& liquid = tick.rules[material_];
  const auto slowness = static_cast<std::int64_t>(pace::period(liquid.pace) * liquid.viscosity);
  const bool is_due = tick.number % (levelling_period * slowness) == 0;
  auto source = sources.begin();
  const Opening* last = nullptr;
  for (const Opening& sink : sinks) {
    while (source != sources.end() && source->air < sink.air) ++source;
    if (source == sources.end()) return;
    if (source->air != sink.air || source->depth >= sink.depth ||
        (last != nullptr && last->x == sink.x && last->y == sink.y))
      continue;
    tick.stirred.mark_cell(source->x, source->y);
    if (!is_due) return;
    shifts_.push_back({*source++, *(last = &sink), material_});
  }
}

std::int64_t Settler::fill(const Tick& tick, Stretch seed) {
  material_ = grid_.block(seed.strip, seed.y).right(std::countr_zero(seed.lanes)).material();
  density_ = density_of(tick.rules[material_]);
  return pools_.fill(seed, material_);
}

void Settler::examine(const Tick& tick, std::int64_t cells) {
  if (cells < (levels_ ? least_pool : least_lively_pool)) return;
  sources_.clear();
  sinks_.clear();
  overturning_ = 0;
  is_supported_ = false;
  for (const Stretch& stretch : pools_.shore()) trace(tick, stretch);
  const bool is_beside_field = cells >= least_lake / 2 && is_met();
  const bool is_stirred = is_restless(cells);
  const bool wakes = (is_stirred || is_beside_field) && !is_spent();
  const bool is_lake =
      cells >= least_lake && (wakes || is_beside_field) && add_lake(wakes && is_stirred);
  if (is_lake) {
    if (levels_ && !is_stirred) plan(tick);
    hand_over_surface(lakes.back());
  } else if (wakes) {
    list_cells(woken_, nullptr);
  } else if (levels_ && is_supported_) {
    plan(tick);
  }
}

void Settler::seek(const Tick& tick, int strip, int y) {
  Lanes lanes = ~pools_.seen(strip, y);
  if (lanes != 0) lanes &= pools_.still_in(strip, y);
  if (lanes == 0) return;
  if (!levels_) {
    const Site block = grid_.block(strip, y);
    const Lanes below = kernels_.find_material(block.down(1), empty_id);
    const Lanes drop = below & kernels_.find_material(block, empty_id);
    const auto drops_at = [&](int x) {
      return (grid_.matter_at(x, y) | grid_.matter_at(x, y + 1)) == 0;
    };
    lanes &= below | (drop << 1) | (drop >> 1) | Lanes{drops_at((strip * strip_width) - 1)} |
             (Lanes{drops_at((strip + 1) * strip_width)} << 63);
  }
  for (seeds_.assign(1, {strip, y, lanes}); !seeds_.empty();) {
    Stretch seed = seeds_.back();
    seed.lanes &= ~pools_.seen(seed.strip, seed.y);
    seed.lanes &= 0 - seed.lanes;
    if (seed.lanes == 0) {
      seeds_.pop_back();
    } else {
      examine(tick, fill(tick, seed));
    }
  }
}

void Settler::run(const Tick& tick) {
  levels_ = tick.number % levelling_period == 0;
  nearby_.clear();
  nearby_.add_with_neighbours(unsettled);
  if (levels_) unsettled.clear();
  scratch_.clear();
  scratch_.add(tick.sleep ? nearby_ : tick.awake);
  scratch_.add_with_neighbours(tick.stirred);
  field_.add_active(scratch_);
  pools_.review(scratch_);
  const bool has_room_for_lake = std::int64_t{grid_.width} * grid_.height >= least_lake / 2;
  if (has_room_for_lake) find_fringe();
  (tick.sleep ? nearby_ : tick.awake).for_each_tile([&](int strip, int band) {
    if ((tick.notes.around(strip, band) & TileNotes::pooled) == 0) return;
    if (pools_.is_deep({strip, band})) return seek(tick, strip, band * chunk_size);
    for (int y = band * chunk_size; y < grid_.band_end(band); ++y) seek(tick, strip, y);
  });
  if (has_room_for_lake) seek_lakes(tick);
  pools_.forget();

  std::ranges::sort(shifts_, {},
                    [](const Shift& shift) { return std::pair(shift.from.y, shift.from.x); });
  for (const auto& [from, to, material] : shifts_) {
    // Another pool's shift may have come first.
    if (can_give(grid_, field_, from, material) && can_take(grid_, field_, to))
      shift_cell(tick, from, to);
  }
  shifts_.clear();
  for (const Stretch& stretch : woken_) field_.carry(stretch.strip, stretch.y, stretch.lanes);
  woken_.clear();
  if (!lakes.empty()) find_banks();
}

}  // namespace alluvium::sand
