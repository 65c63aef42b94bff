#include "sand/mechanics/mechanics.hpp"

#include "sand/mechanics/rest.hpp"

namespace alluvium::sand {
namespace {

/// Ticks of stillness after which shut liquid is taken to hold a body.
constexpr int least_lock = 8;
/// The mass that the gas of a blast brings to its own speed, for each cell of a body that it meets.
constexpr double blast_mass = 12;
/// Gas presses straight on a face, and so turns a body less than its own way would say.
constexpr double blast_twist = 0.2;
/// Cells beyond the circle that a body sweeps.
constexpr double motor_reach = 6;

}  // namespace

Workshop& Mechanics::workshop() {
  if (!workshop_) workshop_ = std::make_unique<Workshop>(cells_, flow_.zone.kernels, fleet);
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
      if (cells_.lend_wall(place.x, place.y)) caulked_.push_back(place);
    }
  });
}

void Mechanics::lift_caulk() {
  for (const Point place : caulked_) cells_.take_back_wall(place.x, place.y);
  caulked_.clear();
}

void Mechanics::power(const Tick& tick, std::span<const Point> motors) {
  for (Joint& joint : fleet.roster.joints) {
    if (!joint.pin.spin || joint.body == 0) continue;
    Body& body = fleet[joint.body];
    const double reach = body.radius + length(body.arm_to(joint.anchor)) + motor_reach;
    bool is_wired = false;
    bool is_charged = false;
    for (const Point cell : motors) {
      if (length(to_vec(cell) - joint.place()) > reach) continue;
      is_wired = true;
      is_charged |= tick.charges.is_charged(cell.x, cell.y);
    }
    const int state = is_wired && !is_charged ? Joint::switched_off : 0;
    if (std::exchange(joint.ticks_left, state) == state) continue;
    body.wake();
    ++fleet.revision;
  }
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

void Mechanics::solve(Crew& crew, std::span<const Island> islands, std::span<Load> loads) {
  while (solvers_.size() < crew.workers.size())
    solvers_.emplace_back(cells_, flow_.zone.kernels, fleet);
  lift_caulk();  // It is not ground.
  const auto is_large = [](const Island& island) { return island.bodies.size() >= large_island; };
  for (const Island& island : islands) {
    if (is_large(island)) solvers_.front().run(island, loads, &crew);
  }
  crew.share_items(static_cast<int>(islands.size()), 4 * static_cast<int>(awake_.size()),
                   [&](int index, Worker& worker) {
                     if (!is_large(islands[index]))
                       solvers_[&worker - crew.workers.data()].run(islands[index], loads, nullptr);
                   });
  lay_caulk();
}

void Mechanics::advance(const Tick& tick, Crew& crew) {
  if (awake_.empty()) return;
  for (std::size_t i = 0; i < awake_.size(); ++i) add_pressure(hulls_[i], loads_[awake_[i]]);
  share_leads(loads_);
  solve(crew, islands_.all(), loads_);
  const int count = flow_.zone.empty() ? 0 : static_cast<int>(awake_.size());
  crew.share_items(count, count, [&](int index, Worker&) {
    if (!hulls_[index].faces.empty()) drag_field(awake_[index]);
  });
  for (std::size_t i = 0; i < awake_.size(); ++i) {
    const BodyId id = awake_[i];
    act_on_flow(tick, id, hulls_[i]);
    if (loads_[id].blow.speed > least_blow) blows_.emplace_back(loads_[id].blow).body = id;
  }
}

void Mechanics::move_cells(const Tick& tick, Crew& crew) {
  if (awake_.empty()) return;
  if (!mover_) mover_ = std::make_unique<Mover>(cells_, fleet, flow_);
  lift_caulk();
  mover_->run(tick, crew, awake_);
  // Only the field can tell whether such a lock gives way, at another piston.
  for (std::size_t i = 0; tick.levelling && i < awake_.size(); ++i) {
    const std::optional<Point> place =
        fleet[awake_[i]].still.ticks < least_lock ? wettings_[i].lock() : std::nullopt;
    if (place) flow_.field.carry(place->x >> 6, place->y, bit(place->x & 63));
  }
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
    const Screw gain = body.heft().response_to({impulse.along, blast_twist * impulse.about});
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
  return fleet.bytes() + (workshop_ ? workshop_->bytes() : 0) +
         (mover_ ? mover_->bytes() + flood_->bytes() : 0);
}

}  // namespace alluvium::sand
