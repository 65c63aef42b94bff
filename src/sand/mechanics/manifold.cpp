#include "sand/mechanics/manifold.hpp"

#include <tuple>
#include <utility>

namespace alluvium::sand {
namespace {

/// Cells. Beyond this a contact is no longer soft, however great its load.
constexpr double deepest_overlap = 0.2;

// In cells a tick.
/// What overlaps is parted no faster.
constexpr double fastest_parting = 0.5;
constexpr double skimming_speed = 2;
/// Above this friction fades, or a ball would rattle to a stop in its barrel.
constexpr double skidding_speed = 5;

/// Cells. A body that is nearer than this to a wall on each side fits between them.
constexpr double fitting_gap = 0.1;

/// The walls of an upright bore bear no load, and with friction the least tilt would wedge a
/// piston. It says whether the body is in a bore, and so long that it could not turn there.
bool fit_bore(std::span<Touch> touches) {
  const auto is_wall = [](const Touch& touch) {
    return touch.yield == 0 && std::abs(touch.normal.x) > 0.999;
  };
  std::array<Bounder, 2> walls;
  for (const Touch& touch : touches) {
    if (is_wall(touch) && touch.gap < fitting_gap)
      walls[touch.normal.x > 0 ? 0 : 1].add(cell_at(touch.place));
  }
  const Rect left = walls[0].rect();
  const Rect right = walls[1].rect();
  if (left.empty() || right.empty()) return false;
  for (Touch& touch : touches) touch.friction = is_wall(touch) ? 0 : touch.friction;
  const int length = std::max(left.height, right.height);
  return length * length > std::abs(right.x - left.x);
}

}  // namespace

void Manifold::begin(Member& own, Member& other, BodyId other_id, Ground* ground) {
  members_ = {&own, &other};
  other_id_ = other_id;
  ground_ = ground;
  is_fresh_ = true;
  guides_ = false;
  slack_ = -1;
  constraints_.clear();
}

void Manifold::refresh(double step) {
  const Member& own = *members_[0];
  const Member& other = *members_[1];
  slack_ = ground_ != nullptr
               ? ground_->find_contacts(*own.body, closing_speed() > skimming_speed, touches_)
               : find_contacts(*own.body, *other.body, touches_);
  guides_ = ground_ != nullptr && own.body->frame.column_slope == 0 && fit_bore(touches_);
  grips_.clear();
  for (const Constraint& old : constraints_)
    grips_.push_back({other_id_, old.touch.key, old.normal, old.tangent});
  constraints_.clear();
  if (std::exchange(is_fresh_, false) && !touches_.empty()) {
    for (const Grip& grip : own.body->grips) {
      if (grip.other == other_id_)
        grips_.push_back({other_id_, grip.key, step * grip.normal, step * grip.tangent});
    }
  }
  std::ranges::sort(
      grips_, {}, [](const Grip& grip) { return std::tuple(grip.key, grip.normal, grip.tangent); });

  for (const Touch& touch : touches_) {
    Constraint& added = constraints_.emplace_back(Constraint{touch});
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

void Manifold::guide() const {
  if (guides_) members_[0]->per_inertia = members_[0]->velocity.about = 0;
}

void Manifold::push(const Constraint& constraint, Vec impulse) const {
  members_[0]->push(Screw::of(impulse, constraint.arms[0]));
  members_[1]->push(Screw::of(-impulse, constraint.arms[1]));
}

void Manifold::warm_up() const {
  for (const Constraint& each : constraints_) {
    if (each.normal != 0) push(each, each.impulse());
  }
}

void Manifold::note_blows(const Constraint& constraint, double speed) const {
  for (const int side : {0, 1}) {
    const Member& member = *members_[side];
    if (member.load == nullptr || speed <= member.load->blow.speed) continue;
    const Body& body = *member.body;
    member.load->blow = {0, body.centre + body.pose.turned_back(constraint.arms[side]), speed,
                         body.velocity};
  }
}

void Manifold::solve(double step, const Softness* softness, bool is_forward) {
  const std::size_t count = constraints_.size();
  for (std::size_t turn = 0; turn < count; ++turn) {
    Constraint& each = constraints_[is_forward ? turn : count - 1 - turn];
    const Touch& touch = each.touch;
    const double speed = dot(touch.normal, velocity_at(each));
    if (each.normal == 0 && touch.gap > 0 && step * speed >= -touch.gap) continue;
    double wanted = each.normal - (each.normal_mass * speed);
    if (touch.yield > 0) {
      wanted = std::min(wanted, step * (touch.yield + (touch.grain_mass * speed * speed / 2)));
    } else if (touch.gap > 0) {
      wanted -= each.normal_mass * touch.gap / step;
    } else if (softness != nullptr) {
      const double parting = std::min(-softness->rate * touch.gap, fastest_parting);
      wanted += each.normal_mass * parting;
      if (touch.gap > -deepest_overlap) wanted *= softness->mass_share;
    }
    wanted = std::max(wanted, 0.0);
    if (speed < -least_blow && touch.yield == 0) note_blows(each, -speed);
    push(each, (wanted - std::exchange(each.normal, wanted)) * touch.normal);

    const Vec tangent = across(touch.normal);
    const double slip = dot(tangent, velocity_at(each));
    const double most = touch.friction * each.normal /
                        std::max(slip * slip / (skidding_speed * skidding_speed), 1.0);
    const double friction = std::clamp(each.tangent - (each.tangent_mass * slip), -most, most);
    push(each, (friction - std::exchange(each.tangent, friction)) * tangent);
  }
}

void Manifold::advance(double step) {
  slack_ -= step * closing_speed();
  for (Constraint& each : constraints_)
    each.touch.gap += step * dot(each.touch.normal, velocity_at(each));
}

void Manifold::add_support(double step, Screw Member::* sum) const {
  for (const Constraint& each : constraints_) {
    members_[0]->*sum += Screw::of((1 / step) * each.impulse(), each.arms[0]);
    members_[1]->*sum += Screw::of((-1 / step) * each.impulse(), each.arms[1]);
  }
}

/// Only the ground holds a body, or one that is itself held fast.
void Manifold::add_holds(double step, int side) const {
  Member& own = *members_[side];
  const Member& other = *members_[1 - side];
  const int under = other.load != nullptr ? other.body->footing : 0;
  if (own.load == nullptr ||
      (other.load != nullptr && (under == 0 || under == Body::highest_footing)))
    return;
  Body& body = *own.body;
  for (const Constraint& each : constraints_) {
    const Touch& touch = each.touch;
    if (each.normal == 0 || (touch.yield > 0 && each.normal >= step * touch.yield)) continue;
    own.footing = own.footing == 0 ? under + 1 : std::min(own.footing, under + 1);
    body.heft().add_independent(body.holds, Screw::of(touch.normal, each.arms[side]));
    if (std::abs(each.tangent) < 0.9 * touch.friction * each.normal)
      body.heft().add_independent(body.holds, Screw::of(across(touch.normal), each.arms[side]));
  }
}

void Manifold::end(double step) const {
  for (const int side : {0, 1}) add_holds(step, side);
  for (const Constraint& each : constraints_) {
    if (each.normal != 0)
      members_[0]->body->grips.push_back(
          {other_id_, each.touch.key, each.normal / step, each.tangent / step});
  }
}

}  // namespace alluvium::sand
