#include "sand/reactions/burst.hpp"

#include <cmath>
#include <optional>

#include "sand/reactions/neighbourhood.hpp"

namespace alluvium::sand {
namespace {

/// Atmospheres. With less, nothing is looked at.
constexpr float least_burst = 0.1F;

/// A straight way out through a wall.
struct Breach {
  float strength = 0;  ///< Of all its cells, and of the pressure outside, in atmospheres.
  std::uint64_t key = 0;
  int x = 0;  ///< Its first cell.
  int y = 0;
  std::array<int, 2> way{};
  int thickness = 0;
};

/// If it is no stronger than `limit`.
std::optional<Breach> try_wall(const Tick& tick, const Pockets& pockets, Breach breach,
                               float limit) {
  int x = breach.x;
  int y = breach.y;
  for (; tick.grid.contains(x, y) && matter::is_solid(tick.grid.matter_at(x, y));
       x += breach.way[0], y += breach.way[1]) {
    breach.strength += tick.rules[tick.grid.site(x, y).material()].strength;
    ++breach.thickness;
    if (breach.strength > limit) return std::nullopt;
  }
  if (breach.thickness == 0 || (!tick.grid.contains(x, y) && !tick.grid.open)) return std::nullopt;
  if (tick.grid.contains(x, y) && pockets.is_in_last(x, y)) return std::nullopt;
  breach.strength += pockets.pressure_at(x, y) / atmosphere;
  breach.key = tick.dice.fork(Purpose::burst).at(breach.x, breach.y);
  return breach.strength <= limit ? std::optional(breach) : std::nullopt;
}

std::optional<Breach> find_weakest(const Tick& tick, const Pockets& pockets,
                                   std::span<const Stretch> region, float pressure) {
  std::optional<Breach> weakest;
  for (const auto& [strip, y, lanes] : region) {
    for (const auto& way : direct_neighbours) {
      const Lanes inner =
          way[1] != 0 ? pockets.last_in(strip, y + way[1]) : (way[0] < 0 ? lanes << 1 : lanes >> 1);
      for (const int lane : SetBits(lanes & ~inner)) {
        const auto found =
            try_wall(tick, pockets,
                     {.x = (strip * strip_width) + lane + way[0], .y = y + way[1], .way = way},
                     weakest ? weakest->strength : pressure);
        if (found && (!weakest || std::pair(found->strength, found->key) <
                                      std::pair(weakest->strength, weakest->key)))
          weakest = found;
      }
    }
  }
  return weakest;
}

/// What is no stronger than the wall goes with it, in a ragged hole.
void burst(const Tick& tick, Worker& worker, Wind& wind, const Breach& breach) {
  const Neighbourhood cells(tick, worker,
                            {.key = breach.key,
                             .x = static_cast<std::int16_t>(breach.x),
                             .y = static_cast<std::int16_t>(breach.y)});
  const auto [out_x, out_y] = breach.way;
  const float speed = std::min<float>(4 + (4 * std::sqrt(breach.strength)), max_speed);
  const int half_width = 5 + breach.thickness;
  Happening breakage{Happening::Kind::breakage, breach.x, breach.y, cells.get(0, 0),
                     cells.traits(0, 0).rubble, 0,        speed};
  for (int across = -half_width; across <= half_width; ++across) {
    for (int along = -2 * half_width; along < 3 * half_width; ++along) {
      const int dx = (along * out_x) + (across * out_y);
      const int dy = (along * out_y) + (across * out_x);
      if (!tick.grid.contains(breach.x + dx, breach.y + dy)) continue;
      if (std::abs(across) <= half_width / 2)
        wind.push(breach.x + dx, breach.y + dy,
                  {speed * static_cast<float>(out_x), speed * static_cast<float>(out_y)}, 0.2F);
      const Traits& traits = cells.traits(dx, dy);
      const auto luck = static_cast<int>(cells.roll(dx, dy) >> 62);
      if (along < 0 || along >= breach.thickness || std::abs(across) + luck > half_width ||
          !matter::is_solid(traits.matter) || traits.strength > breach.strength)
        continue;
      cells.shatter(dx, dy);
      ++breakage.cells;
      const int thrown = static_cast<int>(speed) - luck;
      cells.toss(dx, dy, (vx_scale * thrown * out_x) + (3 * across * out_y * out_y),
                 (thrown * out_y) + ((across / 2 - 2) * out_x * out_x));
    }
  }
  if (breakage.cells > 0) tick.chronicle.note(breakage);
}

}  // namespace

void press_on_walls(const Tick& tick, Worker& worker, const Field& field, Pockets& pockets,
                    Wind& wind) {
  if (worker.puffs.empty()) return;
  std::vector<Breach> breaches;
  pockets.add_gas(tick, field, worker.puffs, [&](std::span<const Stretch> region, float pressure) {
    if (pressure < least_burst * atmosphere) return;
    if (const auto weakest = find_weakest(tick, pockets, region, pressure / atmosphere))
      breaches.push_back(*weakest);
  });
  for (const Breach& breach : breaches) burst(tick, worker, wind, breach);
  worker.puffs.clear();
}

}  // namespace alluvium::sand
