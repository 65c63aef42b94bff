#include "sand/reactions/seepage.hpp"

#include <algorithm>

#include "sand/cells/stillness.hpp"
#include "sand/reactions/neighbourhood.hpp"

namespace alluvium::sand {
namespace {

constexpr int seeping_period = 8;
/// Cells. No line is longer than a chunk, so that a change wakes all that it feeds.
constexpr int shortest_line = 9;
constexpr int longest_line = 15;
/// In each period. Drying is also surer by the second for each degree over the ambient.
constexpr double wetting_chance = 0.5;
constexpr double drying_chance = 1.0 / 32;
constexpr double drying_a_degree = 1.0 / 64;

std::optional<Point> find_feed(const Tick& tick, Point grain) {
  const Grid& grid = tick.grid;
  const MaterialSet& liquids = tick.rules[grid.material_at(grain.x, grain.y)].soaks;
  const std::uint64_t roll = tick.lasting_dice.at(grain.x, grain.y);
  const int reach =
      shortest_line + static_cast<int>((roll >> 1) % (longest_line - shortest_line + 1));
  const int way = (roll & 1) != 0 ? 1 : -1;
  for (const Point step :
       {Point{0, -1}, Point{way, -1}, Point{-way, -1}, Point{way, 0}, Point{-way, 0}}) {
    Point at = grain;
    for (int distance = 0; distance < reach; ++distance, at = at + step) {
      const Point next = at + step;
      const bool is_walled = matter::is_solid(grid.matter_at(next.x, at.y)) &&
                             matter::is_solid(grid.matter_at(at.x, next.y));
      if (is_walled) break;
      if (liquids.contains(grid.material_at(next.x, next.y)) && is_settled(grid, next.x, next.y))
        return next;
      if (!matter::is_wet(grid.matter_at(next.x, next.y))) break;
    }
  }
  return std::nullopt;
}

}  // namespace

void Seepage::consider(const Tick& tick, Point grain, bool is_wet) {
  const std::optional<Point> feed = find_feed(tick, grain);
  if (feed.has_value() == is_wet) return;
  pending.mark_cell(grain.x, grain.y);
  const double warmth = std::max<int>(*tick.heat.at(grain.x, grain.y), 0) / double{heat_scale};
  const std::uint64_t roll = tick.dice.fork(Purpose::seep).at(grain.x, grain.y);
  if (Chance(is_wet ? std::min(drying_chance + (drying_a_degree * warmth), 1.0) : wetting_chance)
          .hit(roll))
    soakings_.push_back({mix(roll), grain, feed});
}

void Seepage::survey_tile(const Tick& tick, const Kernels& kernels, int strip, int band) {
  const Grid& grid = tick.grid;
  const auto beside = [&](Lanes damp, int y) {
    const auto is_damp = [&](int x) {
      const std::uint8_t code = grid.matter_at(x, y);
      return Lanes{matter::is_liquid(code) || matter::is_wet(code)};
    };
    return (damp << 1) | (damp >> 1) | is_damp((strip * strip_width) - 1) |
           (is_damp((strip + 1) * strip_width) << 63);
  };
  Dampness above = kernels.find_dampness(grid.block(strip, (band * chunk_size) - 1));
  for (int y = band * chunk_size; y < grid.band_end(band); ++y) {
    const Dampness here = kernels.find_dampness(grid.block(strip, y));
    const Lanes covered = above.liquid | above.wet;
    above = here;
    if (here.resting == 0) continue;
    const Lanes reached = covered | beside(covered, y - 1) | beside(here.liquid | here.wet, y);
    Lanes grains = here.resting & ((here.wet & ~covered) | (~here.wet & reached));
    if (grains != 0) grains &= kernels.find_members(grid.block(strip, y), tick.rules.soakers().set);
    for (const int lane : SetBits(grains))
      consider(tick, {(strip * strip_width) + lane, y}, (here.wet & bit(lane)) != 0);
  }
}

void Seepage::run(const Tick& tick, Crew& crew) {
  pending.add(tick.stirred);
  if (tick.number % seeping_period != 0) return;
  due_.clear();
  tick.sleep ? due_.add_with_neighbours(pending) : due_.fill();
  pending.clear();
  due_.for_each_tile([&](int strip, int band) { survey_tile(tick, crew.kernels, strip, band); });

  std::ranges::sort(soakings_, {},
                    [](const Soaking& s) { return std::tuple(s.key, s.grain.x, s.grain.y); });
  for (const auto& [key, grain, liquid] : soakings_) {
    const Site site = tick.grid.site(grain.x, grain.y);
    if (liquid && !matter::is_liquid(tick.grid.matter_at(liquid->x, liquid->y))) continue;
    if (liquid && tick.rules[site.material()].porosity.hit(mix(key))) {
      Neighbourhood(
          tick, crew.workers.front(),
          {.x = static_cast<std::int16_t>(liquid->x), .y = static_cast<std::int16_t>(liquid->y)})
          .set(0, 0, empty_id);
    }
    site.matter() ^= matter::leaning;
    tick.note_edit(grain.x, grain.y);
  }
  soakings_.clear();
}

}  // namespace alluvium::sand
