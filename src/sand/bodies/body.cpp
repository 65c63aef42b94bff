#include "sand/bodies/body.hpp"

#include <limits>

#include "core/checks.hpp"
#include "core/hash.hpp"
#include "sand/cells/shapes.hpp"

namespace alluvium::sand {
namespace {

/// A stream for `transfer_body` that hands each number to a function.
template <class Take>
struct NumberStream {
  void numbers(const auto&... values) const { (take(values), ...); }
  void flag(bool value) const { take(int{value}); }
  void maybe(const std::optional<double>& value) const {
    numbers(int{value.has_value()}, value.value_or(0));
  }
  void list(const auto& items, std::size_t /*most*/, const auto& each) const {
    take(std::uint64_t{items.size()});
    for (const auto& item : items) each(*this, item);
  }

  Take take;
};

template <class Take>
void for_each_number(const Roster& roster, Take take) {
  const NumberStream<Take> stream{take};
  for (const Body& body : roster.bodies) {
    if (body.exists()) transfer_body(stream, body);
  }
  transfer_joints(stream, roster.joints);
}

void check_place(Vec place) {
  for (const double value : {place.x, place.y})
    check_range("a place", value, -max_coordinate, max_coordinate);
}

void check_body(const Body& body) {
  for (const Pose& pose : {body.pose, body.still.pose, body.jammed.pose}) {
    check_place(pose.place);
    check_range("a body's heading", length(pose.heading), 0.999, 1.001);
  }
  check_range("a body's speed", length(body.velocity.along), 0, 1e6);
  check_range("a body's spin", body.velocity.about, -1e6, 1e6);
  const Figure& figure = *body.figure;
  const Point centre = (check_place(body.centre), cell_at(body.centre));
  require(grown(figure.box, 1).contains(centre.x, centre.y), "a body's centre is outside it");
  check_range("a body's stillness", body.still.ticks, 0, Body::patience + 1);
  check_range("a body's time in a jam", body.jammed.ticks, 0, 1e6);
  check_range("a body's footing", body.footing, 0, Body::highest_footing);

  const Frame& frame = body.frame;
  check_range("a body's quarter turns", frame.quarters, 0, 3);
  for (const std::int64_t slope : {frame.row_slope, frame.column_slope})
    check_range("a body's shear", static_cast<double>(slope) / Frame::one, -1, 1);
  for (const std::int64_t shift : frame.shifts)
    check_range("a body's shift", static_cast<double>(shift) / Frame::one, -1e6, 1e6);
  check_place(to_vec(frame.nudge));
  check_range("a body's distance from its cells",
              length(to_vec(frame.to_world(centre)) - body.pose.place), 0, 8);

  const auto check_cell_of_body = [&](Point cell) {
    check_place(to_vec(cell));
    require(figure.has(cell), "a body names a cell that it does not have");
  };
  for (const Stray& stray : body.strays) {
    check_cell_of_body(stray.cell);
    check_place(to_vec(stray.place));
  }
  std::ranges::for_each(body.lost, check_cell_of_body);
}

}  // namespace

void Body::list_places(std::vector<Point>& places) const {
  frame.to_world(figure->cells, places);
  for (const Stray& stray : strays) places[figure->index_of(stray.cell)] = stray.place;
}

std::size_t Body::bytes() const {
  return sizeof(Body) + std::span(grips).size_bytes() + std::span(holds).size_bytes() +
         std::span(strays).size_bytes() + std::span(lost).size_bytes() +
         std::span(caulk).size_bytes();
}

void Roster::shift(Point by) {
  for (Body& body : bodies) {
    for (Pose* pose : {&body.pose, &body.still.pose, &body.jammed.pose})
      pose->place = pose->place + to_vec(by);
    body.frame.shift(by);
    for (Stray& stray : body.strays) stray.place = stray.place + by;
  }
  for (Joint& joint : joints) {
    joint.pin.x += by.x;
    joint.pin.y += by.y;
  }
}

std::uint64_t Roster::hash() const {
  Hasher hasher;
  for (const Body& body : bodies) {
    hasher.add(body.exists() ? body.figure->cells.size() : 0);
    if (!body.exists()) continue;
    for (const Point cell : body.figure->rim)
      hasher.add(static_cast<std::uint64_t>((std::int64_t{cell.y} << 32) + cell.x));
  }
  for_each_number(*this, [&]<class Number>(Number value) {
    if constexpr (std::is_floating_point_v<Number>) {
      hasher.add(std::bit_cast<std::uint64_t>(value));
    } else {
      hasher.add(static_cast<std::uint64_t>(value));
    }
  });
  return hasher.value();
}

void check(const Pin& pin) {
  check_place(to_vec({pin.x, pin.y}));
  check_range("spin", pin.spin.value_or(0), -max_motor_spin, max_motor_spin);
}

void check(const Roster& roster) {
  require(roster.bodies.empty() || roster.bodies.back().exists(), "its last body has no cells");
  for_each_number(roster, []<class Number>(Number value) {
    if constexpr (std::is_floating_point_v<Number>)
      check_range("a body's number", value, -1e30, 1e30);
  });
  for (const Body& body : roster.bodies) {
    if (body.exists()) check_body(body);
  }
  for (const Joint& joint : roster.joints) {
    check(joint.pin);
    check_place(joint.anchor);
    check_range("a hand's time", joint.ticks_left, Joint::switched_off, Joint::hand_patience);
    require(joint.body <= roster.bodies.size() &&
                (joint.body == 0 || roster.bodies[joint.body - 1].exists()),
            "a pin holds a body that does not exist");
  }
}

}  // namespace alluvium::sand
