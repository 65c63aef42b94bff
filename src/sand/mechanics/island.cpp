#include "sand/mechanics/island.hpp"

#include <numbers>

#include "sand/field/field.hpp"

namespace alluvium::sand {
namespace {

constexpr int least_substeps = 8;
/// Radians a tick: a quarter of the rate of substeps, at which they are still stable.
constexpr double contact_frequency = 12.5;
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
/// Cells a tick. Nothing slower is a blow.
constexpr double least_blow = 2;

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
    members_[id] = {&body, &loads[id], body.velocity, 1 / body.mass, 1 / body.inertia};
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
  manifold.other == 0 ? ground.find_contacts(body, touches_) : ground.find_grains(body, touches_);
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
  member.velocity.along.y += step_ * field_gravity;
  member.velocity.along = member.velocity.along + ((step_ * load.drag) * load.current);
  member.velocity = (1 / (1 + (step_ * (air_drag + load.drag)))) * member.velocity;
}

/// The lighter of the two takes the harder blow.
void IslandSolver::note_blows(const Manifold& manifold, const Constraint& constraint,
                              double speed) {
  const double give = manifold.members[0]->per_mass + manifold.members[1]->per_mass;
  for (const int side : {0, 1}) {
    const Member& member = *manifold.members[side];
    if (member.load == nullptr) continue;
    const Body& body = *member.body;
    const double excess = speed * std::sqrt(member.per_mass / give) / body.breaking_speed;
    if (excess > member.load->blow.excess)
      member.load->blow = {0, body.centre + body.pose.turned_back(constraint.arms[side]), excess};
  }
}

/// With no softness it only takes back the speed that parting has given.
void IslandSolver::solve(Manifold& manifold, const Softness* softness) const {
  Member& own = *manifold.members[0];
  Member& other = *manifold.members[1];
  for (Constraint& each : manifold.constraints) {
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
    const double most = touch.friction * each.normal;
    apply(tangent, each.tangent,
          std::clamp(each.tangent - (each.tangent_mass * speed_along(tangent)), -most, most));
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
  const double most_spin = most / member.body->radius;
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

void IslandSolver::end(const Island& island) {
  for (Member* const member : moving_) {
    limit(*member);
    member->body->velocity = member->velocity;
    member->body->support = {};
    member->body->grips.clear();
  }
  for (const Manifold& manifold : std::span(manifolds_).first(used_)) {
    const auto& [own, other] = manifold.members;
    for (const auto& [touch, arms, normal_mass, tangent_mass, normal, tangent] :
         manifold.constraints) {
      if (normal == 0) continue;
      own->body->grips.push_back({manifold.other, touch.key, normal / step_, tangent / step_});
      const Vec force = (1 / step_) * ((normal * touch.normal) + (tangent * across(touch.normal)));
      own->body->support += Screw::of(force, arms[0]);
      if (other->load != nullptr) other->body->support += Screw::of(-force, arms[1]);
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
        const Vec impulse =
            (each.normal * each.touch.normal) + (each.tangent * across(each.touch.normal));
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
    for (Manifold& manifold : manifolds) solve(manifold, &softness);
    move();
    for (Joint* const joint : island.joints) solve(*joint, false);
    for (Manifold& manifold : manifolds) solve(manifold, nullptr);
  }
  end(island);
}

}  // namespace alluvium::sand
