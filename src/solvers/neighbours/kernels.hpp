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

/// With this, a cubic lattice has the same viscosity in every direction.
inline constexpr float strain_offset = 0.75F;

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
