// The part of `Mechanics` in which bodies meet the liquids and the air.

#include "sand/mechanics/mechanics.hpp"

namespace alluvium::sand {
namespace {

/// Cells a tick. A slower body leaves a pool at rest, and floats in it by Archimedes' law alone.
constexpr double stirring_speed = 0.8;
constexpr double jolting_speed = 2.5;

Hull::Triple to_triple(const Screw& screw) { return {screw.along.x, screw.along.y, screw.about}; }
Screw to_screw(const Hull::Triple& triple) { return {{triple[0], triple[1]}, triple[2]}; }

bool meets_pocket(const Hull& hull) {
  return std::ranges::any_of(hull.faces, [](const Hull::Face& face) { return face.pocket != 0; });
}

/// The wanted bodies of an island, and those that they may meet.
template <class Predicate>
Island part_around(const Fleet& fleet, const Island& island, const Predicate& is_wanted) {
  std::vector<bool> is_in(fleet.roster.bodies.size() + 1);
  for (const BodyId id : island.bodies) is_in[id] = is_wanted(id);
  const std::vector<bool> is_core = is_in;
  for (const auto& [first, second] : island.pairs) {
    if (is_core[first] || is_core[second]) is_in[first] = is_in[second] = true;
  }
  Island part = island;
  std::erase_if(part.bodies, [&](BodyId id) { return !is_in[id]; });
  std::erase_if(part.pairs, [&](const auto& pair) {
    return !is_in[pair[0]] || (!is_in[pair[1]] && fleet[pair[1]].is_awake());
  });
  std::erase_if(part.joints, [&](const Joint* joint) { return !is_in[joint->body]; });
  return part;
}

/// The velocity that it gains in a tick.
Screw response_of(const Hull& hull, const Screw& force) {
  Screw sum;
  for (const Hull::Triple& mode : hull.modes) sum += dot(to_screw(mode), force) * to_screw(mode);
  return sum;
}

}  // namespace

void Mechanics::wake_liquid(const Tick& tick, const Body& body) {
  if (!tick.levelling || body.speed() < stirring_speed) return;
  Bounder path;
  path.add(body.bounds);
  const Point ahead = cell_at(body.velocity.along);
  path.add(Rect{body.bounds.x + ahead.x, body.bounds.y + ahead.y, body.bounds.width,
                body.bounds.height});
  for_each_block(inside(tick.grid, grown(path.rect(), 2)), [&](int strip, int y, Lanes lanes) {
    lanes &= ~flow_.field.carried[tick.grid.index(strip, y)] & ~fleet.owned(strip, y);
    // A pool that has just been left to settle gives its floats a jolt, which must not wake it.
    if (body.speed() < jolting_speed) lanes &= ~lanes_of(flow_.field.find_spent(strip, y));
    if (lanes != 0) lanes &= flow_.zone.kernels.take_census(tick.grid.block(strip, y), 0).liquid;
    if (lanes != 0) flow_.field.carry(strip, y, lanes);
  });
}

/// A boat must meet the water with the mass of its cargo. If it felt that only through its
/// contacts, a tick late, it would rock more and more.
void Mechanics::find_riders() {
  riders_.clear();
  const auto board = [&](BodyId id, BodyId under) {
    const BodyId carrier = loads_[under].is_pressed ? under : loads_[under].carrier;
    if (carrier == 0 || loads_[id].is_pressed || loads_[id].carrier != 0 || !fleet[id].is_awake() ||
        !fleet[id].holds.empty())
      return;
    loads_[id].carrier = carrier;
    riders_.push_back(id);
  };
  std::size_t found = 0;
  do {
    found = riders_.size();
    for (const BodyId id : awake_) {
      for (const Grip& grip : fleet[id].grips) {
        if (grip.other == 0 || grip.other >= loads_.size()) continue;
        board(id, grip.other);
        board(grip.other, id);
      }
    }
  } while (found < riders_.size());
}

void Mechanics::share_leads(std::span<Load> loads) const {
  for (const BodyId rider : riders_) {
    const BodyId carrier = loads[rider].carrier;
    const Screw lead = loads[carrier].lead;
    loads[rider].lead = {lead.at(fleet[rider].pose.place - fleet[carrier].pose.place), lead.about};
  }
}

/// The field must not count on a motion that the ground or a pin will stop, or it would pump the
/// liquid for nothing. So the hull has only the modes that those leave free.
void Mechanics::predict(BodyId id, Hull& hull) {
  const Body& body = fleet[id];
  Load& load = loads_[id];
  if (!load.is_pressed) return hull.modes.clear();
  Heft heft = load.heft;
  Screw force = load.force + body.support;
  for (const BodyId rider : riders_) {
    if (loads_[rider].carrier != id) continue;
    const Vec arm = fleet[rider].pose.place - body.pose.place;
    const Screw own = loads_[rider].force + fleet[rider].support;
    heft = heft.with(loads_[rider].heft, arm);
    force += Screw::of(own.along, arm) + Screw{{}, own.about};
  }
  std::vector<Screw> forces;
  forces.reserve(3);
  for (const Joint& joint : fleet.roster.joints) {
    if (joint.body != id || joint.is_hand()) continue;
    for (const Vec way : {Vec{1, 0}, Vec{0, 1}})
      heft.add_independent(forces, Screw::of(way, body.arm_to(joint.anchor)));
    if (joint.pin.spin) heft.add_independent(forces, {{}, 1});
  }
  // But a pocket's pressure could rise far enough in one tick to lift the body off its holds.
  for (const Screw& hold : meets_pocket(hull) ? std::span<const Screw>() : body.holds)
    heft.add_independent(forces, hold);

  Screw velocity = body.velocity;
  hull.modes.clear();
  for (const Screw& axis : {Screw{{1, 0}}, Screw{{0, 1}}, Screw{{}, 1}}) {
    if (!heft.add_independent(forces, axis)) continue;
    const Screw mode = heft.response_to(forces.back());
    hull.modes.push_back(to_triple(mode));
    velocity += dot(mode, force) * mode;
  }
  hull.velocity = to_triple(velocity);
  load.lead = velocity - body.velocity;
}

void Mechanics::add_pressure(const Hull& hull, Load& load) {
  load.force += to_screw(hull.force);
  load.lead += response_of(hull, to_screw(hull.force));
}

/// Shut air is so stiff that a lid which was about to be stopped by its walls would seem to burst
/// them. So where a body meets a pocket, the tick is tried first with the pressures as they are,
/// and the field is told how far the bodies then went.
void Mechanics::rehearse(Crew& crew) {
  const auto hull_of = [&](BodyId id) -> Hull& {
    return hulls_[std::ranges::lower_bound(awake_, id) - awake_.begin()];
  };
  std::vector<Island> islands;
  const auto is_wanted = [&](BodyId id) { return meets_pocket(hull_of(id)); };
  for (const Island& island : islands_.all()) {
    if (std::ranges::none_of(island.bodies, is_wanted)) continue;
    islands.push_back(island.bodies.size() < large_island ? island
                                                          : part_around(fleet, island, is_wanted));
  }
  if (islands.empty()) return;

  std::vector<Load> loads = loads_;
  const std::vector<Joint> joints = fleet.roster.joints;
  std::vector<std::pair<BodyId, Body>> before;
  for (const Island& island : islands) {
    for (const BodyId id : island.bodies) {
      before.emplace_back(id, fleet[id]);
      Screw force;
      for (const auto& [spot, pocket, area] : hull_of(id).faces) {
        const double pressure = pocket != 0 ? flow_.pockets.all[pocket].pressure
                                            : flow_.field.pressure[flow_.zone.home_of(spot)];
        force += (-node_size * pressure) * to_screw(area);
      }
      hull_of(id).force = to_triple(force);
      add_pressure(hull_of(id), loads[id]);
    }
  }
  share_leads(loads);
  solve(crew, islands, loads);
  for (auto& [id, body] : before) {
    fleet[id] = std::move(body);
    Hull& hull = hull_of(id);
    hull.velocity = to_triple(loads[id].moved - response_of(hull, to_screw(hull.force)));
  }
  std::ranges::copy(joints, fleet.roster.joints.begin());
}

std::span<Hull> Mechanics::find_hulls(const Tick& tick, Crew& crew) {
  const auto count = static_cast<int>(awake_.size());
  if (count == 0) return {};
  if (!flood_) flood_ = std::make_unique<Flood>(tick.grid);
  loads_.assign(fleet.roster.bodies.size() + 1, {});
  if (std::ssize(hulls_) < count) {
    hulls_.resize(count);
    wettings_.resize(count);
  }
  crew.share_items(count, count, [&](int index, Worker&) {
    wettings_[index].survey(tick, flow_, fleet[awake_[index]]);
  });
  for (int index = 0; index < count; ++index)
    wettings_[index].search(tick, flow_, *flood_, fleet, awake_[index]);
  crew.share_items(count, count, [&](int index, Worker&) {
    const BodyId id = awake_[index];
    hulls_[index].faces.clear();
    hulls_[index].force = {};
    wettings_[index].sum_up(tick, flow_, fleet[id], hulls_[index], loads_[id]);
  });
  find_riders();
  crew.share_items(count, count,
                   [&](int index, Worker&) { predict(awake_[index], hulls_[index]); });
  for (int index = 0; index < count; ++index) {
    const double speed = fleet[awake_[index]].speed();
    if (speed < stirring_speed) continue;
    for (const Hull::Face& face : hulls_[index].faces) {
      Pool& pool = flow_.pools.all[flow_.zone.pool[face.spot]];
      pool.lively = true;
      // It would only wake the pool again, whose waves would then start from nothing.
      if (speed >= jolting_speed) pool.calm = 0;
    }
  }
  rehearse(crew);
  return std::span(hulls_).first(count);
}

/// The faces of the field that a body closes take its velocity, and the nodes a likely pressure,
/// for the liquid that will be there.
void Mechanics::drag_field(BodyId id) {
  const Body& body = fleet[id];
  const Load& load = loads_[id];
  const Zone& zone = flow_.zone;
  const Rect rect = inside(cells_.grid(), grown(body.bounds, 1));
  for (int y = rect.y & ~3; y < rect.y + rect.height; y += node_size) {
    for (int x = rect.x & ~3; x < rect.x + rect.width; x += node_size) {
      const int number = zone.group_at(x, y);
      const int node = (x % strip_width) / node_size;
      const Group& group = zone.groups[number];
      if (number == 0 || has_bit(group.wide[0] & group.wide[1], node)) continue;
      if (!has_bit(group.wet | group.dry, node) && fleet.owner({x + 1, y + 1}) == id) {
        flow_.field.pressure[group.home + node] = static_cast<float>(std::clamp<double>(
            load.top_pressure + (load.pressure_a_row * (y + 1.5)), 0, greatest_pressure));
      }
      for (const int axis : {0, 1}) {
        if (has_bit(group.joined[axis], node)) continue;
        const Point middle = Point{x, y} + (axis == 0 ? Point{0, 2} : Point{2, 0});
        // Just one body has each face, so that threads may do this for several.
        const BodyId owner = fleet.owner(middle);
        if ((owner != 0 ? owner : fleet.owner(middle - sides[axis])) != id) continue;
        const Vec velocity = body.velocity.at(to_vec(middle) - body.pose.place);
        float& face = flow_.field.velocity[axis][group.home + node];
        if (face == 0)
          face = std::clamp<float>(static_cast<float>(axis == 0 ? velocity.x : velocity.y),
                                   -max_speed, max_speed);
      }
    }
  }
}

/// Only where there is wind already: in clear air, no one would see it.
void Mechanics::stir_air(const Tick& tick, const Body& body) {
  if (!tick.air || flow_.wind.asleep() || body.speed() < 1) return;
  const std::vector<Figure::Edge>& outline = body.figure->outline;
  for (std::size_t i = 0; i < outline.size(); i += node_size) {
    const auto [x, y] = body.frame.to_world(outline[i].outside());
    if (!tick.grid.contains(x, y) || (tick.grid.matter_at(x, y) & matter::rank) > matter::gas ||
        (flow_.wind.velocity[1][flow_.wind.nodes.index_of_cell(x, y)] == 0))
      continue;
    const Vec velocity =
        no_longer_than(max_speed, body.velocity.at(to_vec({x, y}) - body.pose.place));
    flow_.wind.push(x, y, {static_cast<float>(velocity.x), static_cast<float>(velocity.y)}, 0.3F);
  }
}

void Mechanics::act_on_flow(const Tick& tick, BodyId id, const Hull& hull) {
  const bool is_wet =
      std::ranges::any_of(hull.faces, [](const Hull::Face& face) { return face.pocket == 0; });
  for (const Hull::Face& face : hull.faces) {
    if (face.pocket == 0) continue;
    Pocket& pocket = flow_.pockets.all[face.pocket];
    pocket.expected += static_cast<float>(dot(loads_[id].moved, to_screw(face.area)));
    // What liquid it displaces is not all counted, so the field's own reckoning is the better one.
    pocket.is_springy &= !is_wet || !fleet[id].figure->divides;
  }
  stir_air(tick, fleet[id]);
}

}  // namespace alluvium::sand
