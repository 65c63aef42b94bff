#include "sand/mechanics/wetting.hpp"

#include <limits>

#include "sand/cells/stillness.hpp"

namespace alluvium::sand {
namespace {

/// Cells. In a deeper heap, the rest of the weight goes to the sides.
constexpr int deepest_burden = 24;
/// Standing liquid that is less deep on a body is a film, and not part of the pool beside it.
constexpr int deepest_film = 3;
constexpr int longest_surface_search = 4096;  ///< Blocks.
/// The mass of liquid that an edge drags along in a tick, in cells. The field makes the drag of a
/// body's form by itself. Standing liquid must stand in for that, and for the waves that it lacks.
constexpr double skin_drag = 0.04;
constexpr double standing_drag = 0.6;
constexpr double form_drag = 0.15;
/// Cells of liquid that move with an edge. Without them, the least error in the pressure would
/// throw a thin, light body.
constexpr double clinging_layer = 0.5;
/// Rounding to cells keeps up small ripples around a float. Where the liquid is slower than the
/// limit, in cells a tick, the body damps them.
constexpr double ripple_drag = 0.1;
constexpr double ripple_limit = 0.6;
/// A standing pool has its level only to a whole cell. A float that is within so many cells of its
/// draught stays, or it would hunt for ever between two levels.
constexpr double level_tolerance = 0.55;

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
        if (std::popcount(bare) < 3) return ++blocks == longest_surface_search;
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
  for (Sample& sample : samples_) {
    const auto [x, y] = sample.place;
    if (sample.medium != Medium::air || !tick.air || !tick.grid.contains(x, y)) continue;
    sample.pocket = sample.spot != 0 ? flow.pockets.at(tick, flow.field, flow.zone, sample.spot)
                                     : flow.pockets.at_cell(tick, flow.field, flow.zone, x, y);
    if (sample.pocket != 0 && flow.pockets.all[sample.pocket].is_bubble())
      sample.medium = Medium::covered;
  }
  const auto is_shut_in = [](const Sample& sample) {
    return sample.medium == Medium::air && sample.pocket != 0;
  };
  for_each_loop([&](std::span<Sample> loop) {
    if (std::ranges::any_of(loop, is_shut_in)) find_leaks(flow.pockets, fleet, id, loop);
    if (std::ranges::count(loop, Medium::standing, &Sample::medium) == 0) return;
    if (std::ranges::count(loop, Medium::flowing, &Sample::medium) == 0)
      return find_levels(tick, flow, flood, loop);
    // Beside liquid that flows, what stands is in a crevice.
    for (Sample& sample : loop) {
      if (sample.medium == Medium::standing) sample.medium = Medium::covered;
    }
  });
}

/// Each run of standing liquid has the level at which it meets the air, if it can tell; or else the
/// highest of all.
void Wetting::find_levels(const Tick& tick, const Flow& flow, Flood& flood,
                          std::span<Sample> loop) {
  constexpr double unknown = std::numeric_limits<double>::max();
  const auto stands = [](const Sample& sample) { return sample.medium == Medium::standing; };
  std::ranges::rotate(loop, std::ranges::find_if_not(loop, stands));
  const bool is_in_air = std::ranges::count(loop, Medium::air, &Sample::medium) > 0;
  double highest = unknown;
  double its_pressure = 0;
  for (auto first = loop.begin();
       (first = std::find_if(first, loop.end(), stands)) != loop.end();) {
    const std::span run(first, std::find_if_not(first, loop.end(), stands));
    Point top = std::ranges::min(run, {}, &Sample::place).place;
    // Under a piston, the surface may be far away. Under water all round, it makes no difference.
    if (is_in_air && !is_open_air(tick.grid, top.x, top.y - depth_at(tick.grid, top)))
      top = find_surface(tick.grid, flow.zone.kernels, flood, top);
    const int over = top.y - depth_at(tick.grid, top);
    const double pressure = node_size * double{flow.pockets.pressure_at(top.x, over)};
    const double level = over + 0.5;
    for (Sample& sample : run) {
      sample.level = is_open_air(tick.grid, top.x, over) ? level : unknown;
      sample.pressure = pressure;
    }
    if (level < highest) std::tie(highest, its_pressure) = std::pair(level, pressure);
    first += std::ssize(run);
  }
  for (Sample& sample : loop) {
    if (!stands(sample)) continue;
    if (sample.level == unknown)
      std::tie(sample.level, sample.pressure) = std::pair(highest, its_pressure);
    const auto [x, y] = sample.place;
    for (int depth = 1; sample.area.along.y < 0 && depth <= deepest_film; ++depth) {
      if (!is_open_air(tick.grid, x, y - depth)) continue;
      sample.level = y - depth + 0.5;
      break;
    }
  }
}

void Wetting::press(std::span<const Sample> loop, Hull& hull, Load& load) {
  const auto add = [&](const Sample& medium, const Sample& edge, double share) {
    const Screw area = share * edge.area;
    const double depth = edge.y - medium.level;
    const double head = medium.medium == Medium::standing ? std::max(depth, 0.0) : depth;
    load.force += -(medium.pressure + (medium.weight * head)) * area;
    const Spot spot = medium.medium == Medium::flowing ? medium.spot : 0;
    if (spot == 0 && medium.pocket == 0) return;
    const auto recent = std::span(hull.faces).last(std::min<std::size_t>(hull.faces.size(), 3));
    const auto found = std::ranges::find_if(recent, [&](const Hull::Face& face) {
      return face.spot == spot && face.pocket == medium.pocket;
    });
    Hull::Triple& sum =
        (found != recent.end() ? *found : hull.faces.emplace_back(Hull::Face{spot, medium.pocket}))
            .area;
    sum = {sum[0] + area.along.x, sum[1] + area.along.y, sum[2] + area.about};
  };
  const auto count = std::ssize(loop);
  const auto is_bare = [](const Sample& sample) { return sample.medium != Medium::covered; };
  const auto start = std::ranges::find_if(loop, is_bare) - loop.begin();
  const auto at = [&](std::ptrdiff_t i) -> const Sample& {
    return loop[i < count ? i : i - count];
  };
  for (auto first = start; start < count && first < start + count;) {
    auto next = first + 1;
    while (!is_bare(at(next))) ++next;
    add(at(first), at(first), 1);
    for (auto i = first + 1; i < next; ++i) {
      const double share = static_cast<double>(i - first) / static_cast<double>(next - first);
      add(at(first), at(i), 1 - share);
      add(at(next), at(i), share);
    }
    first = next;
  }
}

/// The grains that lie on an edge that faces up, or the blow of what is about to land on it.
void Wetting::add_burden(const Tick& tick, const Body& body, const Sample& sample, Load& load) {
  const double width = -sample.area.along.y;
  auto [x, y] = sample.place;
  if (width <= 0.05 || sample.medium == Medium::flowing || !tick.grid.contains(x, y)) return;
  const Vec arm{x - body.pose.place.x, 0};
  const double own_speed = std::max(body.velocity.at(arm).y, 0.0);
  double burden = 0;
  double blow = 0;
  for (int gap = 0, depth = 0; y >= 0 && gap < max_speed && depth < deepest_burden; --y) {
    const Site site = tick.grid.site(x, y);
    if (site.matter() == 0) {
      ++gap;
      continue;
    }
    if (!matter::is_loose(site.matter())) break;
    const double mass = width * tick.rules[site.material()].mass;
    const double speed = site.vy() - own_speed;
    // Grains follow a body down in jerks, which must not count as blows.
    const bool follows = gap <= 2 && speed <= 2 && !matter::is_liquid(site.matter());
    if (!follows) {
      blow = speed > gap ? mass * speed : 0;
      break;
    }
    burden += mass;
    ++depth;
  }
  load.heft.mass += burden;
  load.heft.inertia += burden * dot(arm, arm);
  load.force += Screw::of({0, blow + (field_gravity * burden)}, arm);
}

/// The drag is implicit: what the edge drags along counts as the body's own mass for the tick.
void Wetting::add_drag(const Tick& tick, const Flow& flow, const Body& body, const Sample& sample,
                       Load& load) {
  double drag = 0;
  Vec pull;
  if (sample.medium == Medium::standing) {
    drag = (standing_drag + (form_drag * length(body.velocity.at(sample.arm)))) *
           pace::period(tick.grid.site(sample.place.x, sample.place.y).pace());
  } else {
    const auto [u, v] =
        centre_of(flow.field.velocity, flow.field.nodes, flow.zone.home_of(sample.spot));
    const double calmness = 1 - (double{(u * u) + (v * v)} / (ripple_limit * ripple_limit));
    drag = skin_drag + (ripple_drag * std::max(calmness, 0.0));
    pull = skin_drag * Vec{u, v};
  }
  const double mass = sample.weight / field_gravity;
  load.force += Screw::of(mass * (pull - (drag * body.velocity.at(sample.arm))), sample.arm);
  load.heft.mass += mass * (drag + clinging_layer);
  load.heft.inertia += mass * (drag + clinging_layer) * dot(sample.arm, sample.arm);
}

void Wetting::sum_up(const Tick& tick, const Flow& flow, const Body& body, Hull& hull, Load& load) {
  load.heft = body.heft();
  load.force = {{0, field_gravity * body.mass}};
  for (Sample& sample : samples_) {
    if (flow.pockets.all[sample.pocket].leaks) sample.pocket = 0;
  }
  for_each_loop([&](std::span<const Sample> loop) { press(loop, hull, load); });

  double waterline = 0;  // The weight of a row of what it displaces.
  double wetted = 0;
  int flowing = 0;
  for (const Sample& sample : samples_) {
    add_burden(tick, body, sample, load);
    if (sample.medium == Medium::standing) {
      waterline += sample.weight * sample.area.along.y;
      wetted += sample.weight;
    } else if (sample.medium == Medium::flowing) {
      ++flowing;
      load.pressure_a_row += sample.weight / node_size;
      load.top_pressure += flow.field.pressure[flow.zone.home_of(sample.spot)] -
                           (sample.weight / node_size * sample.level);
    }
  }
  load.top_pressure /= std::max(flowing, 1);
  load.pressure_a_row /= std::max(flowing, 1);
  load.is_pressed = wetted > 0 || !hull.faces.empty();
  const Screw excess = load.force + body.support;
  for (const Sample& sample : samples_) {
    if (sample.medium == Medium::standing || sample.medium == Medium::flowing)
      add_drag(tick, flow, body, sample, load);
  }

  if (waterline < 0.1) return;
  const double size = length(excess.along) + (2 * std::abs(excess.about) / body.radius);
  const double tolerance = level_tolerance * std::max(waterline, wetted / 4);
  load.force += -(tolerance / std::max(size, tolerance)) * excess;
}

}  // namespace alluvium::sand
