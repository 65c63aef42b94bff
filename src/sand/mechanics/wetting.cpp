#include "sand/mechanics/wetting.hpp"

#include <limits>

#include "sand/cells/stillness.hpp"

namespace alluvium::sand {
namespace {

/// Cells. In a deeper heap, the rest of the weight goes to the sides.
constexpr int deepest_burden = 24;
/// Standing liquid that is less deep on a body is a film, and not part of the pool beside it.
constexpr int deepest_film = 3;
/// The mass of liquid that an edge drags along in a tick, in cells. The field makes the drag of a
/// body's form by itself. Standing liquid must stand in for that, and for the waves that it lacks.
constexpr double skin_drag = 0.04;
constexpr double standing_drag = 0.6;
constexpr double form_drag = 0.15;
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
  for (const Figure::Edge& edge : body.figure->outline) {
    const Vec outward = body.pose.turned(to_vec(sides[edge.side]));
    const Vec arm = body.arm_to(to_vec(edge.cell)) + (0.5 * outward);
    classify(tick, flow,
             samples_.emplace_back(Sample{.place = body.frame.to_world(edge.outside()),
                                          .area = Screw::of(outward, arm),
                                          .y = body.pose.place.y + arm.y}));
  }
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

void Wetting::find_pockets(const Tick& tick, Flow& flow, const Fleet& fleet, BodyId id) {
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
  if (std::ranges::none_of(samples_, is_shut_in)) return;
  int first = 0;
  for (const int end : fleet[id].figure->loop_ends) {
    find_leaks(flow.pockets, fleet, id, std::span(samples_).subspan(first, end - first));
    first = end;
  }
}

/// Each run of standing liquid has the level at which it meets the air, if it can tell; or else the
/// highest of all.
void Wetting::find_levels(const Tick& tick, const Flow& flow, std::span<Sample> loop) {
  constexpr double unknown = std::numeric_limits<double>::max();
  const auto stands = [](const Sample& sample) { return sample.medium == Medium::standing; };
  std::ranges::rotate(loop, std::ranges::find_if_not(loop, stands));
  double highest = unknown;
  double its_pressure = 0;
  for (auto first = loop.begin();
       (first = std::find_if(first, loop.end(), stands)) != loop.end();) {
    const std::span run(first, std::find_if_not(first, loop.end(), stands));
    const Point top = std::ranges::min(run, {}, &Sample::place).place;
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

/// The weight of the grains on an edge that faces up, or the blow of what is about to land on it.
void Wetting::add_burden(const Tick& tick, const Body& body, const Sample& sample, Load& load) {
  const double width = -sample.area.along.y;
  auto [x, y] = sample.place;
  if (width <= 0 || sample.medium == Medium::flowing || !tick.grid.contains(x, y)) return;
  double force = 0;
  const auto mass = [&] { return tick.rules[tick.grid.site(x, y).material()].mass; };
  const auto is_resting_grain = [&] {
    const Site site = tick.grid.site(x, y);
    return matter::is_loose(site.matter()) && !matter::is_liquid(site.matter()) && site.vy() == 0;
  };
  for (; y >= 0 && sample.place.y - y < deepest_burden && is_resting_grain(); --y)
    force += field_gravity * mass();
  const int top = y;
  while (y >= 0 && top - y < max_speed && tick.grid.site(x, y).matter() == 0) --y;
  if (y >= 0 && matter::is_loose(tick.grid.site(x, y).matter())) {
    const double speed = tick.grid.site(x, y).vy() - std::max(body.velocity.along.y, 0.0);
    if (speed > top - y) force += mass() * speed;
  }
  load.force += Screw::of({0, width * force}, {x - body.pose.place.x, 0});
}

void Wetting::sum_up(const Tick& tick, const Flow& flow, const Body& body, Hull& hull, Load& load) {
  for (Sample& sample : samples_) {
    if (flow.pockets.all[sample.pocket].leaks) sample.pocket = 0;
  }
  int first = 0;
  for (const int end : body.figure->loop_ends) {
    const std::span loop = std::span(samples_).subspan(first, end - first);
    first = end;
    // Beside liquid that flows, what stands is in a crevice.
    if (std::ranges::count(loop, Medium::flowing, &Sample::medium) == 0) {
      find_levels(tick, flow, loop);
    } else {
      for (Sample& sample : loop) {
        if (sample.medium == Medium::standing) sample.medium = Medium::covered;
      }
    }
    press(loop, hull, load);
  }

  double waterline = 0;  // The weight of a row of what it displaces.
  double wetted = 0;
  double dragged = 0;
  int flowing = 0;
  const double standing = standing_drag + (form_drag * body.speed());
  for (const Sample& sample : samples_) {
    add_burden(tick, body, sample, load);
    const double mass = sample.weight / field_gravity;
    if (sample.medium == Medium::standing) {
      const Site site = tick.grid.site(sample.place.x, sample.place.y);
      waterline += sample.weight * sample.area.along.y;
      wetted += sample.weight;
      dragged += standing * mass * pace::period(site.pace());
    }
    if (sample.medium != Medium::flowing) continue;
    const auto [u, v] =
        centre_of(flow.field.velocity, flow.field.nodes, flow.zone.home_of(sample.spot));
    ++flowing;
    load.pressure_a_row += sample.weight / node_size;
    load.top_pressure += flow.field.pressure[flow.zone.home_of(sample.spot)] -
                         (sample.weight / node_size * sample.level);
    const Vec current{u, v};
    dragged +=
        mass * (skin_drag + (ripple_drag * std::max(1 - (length(current) / ripple_limit), 0.0)));
    load.current = load.current + ((skin_drag * mass) * current);
  }
  load.top_pressure /= std::max(flowing, 1);
  load.pressure_a_row /= std::max(flowing, 1);
  if (dragged > 0) load.current = (1 / dragged) * load.current;
  load.drag = dragged / body.mass;

  if (waterline < 0.1) return;
  const Screw excess = load.force + body.support + Screw{{0, field_gravity * body.mass}};
  const double size = length(excess.along) + (2 * std::abs(excess.about) / body.radius);
  const double tolerance = level_tolerance * std::max(waterline, wetted / 4);
  load.force += -(tolerance / std::max(size, tolerance)) * excess;
}

}  // namespace alluvium::sand
