#include "sand/mechanics/joints.hpp"

#include <numbers>

#include "sand/field/field.hpp"

namespace alluvium::sand {
namespace {

/// In weights of the body: what the hand can lift, and what a motor can at the body's rim.
constexpr double hand_strength = 10;
constexpr double motor_strength = 20;
/// Radians a tick.
constexpr double hand_frequency = 0.9;
constexpr double pin_frequency = 44;
/// Of the spin of a held body, each tick.
constexpr double hand_drag = 0.25;

}  // namespace

void warm_up(const Joint& joint, Member& member) {
  member.push(Screw::of(joint.force.along, member.body->arm_to(joint.anchor)) +
              Screw{{}, joint.force.about});
}

void solve(Joint& joint, Member& member, double step, bool pulls) {
  const Body& body = *member.body;
  const double mass = 1 / member.per_mass;
  const double weight = step * field_gravity * mass;
  const Vec arm = body.arm_to(joint.anchor);
  if (joint.is_hand() && !pulls) return;
  if (joint.is_hand()) member.velocity.about /= 1 + (step * hand_drag);
  if (joint.pin.spin && member.per_inertia > 0) {
    // A turn about the pin, so that the two do not fight.
    const double inertia = (1 / member.per_inertia) + (mass * dot(arm, arm));
    const double spin = ((member.velocity.about / member.per_inertia) -
                         (mass * cross(arm, member.velocity.along))) /
                        inertia;
    const double most = motor_strength * weight * body.radius;
    const double wanted =
        std::clamp(joint.force.about + (inertia * ((joint.spin() * std::numbers::pi / 180) - spin)),
                   -most, most);
    member.push({{}, wanted - joint.force.about});
    joint.force.about = wanted;
  }

  const Softness softness =
      joint.is_hand() ? Softness(hand_frequency, 1, step) : Softness(pin_frequency, 2, step);
  Vec speed = member.velocity.at(arm);
  if (pulls)
    speed =
        speed + no_longer_than(max_speed, softness.rate * (body.pose.place + arm - joint.place()));
  // The inverse of what an impulse at the arm gives: along it there is no turning.
  const double turning =
      member.per_inertia / (member.per_mass + (member.per_inertia * dot(arm, arm)));
  const Vec stopping = mass * (speed - ((turning * cross(arm, speed)) * across(arm)));
  Vec wanted = joint.force.along - stopping;
  if (pulls) wanted = softness.mass_share * wanted;
  if (joint.is_hand()) wanted = no_longer_than(hand_strength * weight, wanted);
  member.push(Screw::of(wanted - joint.force.along, arm));
  joint.force.along = wanted;
}

}  // namespace alluvium::sand
