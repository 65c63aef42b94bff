#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sand/bodies/figure.hpp"
#include "sand/bodies/frame.hpp"
#include "sand/bodies/heft.hpp"

namespace alluvium::sand {

/// When there are this many, what comes loose is rubble.
inline constexpr int max_bodies = 1024;
inline constexpr int max_pins = 4096;
/// Degrees a tick.
inline constexpr double max_motor_spin = 45;

/// From 1. 0 stands for what is fixed.
using BodyId = std::uint16_t;

/// A cell that does not lie where the frame says, since another solid is there.
struct Stray {
  Point cell;
  Point place;
};

/// The force at a contact in the last tick, from which the next starts.
struct Grip {
  BodyId other = 0;
  int key = 0;
  double normal = 0;
  double tangent = 0;
};

/// For how many ticks a body has stayed near a pose.
struct Stay {
  Pose pose;
  int ticks = 0;
};

/// Solid cells that move as one. Masses are in cells of water.
struct Body {
  /// Ticks of stillness after which it sleeps.
  static constexpr int patience = 30;
  static constexpr int highest_footing = 12;

  [[nodiscard]] bool exists() const { return figure != nullptr; }
  [[nodiscard]] bool is_awake() const { return exists() && still.ticks <= patience; }
  void wake() {
    if (still.ticks > patience) still.ticks = 1;
  }
  /// From its centre of mass to a place in its own coordinates, as it lies in the world.
  [[nodiscard]] Vec arm_to(Vec own) const { return pose.turned(own - centre); }
  [[nodiscard]] Vec own_place_of(Vec place) const {
    return centre + pose.turned_back(place - pose.place);
  }
  /// Of its fastest cell, at most.
  [[nodiscard]] double speed() const {
    return length(velocity.along) + (std::abs(velocity.about) * radius);
  }
  [[nodiscard]] Heft heft() const { return {mass, inertia}; }
  /// Where each of the figure's cells lies, or lay before it was lost.
  void list_places(std::vector<Point>& places) const;
  /// The bytes that it does not share.
  [[nodiscard]] std::size_t bytes() const;

  std::shared_ptr<const Figure> figure;
  Vec centre;  ///< Of mass, in its own coordinates.
  Pose pose;
  Screw velocity;
  Screw support;  ///< The steady force of its contacts in the last tick.
  std::vector<Grip> grips;
  /// The forces, of any size, with which the ground then held it. No more than three are needed.
  std::vector<Screw> holds;
  int footing = 0;  ///< If it has three: 1 on the ground, 2 on a body that is, and so on.

  Frame frame;
  std::vector<Stray> strays;
  std::vector<Point> lost;  ///< Cells of the figure that are gone.
  bool is_stale = false;    ///< Its cells have changed, and it must be weighed again.

  Stay still;   ///< Within a fraction of a cell. It is asleep if that is for more than `patience`.
  Stay jammed;  ///< Within a few.
  std::uint64_t surroundings = 0;  ///< A hash of what lay around it when it fell asleep.

  // The rest follows from that, and from its cells.
  double mass = 1;
  double inertia = 1;
  double radius = 1;
  double friction = 0;
  Rect bounds;               ///< Of its places, and of those that its strays should have.
  std::vector<Point> caulk;  ///< Places in which turning has opened a seam.
};

/// Holds one point of a body. If there is none, it waits for the solid there to come loose.
struct Pin {
  int x = 0;
  int y = 0;
  std::optional<double> spin;  ///< Of a motor: degrees a tick, clockwise.
};

/// What holds a body at a point: a pin, or the hand.
struct Joint {
  /// Ticks after which a hand that has not been heard of lets go.
  static constexpr int hand_patience = 120;
  static constexpr int switched_off = -1;

  [[nodiscard]] Vec place() const { return to_vec({pin.x, pin.y}); }
  [[nodiscard]] bool is_hand() const { return ticks_left > 0; }
  /// That its motor is to give it now.
  [[nodiscard]] double spin() const {
    return ticks_left == switched_off ? 0 : pin.spin.value_or(0);
  }

  Pin pin;
  BodyId body = 0;
  Vec anchor;          ///< In the body's own coordinates.
  Screw force;         ///< In the last tick.
  int ticks_left = 0;  ///< Of the hand. For a pin it is 0, or `switched_off`.
};

/// All of a world's bodies that is not in its cells.
struct Roster {
  std::vector<Body> bodies;  ///< By id, less one. Some do not exist, but the last does.
  std::vector<Joint> joints;

  [[nodiscard]] bool empty() const { return bodies.empty() && joints.empty(); }
  /// Moves all of it by whole cells.
  void shift(Point by);
  [[nodiscard]] std::uint64_t hash() const;
};

/// Throws if the pin is not one that a world can have.
void check(const Pin& pin);
/// The same for a roster that has been read from a file.
void check(const Roster& roster);

/// The layout of a body, but for its figure, for any stream that has `numbers`, `flag` and `list`.
void transfer_body(auto& stream, auto& body) {
  const auto pose = [&](auto& its) {
    stream.numbers(its.place.x, its.place.y, its.heading.x, its.heading.y);
  };
  const auto screw = [&](auto& its) { stream.numbers(its.along.x, its.along.y, its.about); };
  stream.numbers(body.centre.x, body.centre.y);
  pose(body.pose);
  screw(body.velocity);
  screw(body.support);
  stream.list(body.grips, 8 * max_body_cells, [](auto& part, auto& grip) {
    part.numbers(grip.other, grip.key, grip.normal, grip.tangent);
  });
  stream.list(body.holds, 3, [&](auto& /*part*/, auto& hold) { screw(hold); });
  stream.numbers(body.footing);
  auto& frame = body.frame;
  stream.numbers(frame.quarters, frame.row_slope, frame.column_slope, frame.shifts[0],
                 frame.shifts[1], frame.shifts[2], frame.nudge.x, frame.nudge.y);
  stream.list(body.strays, max_body_cells, [](auto& part, auto& stray) {
    part.numbers(stray.cell.x, stray.cell.y, stray.place.x, stray.place.y);
  });
  stream.list(body.lost, max_body_cells,
              [](auto& part, auto& cell) { part.numbers(cell.x, cell.y); });
  stream.flag(body.is_stale);
  pose(body.still.pose);
  pose(body.jammed.pose);
  stream.numbers(body.still.ticks, body.jammed.ticks, body.surroundings);
}

void transfer_joints(auto& stream, auto& joints) {
  stream.list(joints, max_pins + 1, [](auto& part, auto& joint) {
    part.numbers(joint.pin.x, joint.pin.y, joint.body, joint.anchor.x, joint.anchor.y,
                 joint.force.along.x, joint.force.along.y, joint.force.about, joint.ticks_left);
    part.maybe(joint.pin.spin);
  });
}

}  // namespace alluvium::sand
