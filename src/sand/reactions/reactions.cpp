#include "sand/reactions/reactions.hpp"

#include <algorithm>
#include <numeric>

#include "sand/reactions/conditions.hpp"
#include "sand/reactions/copying.hpp"
#include "sand/reactions/neighbourhood.hpp"

namespace alluvium::sand {
namespace {

/// `blasts` is given if the reaction is one.
void change_cells(const Neighbourhood& cells, const Reaction& reaction, Point other,
                  MaterialId touched, Blasts* blasts) {
  Chronicle& chronicle = cells.tick.chronicle;
  const auto change = [&](int dx, int dy, const auto& result) {
    const MaterialId was = cells.get(dx, dy);
    cells.set(dx, dy, result);
    if (chronicle.is_kept())
      chronicle.note_change(cells.x + dx, cells.y + dy, was, cells.get(dx, dy));
  };
  if (reaction.other_becomes) {
    change(other.x, other.y, *reaction.other_becomes);
    for (const auto& [dx, dy] : direct_neighbours) {
      if (reaction.burst && cells.get(other.x + dx, other.y + dy) == touched) {
        change(other.x + dx, other.y + dy, *reaction.other_becomes);
      }
    }
  }
  if (reaction.gives_off && cells.get(0, -1) == empty_id) change(0, -1, *reaction.gives_off);
  if (!reaction.becomes) return;
  if (blasts != nullptr) return blasts->light_charge(cells, reaction.blast, *reaction.becomes);
  const std::int16_t heat = *cells.tick.heat.at(cells.x, cells.y);
  change(0, 0, *reaction.becomes);
  if (reaction.latent > 0) cells.tick.set_heat(cells.x, cells.y, heat);
}

void throw_cell(const Neighbourhood& cells, Point place, Throw speeds, Point ahead) {
  const Speed speed({speeds[0] * ahead.x, (speeds[0] * ahead.y) + speeds[1]});
  cells.toss(place.x, place.y, speed.vx, speed.vy);
}

/// It drives a column of air, since the field would turn a push on one node into a small eddy.
void blow(const Neighbourhood& cells, Wind& wind, Point ahead, float speed) {
  constexpr float share = 0.1F;
  constexpr int reach = 8 * node_size;
  for (int distance = 1; cells.tick.air && distance <= reach; ++distance) {
    const Point place{cells.x + (distance * ahead.x), cells.y + (distance * ahead.y)};
    if (!cells.tick.grid.contains(place.x, place.y)) return;
    if ((cells.tick.grid.matter_at(place.x, place.y) & matter::rank) > matter::gas) return;
    if (distance % node_size == 0)
      wind.push(place.x, place.y,
                {speed * static_cast<float>(ahead.x), speed * static_cast<float>(ahead.y)}, share);
  }
}

}  // namespace

Blasts& Reactions::blasts(const Grid& grid) {
  if (!blasts_) blasts_ = std::make_unique<Blasts>(grid, kernels_, field_, wind_, fleet_);
  return *blasts_;
}

void Reactions::react(const Tick& tick, Worker& worker, const Rule& rule, const Event& event) {
  const Neighbourhood cells(tick, worker, event);
  const Reaction& reaction = rule.reaction;
  const Point own{event.x, event.y};
  Point other{event.dx, event.dy};
  if (rule.is_fussy && judge(tick, worker, rule, own, other) != Verdict::yes) return;
  const std::optional<Transit> transit =
      reaction.passes ? find_transit(tick, worker, rule, own, other) : std::nullopt;
  const Site site = tick.grid.site(own.x, own.y);
  const auto [ahead_x, ahead_y] =
      direct_neighbours[static_cast<std::size_t>(tick.rules.facing_of(site))];
  const Point ahead{ahead_x, ahead_y};

  if (transit) other = transit->from - own;
  change_cells(cells, reaction, other, event.other,
               reaction.blast > 0 ? &blasts(tick.grid) : nullptr);
  if (reaction.warms != 0) cells.warm(reaction.warms);
  if (reaction.gas != 0) cells.add_gas(reaction.gas);
  if (reaction.blows != 0) blow(cells, wind_, ahead, static_cast<float>(reaction.blows));
  if (reaction.turns && cells.traits(0, 0).faces) {
    site.face(static_cast<Facing>(static_cast<int>(site.facing()) ^ 1));
    tick.note_edit(own.x, own.y);
  }
  if (reaction.leaps) throw_cell(cells, {}, *reaction.leaps, ahead);
  if (reaction.throws && (!transit || transit->is_direct))
    throw_cell(cells, other, *reaction.throws, ahead);
  if (reaction.swaps) cells.swap({}, other);
  if (transit) cells.swap(other, transit->to - own, true);
}

void Reactions::roll(const Tick& tick, Crew& crew, const Heat& heat) {
  crew.awake.add(reacting);
  crew.awake.add(waiting);
  heat.add_active(crew.awake);
  crew.awake.add_with_neighbours(tick.stirred);
  reacting.clear();
  waiting.clear();
  crew.share_bands([&](int band, Worker& worker) { crew.kernels.react_band(tick, worker, band); });
}

/// Their keys are random, so the top bits put nearly all of them in order.
void Reactions::sort_events(std::span<const Event> events) {
  const int bits = 64 - std::countl_zero(std::uint64_t{events.size()} | 1);
  const auto bucket_of = [&](const Event& event) {
    return static_cast<std::size_t>(event.key >> (64 - bits));
  };
  starts_.assign((std::size_t{1} << bits) + 1, 0);
  for (const Event& event : events) ++starts_[bucket_of(event) + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  sorted_.resize(events.size());
  for (const Event& event : events) sorted_[starts_[bucket_of(event)]++] = event;
  for (std::size_t i = 1; i < sorted_.size(); ++i) {
    for (std::size_t at = i; at > 0 && sorted_[at] < sorted_[at - 1]; --at)
      std::swap(sorted_[at], sorted_[at - 1]);
  }
}

void Reactions::apply_events(const Tick& tick, std::span<Worker> workers) {
  std::vector<Event>& events = gather(workers, &Worker::events);
  sort_events(events);

  for (const Event& event : sorted_) {
    const Rule& rule = tick.rules.rule(event.rule);
    const Neighbourhood cells(tick, workers.front(), event);
    const bool touches = (event.dx | event.dy) == 0 || cells.get(event.dx, event.dy) == event.other;
    if (cells.get(0, 0) != rule.subject || !touches) continue;
    if (!rule.copies) {
      react(tick, workers.front(), rule, event);
    } else if (event.other == empty_id) {
      cells.set(event.dx, event.dy, tick.grid.site(event.x, event.y).life());
    } else {
      teach_source(tick, event.x, event.y, event.other);
    }
  }
  events.clear();
  if (blasts_) blasts_->detonate();
}

void Reactions::set_off(const Tick& tick, Worker& worker, const Bomb& bomb) {
  const Neighbourhood cells(tick, worker,
                            {.key = tick.dice.fork(Purpose::bombs).at(bomb.x, bomb.y),
                             .x = static_cast<std::int16_t>(bomb.x),
                             .y = static_cast<std::int16_t>(bomb.y)});
  constexpr double debris_share = 0.5;
  const Outcome debris{{bomb.debris, debris_share}};
  blasts(tick.grid).light_bomb(cells, bomb.radius, debris);
  blasts_->detonate();
}

}  // namespace alluvium::sand
