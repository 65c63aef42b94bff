#pragma once

#include <functional>

#include "tank/bodies/seepage.hpp"

namespace alluvium::fluid {

/// A hand that draws a free body's centre toward a place in the tank.
struct Hold {
  int body = 0;
  Point place{0};
};

/// The solids that have a pose, for every solver and back end. A step goes
///
///     begin    they gain their weight, or the velocity of their motion
///     take     the liquid's pressure, once the solver has found it
///     advance  their contacts; then they move, and the particles are traced against that move
///     end      they take what those particles gave them
///
/// and each of those keeps the `Solids` up to date. All impulses that come from a solver are for a
/// unit of a particle's mass.
class Bodies {
 public:
  /// What the tank's frame does to a body.
  struct Pull {
    std::function<Point(const Point& place, const Point& velocity)> acceleration;
    Point spin_rate{0};
  };

  Bodies() = default;
  /// Adds them to the solids, at their first poses; or, for a motion, at its pose at that time.
  Bodies(std::span<const BodyDef> defs, double spacing, Solids& solids, double time = 0);

  [[nodiscard]] bool empty() const { return members_.empty(); }
  [[nodiscard]] int size() const { return static_cast<int>(members_.size()); }
  [[nodiscard]] const std::vector<BodyState>& states() const { return states_; }
  [[nodiscard]] const Build& build(int body) const { return members_[body].build; }
  [[nodiscard]] bool can_move(int body) const {
    return members_[body].mass > 0 || members_[body].def.motion.moves();
  }
  /// Something that stops bodies but not water: grains that are fixed.
  void add_bed(const Shape& shape) { beds_.push_back(Obstacle::of(shape)); }
  [[nodiscard]] double free_volume() const;
  /// Of any part of one, from now until `horizon`, as far as that is known.
  [[nodiscard]] double top_speed(double time, double horizon) const;

  void restore(const std::vector<BodyState>& states, Solids& solids);
  void hold(const std::optional<Hold>& hold) { hold_ = hold; }
  void set_liquid(double density, double particle_volume) {
    density_ = density;
    particle_mass_ = density * particle_volume;
  }

  /// For an impulse from a solver.
  [[nodiscard]] Give give(int body) const;
  /// The mass of a layer of particles all round it, over its own; 0 unless it is free.
  [[nodiscard]] double lightness(int body) const;

  void begin(double dt, double end, const Pull& pull, Solids& solids);
  /// Puts them where they would be after so long, for a solver that looks ahead.
  void look_ahead(double time, Solids& solids) const;
  void take(int body, const Screw& impulse);
  /// For a solver whose pressure takes no account of how a body gives way. A light one would be
  /// thrown to and fro, so it takes its step together with the `layer` of particles that it
  /// touches. Returns the change of velocity that each of those is to have.
  [[nodiscard]] Vec3 take_with_layer(int body, const Screw& impulse, double layer);
  /// For a solver on a grid, in place of those two and of `end`. Most of what it has `borne` will
  /// come again, so the next `begin` counts on that: a body that rests on sand then does not seem
  /// to the sand to be falling. The weights are the layers, as in `take_with_layer`.
  void bear(const Recoils& borne, std::span<const Wetting> wettings, const Solids& solids);
  void advance(Solids& solids);
  void end(std::span<const Recoils> recoils, std::span<const Wetting> wettings, Solids& solids);
  /// Has the solids show them where they now are, with no move left to trace.
  void rest(Solids& solids) const { show(solids); }

 private:
  struct Member {
    BodyDef def;
    Build build;
    Pose given;
    double mass = 0;
    Screw gained;  ///< In `begin`.
    Point gravity{0};
  };

  [[nodiscard]] Screw held_acceleration(int body, const Point& place) const;
  [[nodiscard]] Give own_give(int body) const;
  [[nodiscard]] Pose pose_at(int body, double time) const;
  void show(Solids& solids, const std::function<Placing(int, Placing)>& change = {}) const;

  std::vector<Member> members_;
  std::vector<Obstacle> beds_;
  std::vector<BodyState> states_;
  std::optional<Hold> hold_;
  double spacing_ = 1;
  double density_ = 0;
  double particle_mass_ = 0;
  double dt_ = 0;
  double end_ = 0;
};

}  // namespace alluvium::fluid
