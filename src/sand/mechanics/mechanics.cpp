#include "sand/mechanics/mechanics.hpp"

#include <numbers>

#include "sand/mechanics/rest.hpp"

namespace alluvium::sand {
namespace {

/// Cells a tick. A slower body leaves a pool at rest, and floats in it by Archimedes' law alone.
constexpr double stirring_speed = 0.8;
constexpr double jolting_speed = 2.5;
/// Bodies. All threads work on such an island together.
constexpr std::size_t large_island = 48;
/// The mass that the gas of a blast brings to its own speed, for each cell of a body that it meets.
constexpr double blast_mass = 12;
/// Gas presses straight on a face, and so turns a body less than its own way would say.
constexpr double blast_twist = 0.2;

Hull::Triple to_triple(const Screw& screw) { return {screw.along.x, screw.along.y, screw.about}; }
Screw to_screw(const Hull::Triple& triple) { return {{triple[0], triple[1]}, triple[2]}; }

Rect inside(const Grid& grid, Rect rect) {
  return intersection(rect, {0, 0, grid.width, grid.height});
}

}  // namespace

Workshop& Mechanics::workshop() {
  if (!workshop_) workshop_.emplace(cells_, flow_.zone.kernels, fleet);
  return *workshop_;
}

bool Mechanics::has_edits() const {
  return !marks.asleep() || std::ranges::any_of(fleet.roster.bodies, &Body::is_stale);
}

void Mechanics::take_edits(Dice dice, bool collapses) {
  workshop().take_marks(marks, dice.fork(Purpose::bodies), collapses);
}

/// The gaps that turning opens in a thin wall are filled for as long as a tick lasts.
void Mechanics::lay_caulk() {
  fleet.for_each([&](BodyId, const Body& body) {
    for (const Point place : body.caulk) {
      const Site site = cells_.grid().site(place.x, place.y);
      if (site.matter() != 0) continue;
      site.material() = wall_id;
      site.matter() = matter::solid;
      ++cells_.ledger[wall_id];
      caulked_.push_back(place);
    }
  });
}

void Mechanics::lift_caulk() {
  for (const Point place : caulked_) {
    const Site site = cells_.grid().site(place.x, place.y);
    if (site.material() != wall_id) continue;
    site.clear();
    --cells_.ledger[wall_id];
  }
  caulked_.clear();
}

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

void Mechanics::rouse(const Tick& tick) {
  awake_.clear();
  if (fleet.roster.empty()) return;
  std::erase_if(fleet.roster.joints, [&](Joint& joint) {
    fleet.revision += joint.is_hand() ? 1 : 0;
    return joint.is_hand() && --joint.ticks_left == 0;
  });
  bool is_any_awake = false;
  fleet.for_each([&](BodyId, Body& body) {
    if (!body.is_awake() && is_disturbed(tick, flow_, body)) body.wake();
    is_any_awake |= body.is_awake();
  });
  if (is_any_awake) {
    ++fleet.revision;
    islands_.find(fleet);
    fleet.for_each([&](BodyId id, const Body& body) {
      if (!body.is_awake()) return;
      awake_.push_back(id);
      wake_liquid(tick, body);
    });
  }
  lay_caulk();
}

/// The field must not count on a motion that the ground or a pin will stop, or it would pump the
/// liquid for nothing. So the hull has only the modes that those leave free.
void Mechanics::predict(BodyId id, Hull& hull) const {
  const Body& body = fleet[id];
  const Load& load = loads_[id];
  std::vector<Screw> forces;
  for (const Joint& joint : fleet.roster.joints) {
    if (joint.body != id || joint.is_hand()) continue;
    for (const Vec way : {Vec{1, 0}, Vec{0, 1}})
      body.add_independent(forces, Screw::of(way, body.arm_to(joint.anchor)));
    if (joint.pin.spin) body.add_independent(forces, {{}, 1});
  }
  for (const Screw& hold : body.holds) body.add_independent(forces, hold);

  Screw free = body.velocity + body.response_to(load.force + body.support) +
               Screw{Vec{0, field_gravity} + (load.drag * load.current)};
  free = ((1 / (1 + load.drag)) * free) - body.velocity;
  Screw velocity = body.velocity;
  hull.modes.clear();
  for (const Screw& axis : {Screw{{1, 0}}, Screw{{0, 1}}, Screw{{}, 1}}) {
    if (!body.add_independent(forces, axis)) continue;
    const Screw mode = body.response_to(forces.back());
    hull.modes.push_back(to_triple(mode));
    velocity += dot(forces.back(), free) * mode;
  }
  hull.velocity = to_triple(velocity);
}

std::span<Hull> Mechanics::find_hulls(const Tick& tick, Crew& crew) {
  const auto count = static_cast<int>(awake_.size());
  if (count == 0) return {};
  loads_.assign(fleet.roster.bodies.size() + 1, {});
  if (std::ssize(hulls_) < count) {
    hulls_.resize(count);
    wettings_.resize(count);
  }
  crew.share_items(count, count, [&](int index, Worker&) {
    wettings_[index].survey(tick, flow_, fleet[awake_[index]]);
  });
  for (Wetting& wetting : std::span(wettings_).first(count)) wetting.find_pockets(tick, flow_);
  crew.share_items(count, count, [&](int index, Worker&) {
    const BodyId id = awake_[index];
    hulls_[index].faces.clear();
    hulls_[index].force = {};
    wettings_[index].sum_up(tick, flow_, fleet[id], hulls_[index], loads_[id]);
    predict(id, hulls_[index]);
  });
  for (int index = 0; index < count; ++index) {
    if (fleet[awake_[index]].speed() < stirring_speed) continue;
    for (const Hull::Face& face : hulls_[index].faces)
      flow_.pools.all[flow_.zone.pool[face.spot]].lively = true;
  }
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
        if (fleet.owner(middle) != id && fleet.owner(middle - sides[axis]) != id) continue;
        const Vec velocity = body.velocity.at(to_vec(middle) - body.pose.place);
        float& face = flow_.field.velocity[axis][group.home + node];
        if (face == 0)
          face = std::clamp<float>(static_cast<float>(axis == 0 ? velocity.x : velocity.y),
                                   -max_speed, max_speed);
      }
    }
  }
}

void Mechanics::advance(const Tick& tick, Crew& crew) {
  if (awake_.empty()) return;
  for (std::size_t i = 0; i < awake_.size(); ++i) {
    const Hull& hull = hulls_[i];
    Load& load = loads_[awake_[i]];
    load.force += to_screw(hull.force);
    if (hull.faces.empty() && load.drag == 0) continue;
    load.lead = to_screw(hull.velocity) - fleet[awake_[i]].velocity;
    for (const Hull::Triple& mode : hull.modes)
      load.lead += dot(to_screw(mode), to_screw(hull.force)) * to_screw(mode);
  }
  while (solvers_.size() < crew.workers.size())
    solvers_.emplace_back(cells_, flow_.zone.kernels, fleet);
  // Caulk is not ground.
  lift_caulk();
  const std::span<const Island> islands = islands_.all();
  const auto is_large = [](const Island& island) { return island.bodies.size() >= large_island; };
  for (const Island& island : islands) {
    if (is_large(island)) solvers_.front().run(island, loads_, &crew);
  }
  crew.share_items(static_cast<int>(islands.size()), 4 * static_cast<int>(awake_.size()),
                   [&](int index, Worker& worker) {
                     if (!is_large(islands[index]))
                       solvers_[&worker - crew.workers.data()].run(islands[index], loads_, nullptr);
                   });
  lay_caulk();

  for (std::size_t i = 0; i < awake_.size(); ++i) {
    const BodyId id = awake_[i];
    const Load& load = loads_[id];
    if (!hulls_[i].faces.empty() && !flow_.zone.empty()) drag_field(id);
    for (const Hull::Face& face : hulls_[i].faces) {
      if (face.pocket != 0)
        flow_.pockets.all[face.pocket].expected +=
            static_cast<float>(dot(load.moved, to_screw(face.area)));
    }
    if (load.blow.speed > least_blow) blows_.emplace_back(load.blow).body = id;
    stir_air(tick, fleet[id]);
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

void Mechanics::move_cells(const Tick& tick, Crew& crew) {
  if (awake_.empty()) return;
  if (!mover_) mover_.emplace(cells_, fleet, flow_);
  lift_caulk();
  mover_->run(tick, crew, awake_);
  lay_caulk();
}

/// No body is thrown faster than the gas that throws it.
void Mechanics::take_shoves(std::vector<Shove>& shoves) {
  struct Sum {
    Screw impulse;
    double fastest = 0;
  };
  std::vector<Sum> sums(fleet.roster.bodies.size() + 1);
  for (const auto& [x, y, velocity, pressure] : shoves) {
    const BodyId id = fleet.owner({x, y});
    if (id == 0) continue;
    const Vec gas{velocity[0], velocity[1]};
    sums[id].impulse +=
        Screw::of((blast_mass * pressure) * gas, to_vec({x, y}) - fleet[id].pose.place);
    sums[id].fastest = std::max(sums[id].fastest, length(gas));
  }
  fleet.for_each([&](BodyId id, Body& body) {
    const auto& [impulse, fastest] = sums[id];
    if (fastest == 0) return;
    const Screw gain = body.response_to({impulse.along, blast_twist * impulse.about});
    const double speed = std::max(length(gain.along), std::abs(gain.about) * body.radius);
    body.velocity += (fastest / std::max(speed, fastest)) * gain;
    body.velocity.along = no_longer_than(max_speed, body.velocity.along);
    body.still.ticks = 0;
    ++fleet.revision;
  });
}

void Mechanics::end(const Tick& tick, Worker& worker, bool collapses) {
  lift_caulk();
  if (!awake_.empty()) {
    for (const Island& island : islands_.all()) count_stillness(tick, flow_, fleet, island);
  }
  if ((!worker.changes.empty() && (collapses || fleet.count() > 0)) || !awake_.empty())
    workshop().take_changes(worker.changes, blows_, tick.dice.fork(Purpose::bodies), collapses);
  if (!worker.shoves.empty()) take_shoves(worker.shoves);
  worker.changes.clear();
  worker.shoves.clear();
  blows_.clear();
}

bool Mechanics::asleep() const {
  return std::ranges::none_of(fleet.roster.bodies,
                              [](const Body& body) { return body.is_awake() || body.is_stale; });
}

void Mechanics::add_awake(ChunkSet& chunks) const {
  for (const Body& body : fleet.roster.bodies) {
    if (!body.is_awake()) continue;
    for_each_block(inside(cells_.grid(), body.bounds), [&](int strip, int y, Lanes lanes) {
      chunks.mark(strip, y / chunk_size, lanes);
    });
  }
}

std::size_t Mechanics::bytes() const {
  return fleet.bytes() + (workshop_ ? workshop_->bytes() : 0) + (mover_ ? mover_->bytes() : 0);
}

}  // namespace alluvium::sand
