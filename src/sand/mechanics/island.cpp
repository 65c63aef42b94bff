#include "sand/mechanics/island.hpp"

#include <utility>

#include "sand/mechanics/joints.hpp"

namespace alluvium::sand {
namespace {

/// With fewer, a tall stack sways for long.
constexpr int least_substeps = 16;
/// Radians a tick. It is about as stiff as those can solve.
constexpr double contact_frequency = 22;
constexpr double contact_damping = 10;
constexpr double greatest_mass_ratio = 10;
/// The share of its velocity that a body loses in a tick, so that a pendulum comes to rest.
constexpr double air_drag = 0.002;
/// Cells. A smaller body spins no faster than one of this size.
constexpr double least_turning_radius = 8;

}  // namespace

/// The solver would let a heavy body sink into a light one that lies under it, or press that into
/// the ground. So the light one is made harder to move, though no heavier.
void IslandSolver::brace(const Island& island) {
  bool has_changed = true;
  for (int layer = 0; layer < Body::highest_footing && std::exchange(has_changed, false); ++layer) {
    for (const auto& [first, second] : island.pairs) {
      const bool is_first_over = fleet_[first].pose.place.y < fleet_[second].pose.place.y;
      const Member& over = members_[is_first_over ? first : second];
      Member& under = members_[is_first_over ? second : first];
      const double wanted = over.is_braced ? over.per_mass : greatest_mass_ratio * over.per_mass;
      if (over.load == nullptr || under.per_mass <= wanted || under.body->holds.empty()) continue;
      const Rect span = over.body->bounds;
      if (!overlap(under.body->bounds,
                   {span.x + 1, span.y, span.width - 2, span.height + max_speed}))
        continue;
      under.per_inertia *= wanted / under.per_mass;
      under.per_mass = wanted;
      has_changed = under.is_braced = true;
    }
  }
}

void IslandSolver::begin(const Island& island, std::span<Load> loads) {
  members_.resize(loads.size());
  while (grounds_.size() < island.bodies.size()) grounds_.emplace_back(cells_, kernels_, fleet_);
  for (const auto& [id, other] : island.pairs) members_[other] = {&fleet_[other]};
  moving_.clear();
  double fastest = 0;
  for (const BodyId id : island.bodies) {
    Body& body = fleet_[id];
    members_[id] = {&body,
                    &loads[id],
                    body.velocity + loads[id].lead,
                    1 / loads[id].heft.mass,
                    1 / loads[id].heft.inertia,
                    body.radius};
    moving_.push_back(&members_[id]);
    fastest =
        std::max(fastest, body.speed() + (length(loads[id].force.along) / loads[id].heft.mass));
  }
  for (const Joint* joint : island.joints) {
    if (joint->is_hand() || joint->pin.spin) fastest = std::max<double>(fastest, max_speed);
  }
  fastest = std::min<double>(fastest, 2 * max_speed);
  step_ = 1 / std::max<double>(std::ceil(2 * fastest / contact_margin), least_substeps);

  brace(island);
  const std::size_t count = island.pairs.size() + island.bodies.size();
  store_.resize(std::max(store_.size(), count));
  manifolds_ = std::span(store_).first(count);
  auto manifold = manifolds_.begin();
  for (const auto& [id, other] : island.pairs)
    manifold++->begin(members_[id], members_[other], other, nullptr);
  for (std::size_t i = 0; i < moving_.size(); ++i) {
    grounds_[i].forget();
    manifold++->begin(*moving_[i], members_[0], 0, &grounds_[i]);
  }
  for (Joint* const joint : island.joints) joint->force = step_ * joint->force;
}

void IslandSolver::refresh(Crew* crew) {
  due_.clear();
  for (Manifold& manifold : manifolds_) {
    if (manifold.is_due(step_)) due_.push_back(&manifold);
  }
  if (due_.empty()) return;
  const auto count = static_cast<int>(due_.size());
  if (crew != nullptr) {
    crew->share_items(count, 4 * count, [&](int index, Worker&) { due_[index]->refresh(step_); });
  } else {
    for (Manifold* const manifold : due_) manifold->refresh(step_);
  }
  touching_.clear();
  for (Manifold& manifold : manifolds_) {
    manifold.guide();
    if (manifold.touches()) touching_.push_back(&manifold);
  }
}

void IslandSolver::accelerate(Member& member) const {
  const Load& load = *member.load;
  member.velocity += step_ * (load.heft.response_to(load.force) - load.lead);
  member.velocity = (1 - (step_ * air_drag)) * member.velocity;
  if (member.per_inertia == 0) member.velocity.about = 0;
}

void IslandSolver::limit(Member& member) const {
  const double most = std::min<double>(max_speed, contact_margin / step_);
  member.velocity.along = no_longer_than(most, member.velocity.along);
  const double most_spin = most / std::max(member.body->radius, least_turning_radius);
  member.velocity.about = std::clamp(member.velocity.about, -most_spin, most_spin);
}

void IslandSolver::move() {
  for (Member* const member : moving_) {
    limit(*member);
    Pose& pose = member->body->pose;
    pose.place = pose.place + (step_ * member->velocity.along);
    pose.turn_by(step_ * member->velocity.about);
    member->load->moved += step_ * member->velocity;
  }
  for (Manifold& manifold : manifolds_) manifold.advance(step_);
}

void IslandSolver::end(const Island& island) {
  for (Member* const member : moving_) {
    member->body->holds.clear();
    member->body->grips.clear();
  }
  for (const Manifold* manifold : touching_) {
    manifold->add_support(step_, &Member::last_support);
    manifold->end(step_);
  }
  for (Member* const member : moving_) {
    limit(*member);
    Body& body = *member->body;
    // A blow is no harder than the change that it has made, so a pebble does not break a slab.
    Blow& blow = member->load->blow;
    const Screw unstruck = blow.before + member->load->heft.response_to(member->load->force);
    blow.speed =
        std::min(blow.speed, length((member->velocity - unstruck).at(body.arm_to(blow.at))));
    body.velocity = member->velocity;
    body.footing = body.holds.size() == 3 ? member->footing : 0;
    // A load lasts, and a blow does not.
    body.support = std::ranges::min({member->last_support, member->midway_support}, {},
                                    [](const Screw& force) { return length(force.along); });
  }
  for (Joint* const joint : island.joints) {
    joint->force = (1 / step_) * joint->force;
    Body& body = fleet_[joint->body];
    if (joint->is_hand()) body.support += Screw::of(joint->force.along, body.arm_to(joint->anchor));
  }
}

void IslandSolver::run(const Island& island, std::span<Load> loads, Crew* crew) {
  begin(island, loads);
  const Softness softness(contact_frequency, contact_damping, step_);
  for (int left = round_down((1 / step_) + 0.5); left > 0; --left) {
    for (Member* const member : moving_) accelerate(*member);
    refresh(crew);
    for (const Manifold* manifold : touching_) manifold->warm_up();
    for (const Joint* joint : island.joints) warm_up(*joint, members_[joint->body]);
    for (Joint* const joint : island.joints) solve(*joint, members_[joint->body], step_, true);
    // One way and then the other, or a stack would lean.
    for (Manifold* const manifold : touching_) manifold->solve(step_, &softness, left % 2 == 0);
    move();
    for (Joint* const joint : island.joints) solve(*joint, members_[joint->body], step_, false);
    for (Manifold* const manifold : touching_) manifold->solve(step_, nullptr, left % 2 != 0);
    if (left != (least_substeps / 2) + 1) continue;
    for (const Manifold* manifold : touching_)
      manifold->add_support(step_, &Member::midway_support);
  }
  end(island);
}

}  // namespace alluvium::sand
