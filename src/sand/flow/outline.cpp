#include "sand/flow/outline.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <tuple>

#include "sand/cells/world_def.hpp"

namespace alluvium::sand {
namespace {

/// Places of one depth are taken from one side, by a coin, so that a part-filled row is in one
/// piece.
int first_side(const Tick& tick) { return tick.row_coin(-1, 1) ? 1 : -1; }

/// Orders as the three would. The second has up to 34 bits and its sign, and the third 20.
std::int64_t packed(int first, std::int64_t second, int third) {
  return (((first * (std::int64_t{1} << 35)) + second) * (1 << 20)) + third;
}

/// A tie of keys is rare, but must not go by the order in which the places were found.
template <class Key>
void sort_by(std::vector<BoundarySite>& boundaries, const Key& key_of, int way) {
  for (BoundarySite& boundary : boundaries) boundary.key = key_of(boundary);
  const auto rest = [&](const BoundarySite& boundary) {
    return std::tuple(boundary.y, way * boundary.dx, boundary.dy, boundary.steps);
  };
  std::ranges::sort(boundaries, [&](const BoundarySite& a, const BoundarySite& b) {
    return a.key != b.key ? a.key < b.key : rest(a) < rest(b);
  });
}

}  // namespace

bool is_in_pillar(PoolMap& pools, int x, int y) {
  return std::max(pools.distance_to_flank(x, y, -1), pools.distance_to_flank(x, y, 1)) <=
         widest_mouth + 1;
}

void sort_sinks(const Tick& tick, std::vector<BoundarySite>& sinks) {
  const int way = first_side(tick);
  sort_by(
      sinks,
      [&](const BoundarySite& sink) {
        const int column = max_world_side + (way * sink.x);
        return sink.urgency > 0
                   ? packed(-sink.urgency, column, sink.steps)
                   : packed(0, -sink.depth, ((sink.dy == 0 ? sink.steps : 0) << 15) + column);
      },
      way);
}

void Outline::trace(const Tick& tick, PoolMap& pools, const Pool& pool) {
  material_ = pool.material;
  traits_ = &tick.rules[material_];
  sources.clear();
  sinks.clear();
  mouths.clear();
  for (const Piece& piece : pool.pieces) add_edges(tick, pools, piece);
}

HWY_FLATTEN void Outline::add_edges(const Tick& tick, PoolMap& pools, const Piece& piece) {
  const int left = piece.strip * strip_width;
  const int y = piece.y;
  // Under the ceiling of a closed world there is a surface too, or a full one would never drain.
  for (const int lane : SetBits(y == 0 && !tick.grid.open ? piece.lanes : 0))
    sources.push_back({0, left + lane, 0, 0, -1});
  const Vicinity near = pools.vicinity(piece.strip, y);
  const Lanes lanes = piece.lanes & near.exposed();
  if (lanes == 0) return;

  // Its cover might make a leaking cell both a mouth and the source that was to feed it.
  for (const int lane : SetBits(lanes & (near(0, -1).gives | (near.covered() & ~near.leaking()))))
    add_surface(tick, left + lane, y);
  for (const int way : {-1, 1}) {
    for (const int lane : SetBits(lanes & near(way, 0).empty() & ~near(way, 1).gives))
      add_shore(tick, left + lane, y, way);
  }
  if (is_near_solid(tick, piece.strip, y))
    find_mouths(tick.grid, pools, {piece.strip, y, lanes}, mouths);
}

void Outline::add_surface(const Tick& tick, int x, int y) {
  const Grid& grid = tick.grid;
  BoundarySite boundary{std::int64_t{y} * traits_->density, x, y, 0, -1};
  for (; is_settled(grid, x, y - boundary.cover - 1); ++boundary.cover) {
    const Traits& above = tick.rules[grid.material_at(x, y - boundary.cover - 1)];
    if ((above.matter & matter::rank) >= (traits_->matter & matter::rank)) return;
    boundary.depth -= above.density;
  }
  const int top = y - boundary.cover - 1;
  // Under a bubble, or under another liquid on its way through, there is no surface.
  const MaterialId over = grid.material_at(x, top);
  if (!gives_way(grid, x, top) || (over != empty_id && over != grid.material_at(x, top + 1) &&
                                   (top < 1 || grid.matter_at(x, top - 1) != 0)))
    return;
  sources.push_back(boundary);
  if (top < 0 || grid.matter_at(x, top) != 0) return;
  boundary.depth -= traits_->density;
  boundary.steps = 1;
  sinks.push_back(boundary);
}

/// Where a pool can spread over something else.
void Outline::add_shore(const Tick& tick, int x, int y, int way) {
  const Grid& grid = tick.grid;
  BoundarySite boundary{std::int64_t{y} * traits_->density, x, y, way, 0, 1};
  for (; boundary.steps <= std::min(2 * traits_->spread, max_speed); ++boundary.steps) {
    const int at = boundary.place_x();
    if (!grid.contains(at, y) || grid.matter_at(at, y) != 0 || gives_way(grid, at, y + 1) ||
        grid.material_at(at, y + 1) == material_ ||
        matter::yields_to(grid.matter_at(at, y + 1), traits_->matter))
      break;
    sinks.push_back(boundary);
  }
}

bool Outline::holds(const Grid& grid, const BoundarySite& place) const {
  return grid.material_at(place.x, place.place_y()) == material_ &&
         is_settled(grid, place.x, place.place_y());
}

BoundarySite Outline::layer(BoundarySite boundary, int up) const {
  boundary.steps += up;
  boundary.depth -= std::int64_t{up} * traits_->density;
  return boundary;
}

template <class Test>
int Outline::count_layers(const BoundarySite& first, int up, const Test& is_usable) const {
  int count = 1;
  while (count < levelling_period * traits_->top_speed && is_usable(layer(first, up * count)))
    ++count;
  return count;
}

void Outline::deepen_sources(const Grid& grid, PoolMap& pools, const Stride& stride) {
  const auto slumps = [&](const BoundarySite& place) {
    const int reach = -stride.reach_at(place.depth);
    return reach > 0 && holds(grid, place) &&
           std::min(pools.distance_to_flank(place.x, place.place_y(), -1),
                    pools.distance_to_flank(place.x, place.place_y(), 1)) <= reach;
  };
  const auto subsides = [&](const BoundarySite& place) {
    return holds(grid, place) &&
           (-place.steps < stride.layers || is_in_pillar(pools, place.x, place.place_y()));
  };
  for (std::size_t i = 0, columns = sources.size(); i < columns; ++i) {
    const BoundarySite top = sources[i];
    // Under falling liquid a bank would be hollowed out, and leave a crest of spray behind.
    const bool is_bare =
        top.y < 2 || (grid.matter_at(top.x, top.y - 1) | grid.matter_at(top.x, top.y - 2)) == 0;
    const int steep = is_bare && top.cover == 0 ? count_layers(top, -1, slumps) : 0;
    const bool in_bank = steep > stride.layers;
    const int count = in_bank ? steep : count_layers(top, -1, subsides);
    for (int down = 0; down < count; ++down) {
      BoundarySite& source = down == 0 ? sources[i] : sources.emplace_back(layer(top, -down));
      // The columns of a bank sink together, each in proportion to how far it may.
      if (in_bank) source.urgency = 65 - (((2 * down) + 1) * 32 / count);
    }
  }
}

void Outline::raise_sinks(const Grid& grid, PoolMap& pools, const Stride& stride) {
  const auto is_empty = [&](const BoundarySite& place) {
    const int top = place.place_y() - place.cover;
    return top >= 0 && grid.matter_at(place.x, top) == 0;
  };
  const auto is_drop = [&](const BoundarySite& place) {
    return place.place_y() >= 0 && grid.material_at(place.x, place.place_y()) == material_ &&
           gives_way(grid, place.x, place.place_y());
  };
  // A bank that advances takes in the drops that are running down it.
  const auto banks_up = [&](const BoundarySite& place) {
    const int reach = stride.reach_at(place.depth);
    return reach > 0 && (is_empty(place) || is_drop(place)) &&
           std::min(pools.distance_to_bank(place.x, place.place_y(), -1),
                    pools.distance_to_bank(place.x, place.place_y(), 1)) <= reach;
  };
  const auto rises = [&](const BoundarySite& place) {
    return place.steps <= stride.layers && is_empty(place);
  };
  const auto bank_over = [&](const BoundarySite& foot) {
    const int count = foot.cover == 0 ? count_layers(foot, 1, banks_up) : 0;
    return count > stride.layers ? count : 0;
  };

  for (std::size_t i = 0, columns = sinks.size(); i < columns; ++i) {
    if (sinks[i].dy == 0) continue;
    const int steep = sinks[i].urgency = bank_over(sinks[i]);
    const int count = steep > 0 ? steep : count_layers(sinks[i], 1, rises);
    for (int up = 1; up < count; ++up) sinks.push_back(layer(sinks[i], up));
  }
  for (const BoundarySite& surface : sources) {
    BoundarySite foot = layer(surface, 1);
    if (!is_drop(foot)) continue;
    foot.urgency = bank_over(foot);
    for (int up = 0; up < foot.urgency; ++up) sinks.push_back(layer(foot, up));
  }
}

HWY_FLATTEN void Outline::add_layers(const Tick& tick, PoolMap& pools, const Stride& stride) {
  if (!sinks.empty()) raise_sinks(tick.grid, pools, stride);
  deepen_sources(tick.grid, pools, stride);
  const int way = first_side(tick);
  sort_by(
      sources,
      [&](const BoundarySite& source) {
        return packed(-source.urgency, source.depth, max_world_side + (way * source.x));
      },
      way);
  sort_sinks(tick, sinks);
}

}  // namespace alluvium::sand
