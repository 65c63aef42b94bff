#include "sand/flow/pressure.hpp"

#include <algorithm>
#include <functional>

namespace alluvium::sand {
namespace {

/// Cells. Anything smaller is a drop, and only runs.
constexpr int least_pool = 8;
/// A surface moves by one more cell at each levelling for so many cells of head, up to a cell a
/// tick.
constexpr int head_a_layer = 6;
/// With less, a jet that points up would rise above its own source.
constexpr int least_fountain_head = 12;
/// Eighths of an opening that a flow fills, as in a sharp-edged hole in a real tank.
constexpr int discharge = 5;
/// A fountain is a spray.
constexpr int fountain_discharge = 3;

/// What has been painted in mid-air is still, but only until it starts to fall.
bool is_supported(PoolMap& pools, const Pool& pool) {
  return std::ranges::any_of(pool.pieces, [&](const Piece& piece) {
    return (piece.lanes & ~pools.settled_as(pool.material, piece.strip, piece.y + 1) &
            ~pools.block(piece.strip, piece.y + 1).gives) != 0;
  });
}

}  // namespace

void Pressure::plan(const Tick& tick, PoolMap& pools, const Pool& pool, Flows& flows) {
  if (pool.cells < least_pool) return;
  material_ = pool.material;
  traits_ = &tick.rules[material_];
  outline_.trace(tick, pools, pool);
  std::vector<BoundarySite>& sinks = outline_.sinks;
  if (outline_.sources.empty()) return;

  const BoundarySite highest = std::ranges::min(outline_.sources, {}, &BoundarySite::depth);
  highest_ = highest.depth;
  std::erase_if(sinks, [&](const BoundarySite& sink) { return sink.depth <= highest_; });
  if ((sinks.empty() && outline_.mouths.empty()) || !is_supported(pools, pool)) return;
  open_jets(tick, pools, flows);
  if (sinks.empty() && spouts_.empty()) return;
  tick.stirred.mark_cell(highest.x, highest.y);

  // A slow liquid moves at the same few ticks as it falls.
  const int period = pace::period(traits_->pace);
  if (tick.number % period != 0) spouts_.clear();
  if (tick.number % (std::int64_t{levelling_period} * period) != 0) sinks.clear();
  if (!sinks.empty() || !spouts_.empty()) route(tick, pools, pool, flows);
}

void Pressure::route(const Tick& tick, PoolMap& pools, const Pool& pool, Flows& flows) {
  std::int64_t lowest = highest_;
  for (const auto* boundaries : {&outline_.sinks, &spouts_}) {
    for (const BoundarySite& boundary : *boundaries) lowest = std::max(lowest, boundary.depth);
  }
  std::erase_if(outline_.sources,
                [&](const BoundarySite& source) { return source.depth >= lowest; });
  const auto head = static_cast<int>((lowest - highest_) / traits_->density);
  outline_.add_layers(tick, pools,
                      {.layers = std::min(1 + (head / head_a_layer), levelling_period),
                       .highest = highest_,
                       .lowest = lowest,
                       .reach = levelling_period * speed_at(lowest) / 2});
  sort_sinks(tick, spouts_);

  throat_.measure(pool);
  next_source_ = 0;
  const BoundarySite& first = outline_.sources.front();
  const std::uint64_t order = mix((static_cast<std::uint64_t>(first.y) << 32) + first.x);
  plan_shifts(tick.grid, order, flows);
  plan_outflow(tick, order, flows);
}

void Pressure::open_jets(const Tick& tick, PoolMap& pools, Flows& flows) {
  const std::int64_t density = traits_->density;
  spouts_.clear();
  for (const Mouth& mouth : outline_.mouths) {
    if (mouth.top * density < highest_) continue;
    flows.held.push_back(mouth);
    if (mouth.dx != 0 || mouth.dy != 0)
      add_jet(tick, {mouth.y * density, mouth.x, mouth.y, mouth.dx, mouth.dy});
  }
  const auto is_fountain = [&](const BoundarySite& sink) {
    return sink.dy < 0 && sink.cover == 0 &&
           sink.depth - highest_ >= least_fountain_head * density &&
           is_near_solid(tick, sink.x / strip_width, sink.y) &&
           is_nozzle(tick.grid, sink.x, sink.y);
  };
  const auto nozzles = std::ranges::partition(outline_.sinks, std::not_fn(is_fountain));
  for (const BoundarySite& nozzle : nozzles) {
    tick.stirred.mark_cell(nozzle.x, nozzle.y);
    add_jet(tick, nozzle);
  }
  outline_.sinks.erase(nozzles.begin(), nozzles.end());
  // What heaps up on a nozzle is to pour away, and not be pushed up as a standing column.
  std::erase_if(outline_.sinks, [&](const BoundarySite& sink) {
    return sink.dy < 0 && sink.depth - highest_ >= least_fountain_head * density &&
           sink.y + 1 < tick.grid.height && is_in_pillar(pools, sink.x, sink.y) &&
           is_in_pillar(pools, sink.x, sink.y + 1);
  });
}

/// What leaves in one tick lies along as many cells as its speed.
void Pressure::add_jet(const Tick& tick, BoundarySite mouth) {
  const Dice dice = tick.dice.fork(Purpose::jet);
  const int speed = speed_at(mouth.depth);
  for (mouth.steps = 1; mouth.steps <= speed; ++mouth.steps) {
    if (static_cast<int>(dice.at(mouth.place_x(), mouth.place_y()) >> 61) <
        (mouth.dy < 0 ? fountain_discharge : discharge))
      spouts_.push_back(mouth);
  }
}

/// Torricelli's law, v² = 2gh, to the nearest whole speed. A falling cell gains 3/4 a tick.
int Pressure::speed_at(std::int64_t depth) const {
  const std::int64_t four_squares =
      3 * pace::gravity_quarters(traits_->pace) * (depth - highest_) / (2 * traits_->density);
  int speed = 1;
  while (speed < traits_->top_speed && (4 * speed * (speed + 1)) < four_squares) ++speed;
  return speed;
}

const BoundarySite* Pressure::draw_for(const BoundarySite& sink, int ticks) {
  const std::vector<BoundarySite>& sources = outline_.sources;
  // After the banks come the flat surfaces, highest first. One of those that is too low for this
  // sink may yet serve a jet.
  for (;; ++next_source_) {
    if (next_source_ == sources.size()) return nullptr;
    if (sources[next_source_].depth < sink.depth) break;
    if (sources[next_source_].urgency == 0) return nullptr;
  }
  const BoundarySite& source = sources[next_source_];
  const int allowance = divide_up(speed_at(sink.depth) * ticks * discharge, 8);
  if (!throat_.pass(source.x, source.y, sink.x, sink.y, allowance, traits_->top_speed * ticks))
    return nullptr;
  ++next_source_;
  return &source;
}

void Pressure::plan_shifts(const Grid& grid, std::uint64_t order, Flows& flows) {
  int refused = -1;  // A column of a bank, in which anything more would stand over a gap.
  for (const BoundarySite& sink : outline_.sinks) {
    const bool in_bank = sink.urgency > 0;
    if (in_bank && sink.x == refused) continue;
    const bool is_drop = in_bank && grid.matter_at(sink.x, sink.place_y()) != 0;
    if (const BoundarySite* source = is_drop ? &sink : draw_for(sink, levelling_period)) {
      flows.shifts.push_back({order, material_, *source, sink});
    } else {
      refused = sink.x;
    }
  }
}

void Pressure::plan_outflow(const Tick& tick, std::uint64_t order, Flows& flows) {
  Outflow outflow{order, material_};
  const std::span sources = std::span(outline_.sources).subspan(next_source_);
  const Dice dice = tick.dice.fork(Purpose::jet);
  for (const BoundarySite& to : spouts_) {
    if (draw_for(to, outline_.sinks.empty() ? 1 : levelling_period + 1) == nullptr) continue;
    const int speed = speed_at(to.depth);
    Spurt& spurt = outflow.spurts.emplace_back(Spurt{to});
    spurt.speed.vx = to.dx * speed * vx_scale;
    spurt.speed.vy = to.dy * speed;
    if (to.dy < 0) {
      // It opens like a fan, with none going straight up, so that what falls back misses it.
      const std::uint64_t roll = dice.at(to.place_x(), to.place_y());
      const int fan = fan_at(tick.grid, to.x, to.y);
      const int way = fan > 0 || (fan == 0 && (roll & 8) != 0) ? 1 : -1;
      spurt.speed.vx = (3 * fan) + (way * (7 + static_cast<int>(roll & 7)));
      ++spurt.speed.vy;  // It starts some way above its nozzle, and gravity takes more from it.
    }
  }
  if (outflow.spurts.empty()) return;
  const std::span offered = sources.first(std::min(sources.size(), 3 * outflow.spurts.size()));
  outflow.sources.assign(offered.begin(), offered.end());
  flows.outflows.push_back(std::move(outflow));
}

}  // namespace alluvium::sand
