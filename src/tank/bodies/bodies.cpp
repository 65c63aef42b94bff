#include "tank/bodies/bodies.hpp"

#include <numbers>

#include "tank/bodies/contacts.hpp"

namespace alluvium::fluid {
namespace {

/// A force that comes a step late must not follow every tremor of the pressure.
constexpr double following = 0.15;

Point centre_of(const Shape& shape) {
  const Box box = bounds(shape);
  return box.corner + (box.size / 2.0);
}

double speed_of(const Screw& velocity, const Build& build) {
  return glm::length(velocity.along) + (glm::length(velocity.about) * build.radius);
}

}  // namespace

Bodies::Bodies(std::span<const BodyDef> defs, double spacing, Solids& solids, double time)
    : spacing_(spacing) {
  for (const BodyDef& def : defs) {
    const Build build(def.shape, spacing);
    const Point centre = centre_of(def.shape);
    const glm::dquat turn = from_degrees(def.rotation);
    const Pose given{centre + (turn * (build.centre - centre)), turn};
    members_.push_back({def, build, given, def.density.value_or(0) * build.volume});
    solids.add_body(def.shape);
    states_.push_back(
        def.density ? BodyState{given, {def.velocity, def.motion.spin * (std::numbers::pi / 180)}}
                    : BodyState{pose_at(size() - 1, time)});
  }
  show(solids);
}

Pose Bodies::pose_at(int body, double time) const {
  const Member& member = members_[body];
  return member.def.motion.pose_at(time, member.given, centre_of(member.def.shape));
}

void Bodies::show(Solids& solids, const std::function<Placing(int, Placing)>& change) const {
  if (empty()) return;
  std::vector<Placing> placings;
  for (int k = 0; k < size(); ++k) {
    const Placing still{build(k).centre, states_[k].pose, states_[k].pose, states_[k].velocity};
    placings.push_back(change ? change(k, still) : still);
  }
  solids.place_bodies(placings);
}

void Bodies::restore(const std::vector<BodyState>& states, Solids& solids) {
  states_ = states;
  show(solids);
}

double Bodies::free_volume() const {
  double volume = 0;
  for (const Member& member : members_) volume += member.mass > 0 ? member.build.volume : 0;
  return volume;
}

double Bodies::top_speed(double time, double horizon) const {
  constexpr int looks = 8;
  const double span = (horizon - time) / looks;
  double top = 0;
  for (int k = 0; k < size(); ++k) {
    const double now = speed_of(states_[k].velocity, build(k));
    if (std::isnan(now)) return now;
    top = std::max(top, now);
    const Motion& motion = members_[k].def.motion;
    if (members_[k].mass > 0 || !motion.moves()) continue;
    // A fast spin would go right round between two looks.
    top = std::max(top, glm::length(motion.spin) * std::numbers::pi / 180 * build(k).radius);
    for (int look = 0; look < looks && span > 0; ++look) {
      const double at = time + (look * span);
      top = std::max(top, speed_of(pose_at(k, at).way_to(pose_at(k, at + span)), build(k)) / span);
    }
  }
  return top;
}

Give Bodies::own_give(int body) const {
  const Member& member = members_[body];
  if (member.mass == 0) return {};
  const glm::dmat3 turn = glm::mat3_cast(states_[body].pose.turn);
  return {1 / member.mass, turn * glm::inverse(member.build.inertia / member.build.volume) *
                               glm::transpose(turn) / member.mass};
}

Give Bodies::give(int body) const {
  const Give own = own_give(body);
  return {particle_mass_ * own.per_mass, particle_mass_ * own.per_inertia};
}

double Bodies::lightness(int body) const {
  const Member& member = members_[body];
  return member.mass > 0 ? member.build.area / (spacing_ * spacing_) * particle_mass_ / member.mass
                         : 0;
}

Screw Bodies::held_acceleration(int body, const Point& place) const {
  // A critically damped spring, as stiff as the longest step allows. A light body gets more, for
  // the liquid that it has to move, and so can be held under.
  constexpr double rate = 10;
  constexpr double most = 40;
  const Member& member = members_[body];
  const BodyState& state = states_[body];
  const double strength = std::clamp(density_ * member.build.volume / member.mass, 1.0, 3.0);
  const Point pull = rate * ((rate * (place - state.pose.place)) - (2.0 * state.velocity.along));
  return {(strength * pull * (most / std::max(glm::length(pull), most))) - member.gravity,
          -rate * state.velocity.about};
}

void Bodies::begin(double dt, double end, const Pull& pull, Solids& solids) {
  dt_ = dt;
  end_ = end;
  for (int k = 0; k < size(); ++k) {
    BodyState& state = states_[k];
    state.load = state.seepage;
    if (members_[k].mass == 0) {
      state.velocity = (1 / dt) * state.pose.way_to(pose_at(k, end));
      continue;
    }
    // With its support, a body that lies on the floor does not seem to the liquid to be falling.
    members_[k].gained =
        dt * (Screw{pull.acceleration(state.pose.place, state.velocity.along), -pull.spin_rate} +
              own_give(k)(state.support + state.seepage));
    members_[k].gravity = pull.acceleration(state.pose.place, Point(0));
    if (hold_ && hold_->body == k) members_[k].gained += dt * held_acceleration(k, hold_->place);
    state.velocity += members_[k].gained;
  }
  show(solids);
}

void Bodies::look_ahead(double time, Solids& solids) const {
  show(solids, [&](int, Placing placing) {
    placing.now = placing.before.moved(time * placing.velocity);
    return placing;
  });
}

void Bodies::take(int body, const Screw& impulse) {
  states_[body].velocity += give(body)(impulse);
  states_[body].load += (particle_mass_ / dt_) * impulse;
}

Vec3 Bodies::take_with_layer(int body, const Screw& impulse, double layer) {
  const Give own = give(body);
  // The layer's mass over the body's, beyond what the body can bear alone.
  const double burden = std::max((layer * own.per_mass) - 0.25, 0.0);
  const Screw change = members_[body].gained + own(impulse);
  take(body, impulse);
  if (burden == 0) return Vec3(0);
  const Screw shared = (burden / (1 + burden)) * change;
  states_[body].velocity = states_[body].velocity - shared;
  states_[body].load.along -= members_[body].mass / dt_ * shared.along;
  return shared.along / (layer * own.per_mass);
}

void Bodies::bear(const Recoils& borne, std::span<const Wetting> wettings, const Solids& solids) {
  for (int k = 0; k < size(); ++k) {
    BodyState& state = states_[k];
    Screw force = (particle_mass_ / dt_) * borne[k].impulse;
    if (members_[k].mass == 0) {
      state.load = force;
      continue;
    }
    force += density_ * seepage_on(k, build(k), state.pose, wettings[k], members_[k].gravity,
                                   solids, spacing_);
    const Screw surprise = force - state.seepage;
    const double burden = borne[k].weight * give(k).per_mass;
    // The layer shares the change of its velocity, or a light body would be thrown to and fro.
    const Screw change = members_[k].gained + (dt_ * own_give(k)(surprise));
    state.velocity += ((1 / std::max(burden + 0.75, 1.0)) * change) - members_[k].gained;
    state.load = force;
    state.seepage += (following / std::max(burden, 1.0)) * surprise;
  }
}

void Bodies::advance(Solids& solids) {
  if (empty()) return;
  show(solids);
  std::vector<Contender> contenders;
  for (int k = 0; k < size(); ++k) {
    const BodyState& state = states_[k];
    const Give own = own_give(k);
    contenders.push_back({&build(k), state.pose, own, state.velocity - (dt_ * own(state.support)),
                          state.has_been_clear, state.grips});
  }
  solve_contacts(contenders, solids, beds_, spacing_, dt_);

  for (int k = 0; k < size(); ++k) {
    BodyState& state = states_[k];
    const Contender& body = contenders[k];
    if (members_[k].mass == 0) {
      state.pose = pose_at(k, end_);
      continue;
    }
    state.pose = body.pose.moved(dt_ * (body.velocity + body.shift));
    // What it keeps as it turns is its angular momentum, and not its spin.
    state.velocity = {body.velocity.along,
                      own_give(k).per_inertia *
                          glm::inverse(members_[k].mass * body.give.per_inertia) *
                          (members_[k].mass * body.velocity.about)};
    // A load lasts, and a blow does not.
    const double force = glm::length(body.impulse.along) / dt_;
    const double lasting = force > 0 ? std::min(2 * state.contact_force / force, 1.0) : 0;
    state.support = (lasting / dt_) * body.impulse;
    state.contact_force = force;
    state.grips = body.grips;
    state.has_been_clear = body.has_been_clear;
  }
  show(solids, [&](int k, Placing placing) {
    placing.before = contenders[k].pose;
    return placing;
  });
}

void Bodies::end(std::span<const Recoils> recoils, std::span<const Wetting> wettings,
                 Solids& solids) {
  Recoils sums(members_.size());
  for (const Recoils& some : recoils) {
    for (std::size_t k = 0; k < some.size(); ++k) {
      sums[k].impulse += some[k].impulse;
      sums[k].weight += some[k].weight;
    }
  }
  // Each particle took the body to stand firm. Together they must not throw it faster than they go.
  for (int k = 0; k < size(); ++k)
    take(k, (1 / std::max(sums[k].weight * give(k).per_mass, 1.0)) * sums[k].impulse);
  show(solids);
  for (int k = 0; k < size(); ++k) {
    if (members_[k].mass == 0) continue;
    BodyState& state = states_[k];
    const Screw now =
        seepage_on(k, build(k), state.pose, wettings[k], members_[k].gravity, solids, spacing_);
    state.seepage += following * ((density_ * now) - state.seepage);
  }
}

}  // namespace alluvium::fluid
