#pragma once

#include "solvers/dfsph/fluidity.hpp"

// The vector passes of `dfsph`. Each works on one block, and its spans are of all particles.

namespace alluvium::fluid::dfsph {

struct Surveying {
  std::span<const Record> points;  ///< And the warm start.
  std::span<const Record> velocity;
  float spacing;
  float inverse_radius;
  float density_unit;
  float gradient_unit;  ///< Turns a stored gradient into 1/m.
  float viscosity;      ///< These two times `Scales::laplacian`.
  float calming;
  Fluidity fluidity;

  std::span<float> density;
  std::span<Record> gradient;  ///< These two as `System` has them.
  std::span<float> diagonal;
  std::span<Record> mend;  ///< These three as `Stepping` has them.
  std::span<Record> drift;
  std::span<Record> drag;
};

/// What a block's particles have around them, besides liquid like their own.
struct Vicinity {
  PerBlock<Record> wall;  ///< As `Solids::share`.
  /// A particle's own; the least and the most around it; and what bodies add to its diagonal.
  PerBlock<Record> mobility;
};

/// The equations of pressure_solver.hpp.
struct System {
  float gradient_unit;
  std::span<const Record> gradient;  ///< G.
  std::span<const float> diagonal;   ///< |G|² + Σ |g|².
  /// v₀; and the share of a push that it resists, below 0 if it is light.
  std::span<const Record> start;
  std::span<const float> limit;   ///< 1/s.
  std::span<const float> lowest;  ///< Impulses. With none, no impulse is below 0.
  /// The rate that an impulse below 0 keeps the density from falling under.
  std::span<const float> pull_limit;
};

struct Improving {
  std::span<const float> impulse;
  std::span<const float> rate;
  std::span<float> previous;  ///< The next guess is written over it.
  float residual_weight;
  float momentum_weight;
};

struct Progress {
  float error = 0;  ///< Of the present guess.
  float next_impulse = 0;
};

struct Stepping {
  float dt;
  std::span<const Record> position;
  std::span<const Record> own_velocity;
  std::span<const float> density;
  /// What fluidity.hpp adds to the pressure's force, and the smoothed warm start.
  std::span<const Record> mend;
  std::span<const Record> drift;  ///< And how far inside the particle is.
  std::span<const Record> drag;   ///< All accelerations by neighbours; and the solids' share.

  std::span<float> pressure;
  std::span<float> warm_start;
  /// The divergence solve goes from the first to the second, and the density solve back.
  std::span<Record> start;
  std::span<Record> velocity;
  std::span<float> impulse;
  std::span<float> limit;
  std::span<float> lowest;
  std::span<float> pull_limit;
};

struct Aiming {
  float drifting;       ///< The share of the drift that counts.
  float longest_shift;  ///< Beyond what the velocity travels.
  Vec3 tank;
};

/// Every instruction set computes the same bytes.
struct Passes {
  /// Also stores the gradients. Returns the summed compression.
  float (*survey)(const Surveying&, const Vicinity&, Block, PairLists&);
  /// Sets the divergence solve up, for a thin liquid that feels only gravity and its neighbours.
  void (*begin)(const Stepping&, const Vec3& gravity, float most_pull,
                const PerBlock<float>& mobility, Block);
  /// The velocities that some impulses leave.
  void (*push)(const System&, std::span<const float> impulse, std::span<Record> velocity, Block,
               const ListsInHand&);
  /// The rates of the densities.
  void (*measure)(const System&, std::span<const Record> velocity, std::span<float> rate, Block,
                  const ListsInHand&);
  Progress (*improve)(const System&, const Improving&, Block);
  /// Scales and keeps the divergence solve's answer, and sets the density solve up.
  void (*hand_over)(const Stepping&, float scale, float following, const PerBlock<float>& mobility,
                    Block);
  /// Where each would end up with no solids, and how near its way comes to the tank's walls.
  /// Returns the highest squared speed, or NaN.
  float (*aim)(const Stepping&, const Aiming&, PerBlock<Record>& targets, Block);
};

/// By the name of some `Kernels`.
[[nodiscard]] const Passes& find_passes(std::string_view name);

}  // namespace alluvium::fluid::dfsph
