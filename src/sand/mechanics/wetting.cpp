#include "sand/mechanics/wetting.hpp"

#include <functional>
#include <limits>
#include <map>
#include <utility>

#include "sand/cells/stillness.hpp"

namespace alluvium::sand {
namespace {

/// Standing liquid that is less deep on a body is a film, and not part of the pool beside it.
constexpr int deepest_film = 3;
/// Edges. A shorter run of liquid may be a drop in a crack.
constexpr std::size_t least_true_run = 6;
constexpr int longest_surface_search = 4096;  ///< Blocks.

bool is_open_air(const Grid& grid, int x, int y) { return y < 0 || gives_way(grid, x, y); }

/// The cells of standing liquid from there up.
int depth_at(const Grid& grid, Point place) {
  int top = place.y;
  while (top >= 0 && is_settled(grid, place.x, top)) --top;
  return place.y - top;
}

/// A cell of the same pool that has air over it; or the seed, if there is none within reach.
Point find_surface(const Grid& grid, const FieldKernels& kernels, Flood& flood, Point seed) {
  int blocks = 0;
  flood.fill(
      {seed.x >> 6, seed.y, bit(seed.x & 63)},
      [&](int strip, int y) { return kernels.take_census(grid.block(strip, y), 0).liquid; },
      [&](Stretch found) {
        const Lanes bare =
            found.lanes &
            (found.y > 0 ? kernels.take_census(grid.block(found.strip, found.y - 1), 0).air
                         : ~Lanes{0});
        // One or two cells are a bubble, or a gap at the body's side.
        if (count_of(bare) < 3) return ++blocks == longest_surface_search;
        seed = {(found.strip * strip_width) + std::countr_zero(bare), found.y};
        return true;
      });
  flood.forget();
  return seed;
}

}  // namespace

void Wetting::classify(const Tick& tick, const Flow& flow, Sample& sample) {
  const auto [x, y] = sample.place;
  if (!tick.grid.contains(x, y)) {
    if (tick.grid.open) sample.medium = Medium::air;
    return;
  }
  const Site site = tick.grid.site(x, y);
  if (matter::is_solid(site.matter())) return;
  const Zone& zone = flow.zone;
  const int number = zone.group_at(x, y);
  const Group& group = zone.groups[number];
  const int row = y % node_size;
  if (has_bit(group.open[row], x % strip_width)) {
    sample.spot = zone.spot_at(number, x % strip_width, row);
    if (zone.is_moving(sample.spot)) {
      if (flow.pools.all[zone.pool[sample.spot]].size < least_true_pool) return;
      sample.medium = Medium::flowing;
      sample.weight = field_gravity * zone.density[zone.node_of(sample.spot)] / density_scale;
      sample.level = group.y() + ((node_size - 1) / 2.0);
      return;
    }
  }
  if (!has_bit(group.carried[row], x % strip_width) && is_settled(tick.grid, x, y)) {
    sample.medium = Medium::standing;
    sample.weight = field_gravity * tick.rules[site.material()].mass;
  } else if ((site.matter() & matter::firm) == 0) {
    sample.medium = Medium::air;
  }
}

void Wetting::survey(const Tick& tick, const Flow& flow, const Body& body) {
  samples_.clear();
  loop_ends_ = body.figure->loop_ends;
  for (const Figure::Edge& edge : body.figure->outline) {
    const Vec outward = body.pose.turned(to_vec(sides[edge.side]));
    const Vec arm = body.arm_to(to_vec(edge.cell)) + (0.5 * outward);
    classify(tick, flow,
             samples_.emplace_back(Sample{.place = body.frame.to_world(edge.outside()),
                                          .arm = arm,
                                          .area = Screw::of(outward, arm),
                                          .y = body.pose.place.y + arm.y}));
  }
  is_immersed_ = std::ranges::all_of(samples_, [](const Sample& sample) {
    return sample.medium == Medium::flowing || sample.medium == Medium::covered;
  });
}

/// Only a face that slides along a fixed wall, as a piston's does, keeps air in. It gets out
/// between two bodies, and under a lid: that would else hover for ever on the half cell that
/// rounding seals.
void Wetting::find_leaks(Pockets& pockets, const Fleet& fleet, BodyId id,
                         std::span<const Sample> loop) {
  const auto seals = [&](std::size_t first, std::size_t end, int pocket) {
    Vec facing;
    for (const Sample& sample : loop) {
      if (sample.medium == Medium::air && sample.pocket == pocket)
        facing = facing + sample.area.along;
    }
    int sliding = 0;
    for (std::size_t i = first; i < end; ++i) {
      const Sample& sample = loop[i % loop.size()];
      if (const BodyId owner = fleet.owner(sample.place); owner != 0 && owner != id) return false;
      sliding += int{std::abs(dot(sample.area.along, facing)) <= 0.75 * length(facing)};
    }
    return sliding > 0 || first == end;
  };
  const Sample* last = nullptr;
  for (std::size_t i = 0, joint = 0; i < 2 * loop.size(); ++i) {
    const Sample& sample = loop[i % loop.size()];
    if (sample.medium == Medium::covered) continue;
    if (last != nullptr && last->medium == Medium::air && sample.medium == Medium::air &&
        last->pocket != sample.pocket) {
      for (const int number : {last->pocket, sample.pocket}) {
        Pocket& pocket = pockets.all[number];
        if (number == 0 || pocket.leaks || seals(joint, i, number)) continue;
        pocket.leaks = true;
        pocket.pressure = 0;
      }
    }
    last = &sample;
    joint = i + 1;
  }
}

void Wetting::search(const Tick& tick, Flow& flow, Flood& flood, const Fleet& fleet, BodyId id) {
  if (is_immersed_) return;
  const Sample* last = nullptr;
  for (Sample& sample : samples_) {
    const auto [x, y] = sample.place;
    if (sample.medium != Medium::air || !tick.air || !tick.grid.contains(x, y)) continue;
    if (const Sample* const before = std::exchange(last, &sample);
        before != nullptr && sample.spot != 0 && before->spot == sample.spot) {
      sample.pocket = before->pocket;
      continue;
    }
    sample.pocket = sample.spot != 0 ? flow.pockets.at(tick, flow.field, flow.zone, sample.spot)
                                     : flow.pockets.at_cell(tick, flow.field, flow.zone, x, y);
  }
  // A bubble on a body is as good as a crack, unless it is all that lies between a piston and its
  // liquid. Between two bodies it would get out.
  const bool is_dry = std::ranges::all_of(samples_, [&](const Sample& sample) {
    const BodyId owner = fleet.owner(sample.place);
    return sample.weight == 0 && (owner == 0 || owner == id);
  });
  for (Sample& sample : samples_) {
    if (sample.pocket == 0 || !flow.pockets.all[sample.pocket].is_bubble()) continue;
    if (!is_dry ||
        std::cmp_less(std::ranges::count(samples_, sample.pocket, &Sample::pocket), least_true_run))
      sample.medium = Medium::covered;
  }
  const auto is_shut_in = [](const Sample& sample) {
    return sample.medium == Medium::air && sample.pocket != 0;
  };
  for_each_loop([&](std::span<Sample> loop) {
    if (std::ranges::any_of(loop, is_shut_in)) find_leaks(flow.pockets, fleet, id, loop);
    if (std::ranges::count(loop, Medium::standing, &Sample::medium) > 0)
      find_levels(tick, flow, flood, loop);
  });
}

/// Each run of standing liquid has the level at which it meets the air, if it can tell; or else the
/// highest of all.
void Wetting::find_levels(const Tick& tick, Flow& flow, Flood& flood, std::span<Sample> loop) {
  constexpr double unknown = std::numeric_limits<double>::max();
  const Grid& grid = tick.grid;
  const auto stands = [](const Sample& sample) { return sample.medium == Medium::standing; };
  std::ranges::rotate(loop, std::ranges::find_if_not(loop, stands));
  const bool is_in_air = std::ranges::count(loop, Medium::air, &Sample::medium) > 0;
  const bool is_in_flow = std::ranges::count(loop, Medium::flowing, &Sample::medium) > 0;
  double highest = unknown;
  int its_pocket = 0;
  for (auto first = loop.begin();
       (first = std::find_if(first, loop.end(), stands)) != loop.end();) {
    const std::span run(first, std::find_if_not(first, loop.end(), stands));
    first += std::ssize(run);
    Point top = std::ranges::min(run, {}, &Sample::place).place;
    const auto is_bare = [&] { return is_open_air(grid, top.x, top.y - depth_at(grid, top)); };
    const bool is_long = run.size() >= least_true_run;
    // Under a piston, the surface may be far away. Under water all round, it makes no difference.
    if ((is_in_air || (is_long && run.size() < loop.size() / 2)) && !is_bare())
      top = find_surface(grid, flow.zone.kernels, flood, top);
    if (is_in_flow && !(is_long && is_bare())) {
      // Beside liquid that flows, it is in a crevice.
      for (Sample& sample : run) sample.medium = Medium::covered;
      continue;
    }
    const int over = top.y - depth_at(grid, top);
    // The air on it presses through it. A bubble keeps its volume, and so is no surface.
    int pocket =
        tick.air && over >= 0 ? flow.pockets.at_cell(tick, flow.field, flow.zone, top.x, over) : 0;
    const bool is_at_bubble = pocket != 0 && flow.pockets.all[pocket].is_bubble();
    if (is_at_bubble) pocket = 0;
    const double level = over + 0.5;
    const bool is_known = is_bare() && !(is_at_bubble && is_in_air);
    for (Sample& sample : run) {
      sample.level = is_known ? level : unknown;
      sample.pocket = pocket;
      sample.is_locked = is_in_air && is_long && !is_known;
    }
    if (level < highest) std::tie(highest, its_pocket) = std::pair(level, pocket);
  }
  for (Sample& sample : loop) {
    if (!stands(sample)) continue;
    if (sample.level == unknown)
      std::tie(sample.level, sample.pocket) = std::pair(highest, its_pocket);
  }
  weigh_layers(loop, highest);
  for (Sample& sample : loop) {
    if (!stands(sample)) continue;
    const auto [x, y] = sample.place;
    for (int depth = 1; sample.area.along.y < 0 && depth <= deepest_film; ++depth) {
      if (!is_open_air(grid, x, y - depth)) continue;
      sample.level = y - depth + 0.5;
      break;
    }
  }
}

/// A liquid that lies under others gets the level that it would need alone, for the same pressure.
void Wetting::weigh_layers(std::span<Sample> loop, double level) {
  std::vector<std::reference_wrapper<Sample>> pool;
  for (Sample& sample : loop) {
    if (sample.medium == Medium::standing && sample.level == level) pool.emplace_back(sample);
  }
  const auto differ = [](const Sample& a, const Sample& b) { return a.weight != b.weight; };
  if (std::ranges::adjacent_find(pool, differ) == pool.end()) return;
  struct Row {
    double weight = 0;
    int samples = 0;
    double pressure = 0;  ///< At its middle.
  };
  std::map<int, Row> rows;
  for (const Sample& sample : pool) {
    Row& row = rows[sample.place.y];
    row.weight += (sample.weight - row.weight) / ++row.samples;
  }
  double pressure = 0;
  for (double reached = level; auto& [y, row] : rows) {
    pressure += row.weight * (y + 0.5 - std::exchange(reached, y + 0.5));
    row.pressure = pressure - (row.weight / 2);
  }
  for (Sample& sample : pool) {
    const Row& row = rows[sample.place.y];
    sample.level =
        sample.y - ((row.pressure + (row.weight * (sample.y - sample.place.y))) / sample.weight);
  }
}

std::optional<Point> Wetting::lock() const {
  const auto found = std::ranges::find_if(samples_, &Sample::is_locked);
  return found != samples_.end() ? std::optional(found->place) : std::nullopt;
}

}  // namespace alluvium::sand
