// Why sleeping changes nothing here: a pool that could flow marks itself as stirred, so one that is
// not looked at again is one that had nowhere to go, and has not changed since. All pools are
// planned before any is touched, so the order in which they are found does not matter.

#include "sand/flow/settler.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "sand/cells/stillness.hpp"

namespace alluvium::sand {
namespace {

constexpr int levelling_period = 4;
/// Cells. Anything smaller is a drop, and only runs.
constexpr int least_pool = 8;
/// And anything smaller than this is too small for the field.
constexpr int least_lively_pool = 32;
/// Rows of head at which the field takes over. Under a pocket it is more, since the field leaves a
/// pocket's pressure only about right.
constexpr int waking_head = 5;
constexpr int waking_head_under_pocket = 10;
constexpr int waking_overturn = 12;

bool is_air(std::uint8_t code) { return code == 0 || matter::is_gas(code); }

/// Carries an empty cell along its column, so that each cell on the way moves by one.
void carry_gap(const Tick& tick, int x, int from, int to) {
  const int way = to > from ? 1 : -1;
  for (int y = from; y != to; y += way) {
    tick.swap_cells(x, y, x, y + way);
    tick.note_edit(x, y);
  }
  tick.note_edit(x, to);
}

}  // namespace

Settler::Settler(const Grid& grid, const FieldKernels& kernels, Field& field,
                 const Pockets& pockets)
    : unsettled(grid.width, grid.height),
      grid_(grid),
      kernels_(kernels),
      field_(field),
      pockets_(pockets),
      flood_(grid),
      nearby_(unsettled) {}

Lanes Settler::still_in(int strip, int y) const {
  const Lanes carried = field_.carried[grid_.index(strip, y)];
  return carried == ~Lanes{0} ? 0
                              : kernels_.take_census(grid_.block(strip, y), 0).liquid & ~carried;
}

bool Settler::is_still(int x, int y) const {
  return is_settled(grid_, x, y) && !field_.is_carried(x, y);
}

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
  const Lanes own = flood_.member(strip, y);
  const Lanes left = (own << 1) | (strip > 0 ? flood_.member(strip - 1, y) >> 63 : 0);
  const Lanes right =
      (own >> 1) | (strip + 1 < grid_.strips ? flood_.member(strip + 1, y) << 63 : 0);
  const int first = strip * strip_width;
  for (const int lane : SetBits(lanes & ~flood_.member(strip, y - 1)))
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
  for (const int lane : SetBits(lanes & ~flood_.member(strip, y + 1))) {
    const std::uint8_t code = look(lane, 0, 1);
    const bool is_on_pool = matter::is_liquid(code) && is_still(first + lane, y + 1);
    is_supported_ |= is_on_pool || (code & matter::firm) != 0;
    on_liquid |= Lanes{is_on_pool} << lane;
  }
  // A pool weighs on those that it lies on, however far from what has been stirred they are.
  if (levels_ && on_liquid != 0) seeds_.push_back({strip, y + 1, on_liquid});
}

bool Settler::is_restless(int cells) const {
  if (cells < least_lively_pool) return false;
  if (overturning_ >= waking_overturn) return true;
  const auto depth = [](const Opening& opening) {
    constexpr float weight = density_scale * node_size / field_gravity;
    return opening.depth - static_cast<std::int64_t>(weight * opening.air);
  };
  std::int64_t highest = std::numeric_limits<std::int32_t>::max();
  std::int64_t lowest = std::numeric_limits<std::int32_t>::min();
  bool has_pocket = false;
  for (const Opening& source : sources_) {
    if (pockets_.is_bubble(source.x, source.y - source.cover - 1)) continue;
    highest = std::min(highest, depth(source));
    has_pocket |= source.air != 0;
  }
  for (const Opening& sink : sinks_) {
    if (pockets_.is_bubble(sink.x, sink.y - sink.cover)) continue;
    lowest = std::max(lowest, depth(sink));
    has_pocket |= sink.air != 0;
  }
  return lowest - highest >= density_ * (has_pocket ? waking_head_under_pocket : waking_head);
}

bool Settler::is_spent() const {
  return std::ranges::any_of(flood_.region(), [&](const Stretch& stretch) {
    return (field_.find_spent(stretch.strip, stretch.y) & nodes_of(stretch.lanes)) != 0;
  });
}

/// Cells go only to places under the same air, so that a pocket keeps its size.
void Settler::plan(const Tick& tick) {
  std::erase_if(sinks_, [&](const Opening& sink) { return !grid_.contains(sink.x, sink.y); });
  if (sources_.empty() || sinks_.empty()) return;
  const std::int64_t highest = std::ranges::min(sources_, {}, &Opening::depth).depth;
  const std::int64_t lowest = std::ranges::max(sinks_, {}, &Opening::depth).depth;
  std::erase_if(sources_, [&](const Opening& source) { return source.depth >= lowest; });
  std::erase_if(sinks_, [&](const Opening& sink) { return sink.depth <= highest; });
  // Taking a row from one end keeps it in one piece.
  const int way = tick.row_coin(-1, 2) ? 1 : -1;
  std::ranges::sort(sources_, {},
                    [&](const Opening& a) { return std::tuple(a.air, a.depth, way * a.x, a.y); });
  std::ranges::sort(sinks_, {}, [&](const Opening& a) {
    return std::tuple(a.air, -a.depth, way * a.x, a.y, a.cover);
  });

  const Traits& liquid = tick.rules[material_];
  const auto slowness = static_cast<std::int64_t>(pace::period(liquid.pace) * liquid.viscosity);
  const bool is_due = tick.number % (levelling_period * slowness) == 0;
  auto source = sources_.begin();
  const Opening* last = nullptr;
  for (const Opening& sink : sinks_) {
    while (source != sources_.end() && source->air < sink.air) ++source;
    if (source == sources_.end()) return;
    if (source->air != sink.air || source->depth >= sink.depth ||
        (last != nullptr && last->x == sink.x && last->y == sink.y))
      continue;
    tick.stirred.mark_cell(source->x, source->y);
    if (!is_due) return;
    shifts_.push_back({*source++, *(last = &sink), material_});
  }
}

void Settler::examine(const Tick& tick, Stretch seed) {
  material_ = grid_.block(seed.strip, seed.y).right(std::countr_zero(seed.lanes)).material();
  density_ = density_of(tick.rules[material_]);
  int cells = 0;
  flood_.fill(
      seed,
      [&](int strip, int y) {
        const Lanes alike = kernels_.find_material(grid_.block(strip, y), material_);
        return alike != 0 ? alike & still_in(strip, y) : 0;
      },
      [&](const Stretch& found) {
        if (cells < least_lively_pool) cells += std::popcount(found.lanes);
        return false;
      });
  if (cells < (levels_ ? least_pool : least_lively_pool)) return;

  sources_.clear();
  sinks_.clear();
  overturning_ = 0;
  is_supported_ = false;
  for (const Stretch& stretch : flood_.region()) trace(tick, stretch);
  if (is_restless(cells) && !is_spent()) {
    woken_.insert(woken_.end(), flood_.region().begin(), flood_.region().end());
  } else if (levels_ && is_supported_) {
    plan(tick);
  }
}

void Settler::seek(const Tick& tick, int strip, int y) {
  Lanes lanes = still_in(strip, y) & ~flood_.seen(strip, y);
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
    seed.lanes &= ~flood_.seen(seed.strip, seed.y);
    seed.lanes &= 0 - seed.lanes;
    if (seed.lanes == 0) {
      seeds_.pop_back();
    } else {
      examine(tick, seed);
    }
  }
}

/// Another pool's shift may have come first.
void Settler::make(const Tick& tick, const Shift& shift) const {
  const auto& [from, to, material] = shift;
  const auto is_covered = [&](int x, int y, int cover) {
    for (int row = y; row > y - cover; --row) {
      if (!is_still(x, row)) return false;
    }
    return true;
  };
  const int top = from.y - from.cover;
  if (grid_.site(from.x, from.y).material() != material ||
      !is_covered(from.x, from.y, from.cover + 1) ||
      (top > 0 && !is_air(grid_.matter_at(from.x, top - 1))) || !is_covered(to.x, to.y, to.cover) ||
      grid_.matter_at(to.x, to.y - to.cover) != 0)
    return;
  carry_gap(tick, to.x, to.y - to.cover, to.y);
  tick.swap_cells(from.x, from.y, to.x, to.y);
  tick.note_edit(to.x, to.y);
  carry_gap(tick, from.x, from.y, top);
}

void Settler::run(const Tick& tick) {
  levels_ = tick.number % levelling_period == 0;
  nearby_.clear();
  nearby_.add_with_neighbours(unsettled);
  if (levels_) unsettled.clear();
  (tick.sleep ? nearby_ : tick.awake).for_each_tile([&](int strip, int band) {
    if ((tick.notes.around(strip, band) & TileNotes::pooled) == 0) return;
    for (int y = band * chunk_size; y < grid_.band_end(band); ++y) seek(tick, strip, y);
  });
  flood_.forget();

  std::ranges::sort(shifts_, {},
                    [](const Shift& shift) { return std::pair(shift.from.y, shift.from.x); });
  for (const Shift& shift : shifts_) make(tick, shift);
  shifts_.clear();
  for (const Stretch& stretch : woken_) field_.carry(stretch.strip, stretch.y, stretch.lanes);
  woken_.clear();
}

}  // namespace alluvium::sand
