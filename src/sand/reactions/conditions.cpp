#include "sand/reactions/conditions.hpp"

#include <algorithm>

#include "sand/pressure/pockets.hpp"

namespace alluvium::sand {
namespace {

/// Cells of a pool that are searched for its surface.
constexpr std::size_t longest_pipe = 4096;

/// At most one cell outside the world.
MaterialId material_of(const Tick& tick, Point place) {
  return tick.grid.material_at(place.x, place.y);
}

std::uint8_t code_of(const Tick& tick, Point place) {
  return tick.rules[material_of(tick, place)].matter;
}

bool is_met(const Tick& tick, const Requirement& requirement, Point cell) {
  const auto has = [&](Point step) {
    return requirement.what.contains(material_of(tick, cell + step));
  };
  const bool is_there = requirement.side ? has(step_to(tick, cell, *requirement.side))
                                         : std::ranges::any_of(sides, has);
  return is_there == requirement.is_wanted;
}

/// The least of any air that it is in or touches: a fire lives while it has fresh air on any side.
double air_pressure_at(const Tick& tick, Point cell) {
  std::optional<float> least;
  for (const Point step : {Point{0, 0}, sides[0], sides[1], sides[2], sides[3]}) {
    const auto [x, y] = cell + step;
    const std::uint8_t code = code_of(tick, {x, y});
    if (matter::is_solid(code) || matter::is_liquid(code)) continue;
    const float pressure = tick.pockets.is_bubble(x, y) ? 0 : tick.pockets.pressure_at(x, y);
    least = std::min(least.value_or(pressure), pressure);
  }
  return least.value_or(0) / atmosphere;
}

/// Goes through the liquid from a cell of it, upward wherever it can, and gives what `look` first
/// finds at one.
template <class Look>
std::optional<Point> search_pool(const Tick& tick, Worker& worker, Point start, const Look& look) {
  const int way = (tick.lasting_dice.at(start.x, start.y) & 1) != 0 ? 1 : -1;
  worker.searched.clear();
  worker.frontier.assign(1, {start.x, start.y});
  while (!worker.frontier.empty() && worker.searched.size() < longest_pipe) {
    const Point place{worker.frontier.back()[0], worker.frontier.back()[1]};
    worker.frontier.pop_back();
    if (!worker.searched.insert((place.y * tick.grid.width) + place.x).second) continue;
    if (const std::optional<Point> found = look(place, way)) return found;
    for (const Point step : {Point{0, 1}, Point{way, 0}, Point{-way, 0}, Point{0, -1}}) {
      const Point next = place + step;
      if (matter::is_liquid(code_of(tick, next))) worker.frontier.push_back({next.x, next.y});
    }
  }
  return std::nullopt;
}

bool is_room(const Tick& tick, Point place) {
  return tick.grid.contains(place.x, place.y) && material_of(tick, place) == empty_id;
}

}  // namespace

Point step_to(const Tick& tick, Point cell, SideId side) {
  const auto [x, y] = direct_neighbours[static_cast<std::size_t>(
      tick.rules.facing_of(tick.grid.site(cell.x, cell.y)))];
  const Side& way = rule_sides[side];
  return {way.dx + (way.forward * x), std::clamp(way.dy + (way.forward * y), -1, 1)};
}

bool is_pinched(const Tick& tick, Point cell, Point step) {
  return step.x != 0 && step.y != 0 && matter::is_solid(code_of(tick, cell + Point{step.x, 0})) &&
         matter::is_solid(code_of(tick, cell + Point{0, step.y}));
}

std::optional<Transit> find_transit(const Tick& tick, Worker& worker, const Rule& rule, Point cell,
                                    Point step) {
  Transit transit{cell + step, cell};
  while (tick.grid.contains(transit.to.x, transit.to.y) &&
         material_of(tick, transit.to) == rule.subject)
    transit.to = transit.to - step;
  if (!tick.grid.contains(transit.from.x, transit.from.y)) return std::nullopt;
  if (!rule.reaction.head || !matter::is_liquid(code_of(tick, transit.from)))
    return is_room(tick, transit.to) ? std::optional(transit) : std::nullopt;

  // Cells of a liquid are alike, so one goes from the surface of the first pool to that of the
  // next.
  if (matter::is_liquid(code_of(tick, transit.to))) {
    const auto room =
        search_pool(tick, worker, transit.to, [&](Point place, int way) -> std::optional<Point> {
          for (const Point beside : {Point{0, 1}, Point{way, 0}, Point{-way, 0}, Point{0, -1}}) {
            if (is_room(tick, place + beside)) return place + beside;
          }
          return std::nullopt;
        });
    transit.to = room.value_or(transit.to);
    transit.is_direct = false;
  }
  if (!is_room(tick, transit.to)) return std::nullopt;
  const Point surface =
      search_pool(tick, worker, transit.from, [&](Point place, int) {
        const std::uint8_t above = code_of(tick, place + Point{0, -1});
        return above == 0 || matter::is_gas(above) ? std::optional(place) : std::nullopt;
      }).value_or(transit.from);
  // With no head it must end lower than it was, or two pools would trade for ever.
  if (transit.to.y <= surface.y - *rule.reaction.head) return std::nullopt;
  if (material_of(tick, surface) == material_of(tick, transit.from)) transit.from = surface;
  return transit;
}

Verdict judge(const Tick& tick, Worker& worker, const Rule& rule, Point cell, Point step) {
  const Reaction& reaction = rule.reaction;
  if (reaction.charged && *reaction.charged != tick.charges.is_charged(cell.x, cell.y))
    return Verdict::no;
  if (reaction.wet && *reaction.wet != matter::is_wet(tick.grid.site(cell.x, cell.y).matter()))
    return Verdict::no;
  for (const Requirement& requirement : rule.requirements) {
    if (!is_met(tick, requirement, cell)) return Verdict::no;
  }
  if (reaction.pressure_above || reaction.pressure_up_to) {
    const double pressure = air_pressure_at(tick, cell);
    if ((reaction.pressure_above && pressure <= *reaction.pressure_above) ||
        pressure > reaction.pressure_up_to.value_or(pressure))
      return Verdict::not_yet;
  }
  if (reaction.passes && !find_transit(tick, worker, rule, cell, step)) return Verdict::not_yet;
  return Verdict::yes;
}

}  // namespace alluvium::sand
