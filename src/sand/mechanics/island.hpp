#pragma once

#include "sand/bodies/fracture.hpp"
#include "sand/mechanics/contacts.hpp"

namespace alluvium::sand {

/// What acts on a body in one tick, beside gravity, contacts and joints.
struct Load {
  Screw force;
  double drag = 0;  ///< The share of its velocity through the liquid that it loses.
  Vec current;      ///< The velocity of that liquid.
  /// The part of what it gains in this tick that it is to have from the start. The field counts on
  /// that: if it came later, so would the next pressure, and a float would bob for ever.
  Screw lead;
  /// Of the liquid that flows around it, in the field's unit: the pressure that it would have at
  /// the top of the world, and what each row adds.
  double top_pressure = 0;
  double pressure_a_row = 0;
  Screw moved;  ///< How far it then went.
  Blow blow;    ///< The hardest that it took.
};

/// Bodies that may meet in a tick. They are moved together, and apart from all others.
struct Island {
  std::vector<BodyId> bodies;  ///< They are all awake.
  /// The first of each is one of those, and the second may be asleep.
  std::vector<std::array<BodyId, 2>> pairs;
  std::vector<Joint*> joints;
};

/// Takes an island through a tick, in substeps with soft contacts (Catto, "Solver2D", 2024). No
/// substep closes a gap by more than the margin, and contacts are found again before they add up to
/// it. So nothing gets through a wall, at any speed.
class IslandSolver {
 public:
  IslandSolver(const Cells& cells, const FieldKernels& kernels, Fleet& fleet)
      : cells_(cells), kernels_(kernels), fleet_(fleet) {}

  /// `loads` is by id.
  void run(const Island& island, std::span<Load> loads);

 private:
  struct Member {
    Body* body = nullptr;
    Load* load = nullptr;
    Screw velocity;
    double per_mass = 0;
    double per_inertia = 0;
    Screw midway_support;
    Screw last_support;
    int footing = 0;

    void push(const Screw& impulse) {
      velocity += {per_mass * impulse.along, per_inertia * impulse.about};
    }
    /// The speed that a unit impulse gives the place at which it acts.
    [[nodiscard]] double give(Vec way, Vec arm) const {
      return per_mass + (per_inertia * cross(arm, way) * cross(arm, way));
    }
  };
  struct Constraint {
    Touch touch;
    std::array<Vec, 2> arms;
    double normal_mass = 0;
    double tangent_mass = 0;
    double normal = 0;  ///< The impulses of a substep.
    double tangent = 0;

    [[nodiscard]] Vec impulse() const {
      return (normal * touch.normal) + (tangent * across(touch.normal));
    }
  };
  struct Manifold {
    std::array<Member*, 2> members;
    int other = 0;     ///< As in `Grip`.
    double slack = 0;  ///< How far they may yet move before it must be found again.
    std::vector<Constraint> constraints;
  };
  struct Softness {
    Softness(double frequency, double damping, double step);

    double rate;
    double mass_share;
    double impulse_share;
  };

  void begin(const Island& island, std::span<Load> loads);
  void add_manifold(BodyId id, int other);
  [[nodiscard]] static double closing_speed(const Manifold& manifold);
  void find_touches(Manifold& manifold);
  void refresh(Manifold& manifold, bool is_first);
  void accelerate(Member& member) const;
  static void note_blows(const Manifold& manifold, const Constraint& constraint, double speed);
  void solve(Manifold& manifold, const Softness* softness, bool is_forward) const;
  void solve(Joint& joint, bool pulls);
  void limit(Member& member) const;
  void move();
  void sum_support(Screw Member::* sum);
  void find_holds();
  void end(const Island& island);

  const Cells& cells_;
  const FieldKernels& kernels_;
  Fleet& fleet_;
  double step_ = 1;
  std::vector<Member> members_;  ///< By id. Those that are not of the island never move.
  std::vector<Member*> moving_;
  std::vector<Manifold> manifolds_;  ///< Only those of `used_` are.
  std::size_t used_ = 0;
  std::vector<Ground> grounds_;  ///< By id.
  std::vector<Touch> touches_;
  std::vector<Grip> grips_;
};

}  // namespace alluvium::sand
