// The part of `World` that tells of its bodies, and takes hold of them.

#include <numbers>

#include "sand/cells/checks.hpp"
#include "sand/cells/shapes.hpp"
#include "sand/world/stepper.hpp"
#include "sand/world/world.hpp"

namespace alluvium::sand {
namespace {

constexpr double degrees_a_radian = 180 / std::numbers::pi;

template <class Predicate>
void remove_joints(Fleet& fleet, const Predicate& is_gone) {
  std::erase_if(fleet.roster.joints, [&](const Joint& joint) {
    if (!is_gone(joint)) return false;
    if (joint.body != 0) fleet[joint.body].wake();
    ++fleet.revision;
    return true;
  });
}

void add_joint(Fleet& fleet, Joint joint) {
  joint.body = fleet.owner({joint.pin.x, joint.pin.y});
  if (joint.body != 0) {
    Body& body = fleet[joint.body];
    joint.anchor = body.own_place_of(joint.place());
    body.still.ticks = 0;
  }
  fleet.roster.joints.push_back(joint);
  ++fleet.revision;
}

/// The body there. A fixed piece that nothing holds comes loose for it.
BodyId take_body(State& state, Point place) {
  take_edits(state);
  const Fleet& fleet = state.mechanics.fleet;
  if (state.grid().contains(place.x, place.y) && !fleet.has_place(place) &&
      fleet.count() < max_bodies && matter::is_solid(state.grid().matter_at(place.x, place.y)))
    state.mechanics.workshop().loosen_piece(place);
  return fleet.owner(place);
}

BodyView view_of(const Body& body) {
  return {.bounds = body.bounds,
          .cells = static_cast<int>(body.figure->cells.size() - body.lost.size()),
          .x = body.pose.place.x + 0.5,
          .y = body.pose.place.y + 0.5,
          .angle = degrees_a_radian * std::atan2(body.pose.heading.y, body.pose.heading.x),
          .velocity = {body.velocity.along.x, body.velocity.along.y},
          .spin = degrees_a_radian * body.velocity.about,
          .asleep = !body.is_awake()};
}

}  // namespace

void World::loosen(Rect rect) {
  State& state = *state_;
  Marks& marks = state.mechanics.marks;
  for_each_block(intersection(rect, bounds()), [&](int strip, int y, Lanes lanes) {
    for (const int lane : SetBits(lanes & ~state.mechanics.fleet.owned(strip, y))) {
      const Point place{(strip * strip_width) + lane, y};
      const Site site = state.grid().site(place.x, y);
      if (!matter::is_solid(site.matter()) || marks.label(place) != 0) continue;
      marks.add_cut(place, site.material());
      marks.set_label(place, 1);
    }
    state.unsaved.mark(strip, y / chunk_size, lanes);
  });
}

void World::make_bodies() { take_edits(*state_); }

void World::add_pin(const Pin& pin) {
  check(pin);
  if (!bounds().contains(pin.x, pin.y)) return;
  const std::vector<Pin> others = pins();
  const auto is_same = [&](const Pin& other) { return other.x == pin.x && other.y == pin.y; };
  if (others.size() >= max_pins && std::ranges::none_of(others, is_same))
    throw Error(ErrorCode::too_large, fmt::format("a world can have at most {} pins", max_pins));
  take_body(*state_, {pin.x, pin.y});
  remove_pins({pin.x, pin.y, 1, 1});
  add_joint(state_->mechanics.fleet, {pin});
}

void World::remove_pins(Rect rect) {
  remove_joints(state_->mechanics.fleet, [&](const Joint& joint) {
    return !joint.is_hand() && rect.contains(joint.pin.x, joint.pin.y);
  });
}

std::vector<Pin> World::pins() const {
  std::vector<Pin> pins;
  for (const Joint& joint : state_->mechanics.fleet.roster.joints) {
    if (!joint.is_hand()) pins.push_back(joint.pin);
  }
  return pins;
}

bool World::grab(int x, int y) {
  release();
  if (take_body(*state_, {x, y}) == 0) return false;
  add_joint(state_->mechanics.fleet, {.pin = {x, y}, .ticks_left = Joint::hand_patience});
  return true;
}

void World::drag(int x, int y) {
  Fleet& fleet = state_->mechanics.fleet;
  for (Joint& joint : fleet.roster.joints) {
    if (!joint.is_hand()) continue;
    joint.pin = {std::clamp(x, -max_coordinate, max_coordinate),
                 std::clamp(y, -max_coordinate, max_coordinate)};
    joint.ticks_left = Joint::hand_patience;
    ++fleet.revision;
  }
}

void World::release() { remove_joints(state_->mechanics.fleet, std::mem_fn(&Joint::is_hand)); }

std::optional<Hand> World::hand() const {
  const Fleet& fleet = state_->mechanics.fleet;
  for (const Joint& joint : fleet.roster.joints) {
    if (!joint.is_hand() || joint.body == 0) continue;
    const Body& body = fleet[joint.body];
    return Hand{cell_at(body.pose.place + body.arm_to(joint.anchor)), {joint.pin.x, joint.pin.y}};
  }
  return std::nullopt;
}

bool World::launch(int x, int y, Velocity velocity, double spin) {
  check_cell(def(), empty_id, velocity);
  check_range("spin", spin, -360, 360);
  const BodyId id = take_body(*state_, {x, y});
  if (id == 0) return false;
  Body& body = state_->mechanics.fleet[id];
  const auto bounded = [](double speed) { return std::clamp(speed, -1e6, 1e6); };
  body.velocity = {
      no_longer_than(max_speed, {bounded(velocity.x), bounded(velocity.y)}),
      std::clamp(spin / degrees_a_radian, -max_speed / body.radius, max_speed / body.radius)};
  body.still.ticks = 0;
  ++state_->mechanics.fleet.revision;
  return true;
}

int World::body_count() const { return state_->mechanics.fleet.count(); }

std::vector<BodyView> World::bodies() const {
  std::vector<BodyView> views;
  for (const Body& body : state_->mechanics.fleet.roster.bodies) {
    if (body.exists()) views.push_back(view_of(body));
  }
  return views;
}

std::optional<BodyView> World::body_at(int x, int y) const {
  const Fleet& fleet = state_->mechanics.fleet;
  const BodyId id = fleet.owner({x, y});
  return id != 0 ? std::optional(view_of(fleet[id])) : std::nullopt;
}

}  // namespace alluvium::sand
