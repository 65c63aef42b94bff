// The part of `Wetting` that adds up the forces on the edges.

#include "sand/mechanics/wetting.hpp"

namespace alluvium::sand {
namespace {

/// Cells. In a deeper heap, the rest of the weight goes to the sides.
constexpr int deepest_burden = 24;
/// The mass of liquid that an edge drags along in a tick, in cells. The field makes the drag of a
/// body's form by itself. Standing liquid must stand in for that, and for the waves that it lacks.
constexpr double skin_drag = 0.04;
constexpr double standing_drag = 0.4;
constexpr double wave_drag = 1.1;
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

}  // namespace

void Wetting::press(std::span<const Sample> loop, Hull& hull, Load& load) {
  const auto add = [&](const Sample& medium, const Sample& edge, double share) {
    const Screw area = share * edge.area;
    const double depth = edge.y - medium.level;
    const double head = medium.medium == Medium::standing ? std::max(depth, 0.0) : depth;
    load.force += -(medium.weight * head) * area;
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
                       bool is_afloat, Load& load) {
  double drag = 0;
  Vec pull;
  if (sample.medium == Medium::standing) {
    drag = (standing_drag + (is_afloat ? wave_drag : 0) +
            (form_drag * length(body.velocity.at(sample.arm)))) *
           pace::period(tick.grid.site(sample.place.x, sample.place.y).pace()) *
           tick.rules[tick.grid.material_at(sample.place.x, sample.place.y)].viscosity;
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
  // Air that is shut up in the body pushes it nowhere.
  std::erase_if(hull.faces, [](const Hull::Face& face) {
    return face.spot == 0 &&
           std::ranges::all_of(face.area, [](double part) { return std::abs(part) < 1e-6; });
  });

  double waterline = 0;  // The weight of a row of what it displaces.
  double underside = 0;
  double wetted = 0;
  Vec locked;
  int flowing = 0;
  for (const Sample& sample : samples_) {
    add_burden(tick, body, sample, load);
    if (sample.medium == Medium::standing) {
      waterline += sample.weight * sample.area.along.y;
      underside += sample.weight * std::max(sample.area.along.y, 0.0);
      wetted += sample.weight;
      if (sample.is_locked) locked = locked + sample.area.along;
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
  const bool is_afloat = waterline > 0.1;
  const Screw excess = load.force + body.support;
  for (const Sample& sample : samples_) {
    if (sample.medium == Medium::standing || sample.medium == Medium::flowing)
      add_drag(tick, flow, body, sample, is_afloat, load);
  }

  if (const double width = length(locked); width > 1) {
    const Vec way = (1 / width) * locked;
    load.force +=
        {-dot(load.force.along + body.support.along + (load.heft.mass * body.velocity.along), way) *
         way};
    return;
  }
  if (!is_afloat) return;
  const double size = length(excess.along) + (2 * std::abs(excess.about) / body.radius);
  const double slack = level_tolerance * std::max(underside, wetted / 4);
  load.force += -(slack / std::max(size, slack)) * excess;
}

}  // namespace alluvium::sand
