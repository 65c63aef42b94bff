// The part of `Displacer` for pools that the field does not move. They are found by a search, and
// rise at their lowest openings or sink at their highest. If they did so just beside the body, it
// would feel its own displacement as a wave, and never come to rest.

#include <tuple>

#include "sand/cells/stillness.hpp"
#include "sand/mechanics/displacer.hpp"

namespace alluvium::sand {
namespace {

/// Cells. The rest of a larger pool is left out.
constexpr int largest_pool = 1 << 18;
/// The same for a crevice that opens on a moving pool, whose waves spread what it is given.
constexpr int largest_moving_pool = 1 << 12;

}  // namespace

/// Of the pool that has just been found: the empty cells on it, or else its own cells under air.
std::vector<Point> Displacer::list_openings(bool are_empty, std::size_t count, Point near) const {
  std::vector<Point> openings;
  for (const auto& [strip, y, lanes] : flood_.region()) {
    for (const int lane : SetBits(y > 0 ? lanes & ~flood_.member(strip, y - 1) : 0)) {
      const Point over{(strip * strip_width) + lane, y - 1};
      if (is_solid(over) || !is_empty(over) || flow_.pockets.pressure_at(over.x, over.y) != 0)
        continue;
      if (are_empty || !is_empty({over.x, y})) openings.push_back({over.x, are_empty ? y - 1 : y});
    }
  }
  std::ranges::sort(openings, {}, [&](Point place) {
    const int apart = place.x - near.x;
    return std::tuple(are_empty ? -place.y : place.y, std::abs(apart),
                      (apart < 0) == (near.y % 2 == 0));
  });
  // Further layers, if that one is not enough.
  for (std::size_t i = 0; i < openings.size() && openings.size() < count; ++i) {
    const Point next = openings[i] + sides[are_empty ? 3 : 1];
    if (!is_solid(next) && (are_empty ? is_empty(next) : is_settled(grid_, next.x, next.y)))
      openings.push_back(next);
  }
  return openings;
}

void Displacer::level(const Tick& tick, Point seed, std::span<const Arrival> arrivals,
                      std::span<const Point> holes) {
  int size = 0;
  int largest = largest_pool;
  flood_.fill(
      {seed.x >> 6, seed.y, bit(seed.x & 63)},
      [&](int strip, int y) {
        return flow_.zone.kernels.take_census(grid_.block(strip, y), 0).liquid |
               wet_holes_.in(strip, y);
      },
      [&](Stretch found) {
        if ((found.lanes & flow_.field.carried[grid_.index(found.strip, found.y)]) != 0)
          largest = largest_moving_pool;
        return (size += count_of(found.lanes)) > largest;
      });
  const auto is_member = [&](Point place) {
    return has_bit(flood_.member(place.x >> 6, place.y), place.x & 63);
  };
  std::vector<Point> room;
  std::ranges::copy_if(holes, std::back_inserter(room),
                       [&](Point place) { return is_member(place) && is_empty(place); });
  std::vector<Evicted*> cells;
  for (const auto& [place, evicted] : arrivals) {
    if (is_member(place) && !evicted->is_placed) cells.push_back(evicted);
  }

  const std::size_t wanted = room.size();
  const std::vector<Point> openings =
      wanted == cells.size()
          ? std::vector<Point>()
          : list_openings(cells.size() > wanted,
                          std::max(wanted, cells.size()) - std::min(wanted, cells.size()), seed);
  if (cells.size() > wanted) room.insert(room.end(), openings.begin(), openings.end());
  for (std::size_t i = 0; i < room.size() && i < std::max(wanted, cells.size()); ++i) {
    if (i < cells.size()) {
      if (is_empty(room[i])) put(tick, *cells[i], room[i]);
    } else if (i - cells.size() < openings.size()) {
      const Point from = openings[i - cells.size()];
      if (!matter::is_liquid(grid_.site(from.x, from.y).matter())) continue;
      Evicted moved = evict(tick, from, 0, 0);
      put(tick, moved, room[i]);
      vacate(tick, from);
    }
  }
}

void Displacer::level_standing_pools(const Tick& tick) {
  const auto stands = [&](Point place) {
    return grid_.contains(place.x, place.y) && is_settled(grid_, place.x, place.y);
  };
  std::vector<Point> holes;
  for (const auto& [place, shove] : holes_) {
    if (shove == std::ssize(shoves_) || !is_empty(place) || seams_.has(place) ||
        wet_holes_.has(place))
      continue;
    const Point source = shoves_[shove].from.to_world(shoves_[shove].to.to_body(place));
    if (!stands(source) || flow_.field.is_carried(source.x, source.y)) continue;
    holes.push_back(place);
    wet_holes_.add(place);
  }
  std::vector<Arrival> arrivals;
  for (Evicted& evicted : evicted_) {
    if (evicted.is_placed || evicted.pool != 0 || !matter::is_liquid(evicted.cell.code())) continue;
    // With no field to make a splash, a fast body makes it by throwing the liquid.
    if (holes.empty() && shoves_[evicted.shove].body->speed() > 2 * throwing_speed) continue;
    if (const auto target = target_of(evicted); target && stands(*target))
      arrivals.emplace_back(*target, &evicted);
  }
  const auto level_from = [&](Point seed) {
    if (!has_bit(flood_.seen(seed.x >> 6, seed.y), seed.x & 63)) level(tick, seed, arrivals, holes);
  };
  for (const Arrival& arrival : arrivals) level_from(arrival.first);
  for (const Point hole : holes) level_from(hole);
  flood_.forget();
  wet_holes_.clear();
}

}  // namespace alluvium::sand
