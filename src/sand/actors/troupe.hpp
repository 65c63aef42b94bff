#pragma once

#include <memory>

#include "sand/actors/usher.hpp"
#include "sand/bodies/fleet.hpp"

namespace alluvium::sand {

/// What is around an actor.
struct Vicinity {
  std::array<bool, 4> is_blocked{};  ///< By `sides`.
  double immersion = 0;              ///< The share of its rows that have liquid beside them.
  double heat = ambient_heat;        ///< The highest that it touches.
  Vec ground_velocity;               ///< Of the body that it stands on.
  std::vector<Point> touched;        ///< The cells along its four sides.
};

/// Moves a world's actors.
///
/// Between ticks an actor's box is empty cells, so it shows in no picture, count or ray, and holds
/// up no solid. For as long as a tick lasts the box is wall, so no other pass knows of actors.
///
/// It goes a cell at a time. Solids stop it, and so do resting grains that lie deep enough. What
/// else is in its way goes to the `Usher`. Actors do not stop each other.
class Troupe {
 public:
  Troupe(Cells& cells, Heat& heat, Field& field, Fleet& fleet, std::vector<Actor>& actors)
      : cells_(cells),
        grid_(cells.grid()),
        heat_(heat),
        fleet_(fleet),
        actors_(actors),
        usher_(cells, heat, field, actors) {}

  /// Of a tick, and of the edits that follow it.
  void set_occasion(Dice dice, bool has_field) { usher_.set_occasion(dice, has_field); }
  /// After it has been put there.
  void arrive(const Actor& actor);
  /// Before it is taken from there.
  void leave(const Actor& actor) { disturb(actor.box()); }
  /// The bodies that it meets take that for the way that it goes in a tick.
  void move(Actor& actor, Vec by);
  [[nodiscard]] Vicinity look_around(const Actor& actor) const;
  [[nodiscard]] bool covers(int x, int y) const { return usher_.is_taken({x, y}); }

  // A tick, in order.
  /// Each gets on top of a solid that has come in at its feet, and is cleared of all else.
  void make_room();
  void lay();
  void lift();

  [[nodiscard]] std::size_t bytes() const { return usher_.bytes(); }

 private:
  [[nodiscard]] bool stops(const Actor& actor, Point place, Point way) const;
  [[nodiscard]] bool is_blocked(const Actor& actor, Rect box, Point way) const;
  [[nodiscard]] std::optional<int> rise_to_go(const Actor& actor, Point way) const;
  void step(Actor& actor, Point way, Vec velocity);
  void push_bodies(const Actor& actor, Point way, Vec velocity);
  void disturb(Rect box);

  Cells& cells_;
  Grid grid_;
  Heat& heat_;
  Fleet& fleet_;
  std::vector<Actor>& actors_;
  Usher usher_;
  std::vector<Point> laid_;
};

}  // namespace alluvium::sand
