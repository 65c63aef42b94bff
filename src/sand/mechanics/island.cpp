#include "sand/mechanics/island.hpp"

#include <numbers>

#include "sand/field/field.hpp"

namespace alluvium::sand {
namespace {

constexpr int least_substeps = 16;
/// Radians a tick. It is about as stiff as the least number of substeps can solve.
constexpr double contact_frequency = 22;
constexpr double contact_damping = 10;
/// Cells a tick at which what overlaps is parted.
constexpr double fastest_parting = 0.5;
/// The share of its velocity that a body loses in a tick, so that a pendulum comes to rest.
constexpr double air_drag = 0.002;
/// In weights of the body: what the hand can lift, and what a motor can at the body's rim.
constexpr double hand_strength = 10;
constexpr double motor_strength = 20;
constexpr double hand_frequency = 0.9;
/// Of the spin of a held body, each tick.
constexpr double hand_drag = 0.25;
constexpr double skimming_speed = 2;  ///< Cells a tick.
/// Cells a tick above which friction fades, or a ball would rattle to a stop in its barrel.
constexpr double skidding_speed = 5;
/// Cells. A smaller body spins no faster than one of this size.
constexpr double least_turning_radius = 8;

}  // namespace

IslandSolver::Softness::Softness(double frequency, double damping, double step) {
  const double stiffness = (2 * damping) + (step * frequency);
  rate = frequency / stiffness;
  impulse_share = 1 / (1 + (step * frequency * stiffness));
  mass_share = 1 - impulse_share;
}

void IslandSolver::add_manifold(BodyId id, int other) {
  if (used_ == manifolds_.size()) manifolds_.emplace_back();
  Manifold& manifold = manifolds_[used_++];
  manifold.members = {&members_[id], &members_[other == Grip::grains ? 0 : other]};
  manifold.other = other;
  refresh(manifold, true);
}

void IslandSolver::begin(const Island& island, std::span<Load> loads) {
  members_.resize(loads.size());
  while (grounds_.size() < loads.size()) grounds_.emplace_back(cells_, kernels_, fleet_);
  for (const auto& [id, other] : island.pairs) members_[other] = {&fleet_[other]};
  moving_.clear();
  double fastest = 0;
  for (const BodyId id : island.bodies) {
    Body& body = fleet_[id];
    members_[id] = {&body, &loads[id], body.velocity + loads[id].lead, 1 / body.mass,
                    1 / body.inertia};
    moving_.push_back(&members_[id]);
    grounds_[id].forget();
    fastest = std::max(fastest, body.speed() + (length(loads[id].force.along) / body.mass));
  }
  for (const Joint* joint : island.joints) {
    if (joint->is_hand() || joint->pin.spin) fastest = std::max<double>(fastest, max_speed);
  }
  fastest = std::min<double>(fastest + field_gravity, 2 * max_speed);
  step_ = 1 / std::max<double>(std::ceil(2 * fastest / contact_margin), least_substeps);

  used_ = 0;
  for (const auto& [id, other] : island.pairs) add_manifold(id, other);
  for (const BodyId id : island.bodies) {
    add_manifold(id, 0);
    add_manifold(id, Grip::grains);
  }
  for (Joint* const joint : island.joints) joint->force = step_ * joint->force;
}

double IslandSolver::closing_speed(const Manifold& manifold) {
  const auto& [own, other] = manifold.members;
  const auto rim_speed = [](const Member* member) {
    return member->body != nullptr ? std::abs(member->velocity.about) * member->body->radius : 0;
  };
  return length(own->velocity.along - other->velocity.along) + rim_speed(own) + rim_speed(other);
}

void IslandSolver::find_touches(Manifold& manifold) {
  const Body& body = *manifold.members[0]->body;
  manifold.slack = contact_margin;
  if (const Body* const other = manifold.members[1]->body) {
    const double apart = length(body.pose.place - other->pose.place) - body.radius - other->radius;
    manifold.slack = std::max(apart, contact_margin);
    if (apart < contact_margin) return find_contacts(body, *other, touches_);
    return touches_.clear();
  }
  Ground& ground = grounds_[manifold.members[0] - members_.data()];
  ground.cover(box_of(body));
  manifold.other == 0
      ? ground.find_contacts(body, closing_speed(manifold) > skimming_speed, touches_)
      : ground.find_grains(body, touches_);
}

void IslandSolver::refresh(Manifold& manifold, bool is_first) {
  const Member& own = *manifold.members[0];
  const Member& other = *manifold.members[1];
  find_touches(manifold);
  grips_.clear();
  if (is_first) {
    for (const Grip& grip : own.body->grips) {
      if (grip.other == manifold.other)
        grips_.push_back({0, grip.key, step_ * grip.normal, step_ * grip.tangent});
    }
  } else {
    for (const Constraint& old : manifold.constraints)
      grips_.push_back({0, old.touch.key, old.normal, old.tangent});
  }
  std::ranges::stable_sort(grips_, {}, &Grip::key);

  manifold.constraints.clear();
  for (const Touch& touch : touches_) {
    Constraint& added = manifold.constraints.emplace_back(touch);
    added.arms = {touch.place - own.body->pose.place,
                  other.body != nullptr ? touch.place - other.body->pose.place : Vec()};
    const auto mass = [&](Vec way) {
      return 1 / (own.give(way, added.arms[0]) + other.give(way, added.arms[1]));
    };
    added.normal_mass = mass(touch.normal);
    added.tangent_mass = mass(across(touch.normal));
    const auto grip = std::ranges::lower_bound(grips_, touch.key, {}, &Grip::key);
    if (grip == grips_.end() || grip->key != touch.key) continue;
    added.normal = grip->normal;
    added.tangent = grip->tangent;
  }
}

void IslandSolver::accelerate(Member& member) const {
  const Load& load = *member.load;
  member.push(step_ * load.force);
  member.velocity += -step_ * load.lead;
  member.velocity.along.y += step_ * field_gravity;
  member.velocity.along = member.velocity.along + ((step_ * load.drag) * load.current);
  member.velocity = (1 / (1 + (step_ * (air_drag + load.drag)))) * member.velocity;
}

void IslandSolver::note_blows(const Manifold& manifold, const Constraint& constraint,
                              double speed) {
  for (const int side : {0, 1}) {
    const Member& member = *manifold.members[side];
    if (member.load == nullptr || speed <= member.load->blow.speed) continue;
    const Body& body = *member.body;
    member.load->blow = {0, body.centre + body.pose.turned_back(constraint.arms[side]), speed,
                         body.velocity};
  }
}

/// With no softness it only takes back the speed that parting has given.
void IslandSolver::solve(Manifold& manifold, const Softness* softness, bool is_forward) const {
  Member& own = *manifold.members[0];
  Member& other = *manifold.members[1];
  const std::size_t count = manifold.constraints.size();
  for (std::size_t turn = 0; turn < count; ++turn) {
    Constraint& each = manifold.constraints[is_forward ? turn : count - 1 - turn];
    const Touch& touch = each.touch;
    const auto speed_along = [&](Vec way) {
      return dot(way, own.velocity.at(each.arms[0]) - other.velocity.at(each.arms[1]));
    };
    const auto apply = [&](Vec way, double& total, double wanted) {
      const Vec impulse = (wanted - total) * way;
      total = wanted;
      own.push(Screw::of(impulse, each.arms[0]));
      other.push(Screw::of(-impulse, each.arms[1]));
    };
    const double speed = speed_along(touch.normal);
    double wanted = each.normal;
    if (touch.yield > 0) {
      wanted = std::min(wanted - (each.normal_mass * speed),
                        step_ * (touch.yield + (touch.grain_mass * speed * speed / 2)));
    } else if (touch.gap > 0 || softness == nullptr) {
      wanted -= each.normal_mass * (speed + (std::max(touch.gap, 0.0) / step_));
    } else {
      const double parting = std::max(softness->rate * touch.gap, -fastest_parting);
      wanted -= (softness->mass_share * each.normal_mass * (speed + parting)) +
                (softness->impulse_share * each.normal);
    }
    if (wanted <= 0 && each.normal == 0 && each.tangent == 0) continue;
    if (speed < -least_blow && touch.yield == 0) note_blows(manifold, each, -speed);
    apply(touch.normal, each.normal, std::max(wanted, 0.0));

    const Vec tangent = across(touch.normal);
    const double slip = speed_along(tangent);
    const double most = touch.friction * each.normal /
                        std::max(slip * slip / (skidding_speed * skidding_speed), 1.0);
    apply(tangent, each.tangent,
          std::clamp(each.tangent - (each.tangent_mass * slip), -most, most));
  }
}

void IslandSolver::solve(Joint& joint, bool pulls) {
  Member& member = members_[joint.body];
  const Body& body = *member.body;
  const double weight = step_ * field_gravity * body.mass;
  const Vec arm = body.arm_to(joint.anchor);
  if (joint.is_hand() && !pulls) return;
  if (joint.is_hand()) member.velocity.about /= 1 + (step_ * hand_drag);
  if (joint.pin.spin) {
    // A turn about the pin, so that the two do not fight.
    const double inertia = body.inertia + (body.mass * dot(arm, arm));
    const double spin =
        ((body.inertia * member.velocity.about) - (body.mass * cross(arm, member.velocity.along))) /
        inertia;
    const double most = motor_strength * weight * body.radius;
    const double wanted = std::clamp(
        joint.force.about + (inertia * ((*joint.pin.spin * std::numbers::pi / 180) - spin)), -most,
        most);
    member.push({{}, wanted - joint.force.about});
    joint.force.about = wanted;
  }

  const Softness softness = joint.is_hand() ? Softness(hand_frequency, 1, step_)
                                            : Softness(2 * contact_frequency, 2, step_);
  Vec speed = member.velocity.at(arm);
  if (pulls)
    speed =
        speed + no_longer_than(max_speed, softness.rate * (body.pose.place + arm - joint.place()));
  // The inverse of what an impulse at the arm gives: along it there is no turning.
  const double turning =
      member.per_inertia / (member.per_mass + (member.per_inertia * dot(arm, arm)));
  const Vec stopping = body.mass * (speed - ((turning * cross(arm, speed)) * across(arm)));
  Vec wanted = joint.force.along - stopping;
  if (pulls) wanted = softness.mass_share * wanted;
  if (joint.is_hand()) wanted = no_longer_than(hand_strength * weight, wanted);
  member.push(Screw::of(wanted - joint.force.along, arm));
  joint.force.along = wanted;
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
  for (Manifold& manifold : std::span(manifolds_).first(used_)) {
    manifold.slack -= step_ * closing_speed(manifold);
    const auto& [own, other] = manifold.members;
    for (Constraint& each : manifold.constraints) {
      each.touch.gap += step_ * dot(each.touch.normal, own->velocity.at(each.arms[0]) -
                                                           other->velocity.at(each.arms[1]));
    }
  }
}

void IslandSolver::sum_support(Screw Member::* sum) {
  for (const Manifold& manifold : std::span(manifolds_).first(used_)) {
    for (const Constraint& each : manifold.constraints) {
      manifold.members[0]->*sum += Screw::of((1 / step_) * each.impulse(), each.arms[0]);
      manifold.members[1]->*sum += Screw::of((-1 / step_) * each.impulse(), each.arms[1]);
    }
  }
}

void IslandSolver::find_holds() {
  for (Member* const member : moving_) {
    member->body->holds.clear();
    member->footing = Body::highest_footing + 1;
  }
  for (const Manifold& manifold : std::span(manifolds_).first(used_)) {
    for (int side = 0; side < 2 && !manifold.constraints.empty(); ++side) {
      Member& own = *manifold.members[side];
      const Member& other = *manifold.members[1 - side];
      const int under = other.load != nullptr ? other.body->footing : 0;
      if (own.load == nullptr ||
          (other.load != nullptr && (under == 0 || under == Body::highest_footing)))
        continue;
      Body& body = *own.body;
      for (const Constraint& each : manifold.constraints) {
        const Touch& touch = each.touch;
        if (each.normal == 0 || (touch.yield > 0 && each.normal >= step_ * touch.yield)) continue;
        own.footing = std::min(own.footing, under + 1);
        body.add_independent(body.holds, Screw::of(touch.normal, each.arms[side]));
        if (std::abs(each.tangent) < 0.9 * touch.friction * each.normal)
          body.add_independent(body.holds, Screw::of(across(touch.normal), each.arms[side]));
      }
    }
  }
  for (Member* const member : moving_)
    member->body->footing = member->body->holds.size() == 3 ? member->footing : 0;
}

void IslandSolver::end(const Island& island) {
  find_holds();
  sum_support(&Member::last_support);
  for (Member* const member : moving_) {
    limit(*member);
    // A blow is no harder than the change that it has made, so a pebble does not break a slab.
    Blow& blow = member->load->blow;
    const Screw change = member->velocity + (-1 * blow.before) +
                         (-1 * member->body->response_to(member->load->force));
    blow.speed = std::min(blow.speed,
                          length(change.at(member->body->arm_to(blow.at)) - Vec{0, field_gravity}));
    member->body->velocity = member->velocity;
    // A load lasts, and a blow does not.
    member->body->support =
        std::ranges::min({member->last_support, member->midway_support}, {},
                         [](const Screw& force) { return length(force.along); });
    member->body->grips.clear();
  }
  for (const Manifold& manifold : std::span(manifolds_).first(used_)) {
    for (const Constraint& each : manifold.constraints) {
      if (each.normal == 0) continue;
      manifold.members[0]->body->grips.push_back(
          {manifold.other, each.touch.key, each.normal / step_, each.tangent / step_});
    }
  }
  for (Joint* const joint : island.joints) {
    joint->force = (1 / step_) * joint->force;
    Body& body = fleet_[joint->body];
    if (joint->is_hand()) body.support += Screw::of(joint->force.along, body.arm_to(joint->anchor));
  }
}

void IslandSolver::run(const Island& island, std::span<Load> loads) {
  begin(island, loads);
  const std::span<Manifold> manifolds = std::span(manifolds_).first(used_);
  const Softness softness(contact_frequency, contact_damping, step_);
  for (auto left = static_cast<int>((1 / step_) + 0.5); left > 0; --left) {
    for (Member* const member : moving_) accelerate(*member);
    for (Manifold& manifold : manifolds) {
      if (manifold.slack < contact_margin && manifold.slack < step_ * closing_speed(manifold))
        refresh(manifold, false);
    }
    for (const Manifold& manifold : manifolds) {
      for (const Constraint& each : manifold.constraints) {
        if (each.normal == 0) continue;
        const Vec impulse = each.impulse();
        manifold.members[0]->push(Screw::of(impulse, each.arms[0]));
        manifold.members[1]->push(Screw::of(-impulse, each.arms[1]));
      }
    }
    for (const Joint* joint : island.joints) {
      const Vec arm = fleet_[joint->body].arm_to(joint->anchor);
      members_[joint->body].push(Screw::of(joint->force.along, arm) +
                                 Screw{{}, joint->force.about});
    }
    for (Joint* const joint : island.joints) solve(*joint, true);
    for (Manifold& manifold : manifolds) solve(manifold, &softness, left % 2 == 0);
    move();
    for (Joint* const joint : island.joints) solve(*joint, false);
    for (Manifold& manifold : manifolds) solve(manifold, nullptr, left % 2 != 0);
    if (left == least_substeps / 2 + 1) sum_support(&Member::midway_support);
  }
  end(island);
}

}  // namespace alluvium::sand
