#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solvers/neighbours/pair_lists.hpp"
#include "solvers/neighbours/row_grid.hpp"
#include "tank/colliders/solids.hpp"

// Each pass works on one block. It reads arrays of all particles, and writes arrays of the block's,
// up to the end of its last group.

namespace alluvium::fluid {

template <class T>
using PerBlock = std::array<T, block_size>;

struct Search {
  const RowGrid& grid;
  float radius;
  std::span<const Obstacle> thin;
  Period period;
};

/// A stored gradient is this times (outer² − inner²), the spline's slope in `smoothing.hpp`, which
/// is at most 1/3.
inline constexpr float gradient_scale = 98000;

/// Of a particle in the plane that is fitted around it, where its neighbours have about 6 in all.
inline constexpr float fit_own_weight = 1;
/// Keeps that plane level along any way in which there are no neighbours.
inline constexpr float fit_firmness = 0.001F;

/// With this, a cubic lattice has the same viscosity in every direction.
inline constexpr float strain_offset = 0.75F;

struct SplineSurvey {
  const Record* position;
  const Record* velocity;  ///< And the pressure.
  float inverse_radius;
  float gradient_unit;  ///< Turns a stored gradient into 1/m.
};

/// Sums over neighbours, with distances in smoothing radii and no constant factors.
struct SplineSums {
  PerBlock<Record> gradient;   ///< Of the stored gradients, and of their squares.
  PerBlock<Record> laplacian;  ///< Of the velocity; and the density.
  /// A plane is fitted to the pressures. This is Σ (pⱼ − p) g less its slope, in SI units; and its
  /// height over the particle's own pressure.
  PerBlock<Record> misfit;
};

struct RelaxedForces {
  const Record* position;  ///< And the weight of the pressure.
  const Record* velocity;  ///< And the weight of the near pressure.
  float inverse_radius;
  float viscosity;
};

/// The vector passes, compiled for one instruction set. Every set computes the same bytes.
struct Kernels {
  std::string_view name;
  void (*search)(const Search&, Block, SearchScratch&, PairLists&);

  /// Stores the gradients of the spline, too.
  void (*survey)(const SplineSurvey&, Block, PairLists&, SplineSums&);
  /// Sums each stored gradient times the neighbour's number.
  void (*sum_scaled)(const float*, Block, const PairLists&, PerBlock<Record>&);
  /// Sums each stored gradient times the neighbour's vector, axis by axis.
  void (*sum_products)(const Record*, Block, const PairLists&, PerBlock<Record>&);
  /// Sums each pair's velocity along its line, times (1 − r²/h²)² (`strain_offset` + r²/h²) and the
  /// lesser of the points' fourth numbers.
  void (*strains)(const Record* points, const Record* velocities, float inverse_radius, Block,
                  const PairLists&, PerBlock<Record>&);

  /// Sums (1 − r²/h²)².
  void (*fullness)(const Record*, float inverse_radius, Block, const PairLists&, PerBlock<float>&);
  /// Sums the way to each neighbour, times (1 − r²/h²) and the sum of the two fourth numbers.
  void (*pulls)(const Record*, float inverse_radius, Block, const PairLists&, PerBlock<Record>&);

  /// Sums (1 − r/h)² and (1 − r/h)³, as x and y.
  void (*relaxed_density)(const Record*, float inverse_radius, Block, const PairLists&,
                          PerBlock<Record>&);
  /// The change of velocity that the neighbours cause.
  void (*relaxed_forces)(const RelaxedForces&, Block, const PairLists&, PerBlock<Record>&);
};

/// The instruction sets that this processor can run, best first and "scalar" last.
[[nodiscard]] std::vector<std::string> simd_names();

/// By one of `simd_names()`, or "auto" for the best. Throws for any other name.
[[nodiscard]] const Kernels& find_kernels(std::string_view name);

}  // namespace alluvium::fluid
