#pragma once

#include <span>
#include <vector>

#include "solvers/neighbours/neighbours.hpp"

// Implicit viscosity, for thick liquids. Each pair resists only the change of its distance, so a
// thread can swing and coil, where a Laplacian would also brake its turning. The new velocities
// solve
//
//     (1 + d) v + dt m Σ c (n · (v − vⱼ)) n = (1 + d) t
//
// for a particle's mobility m, a solid's hold d on it, and the velocity t that it would have alone.
// The iteration is Chebyshev's, whose length is known beforehand, so it needs no sum over all
// particles. Its polynomial has a root at 1: a motion as of a rigid body comes out exactly.

namespace alluvium::fluid::dfsph {

/// The numbers of one solve.
struct Creep {
  /// `thickest` is kinematic.
  Creep(double thickest, double spacing, double dt);
  /// With a longer one, a solve would take more than about 35 iterations.
  [[nodiscard]] static double longest_step(double thickest, double spacing);

  float scale;     ///< From the kernel's plain sum to the second term, but for m.
  int iterations;  ///< Even.
  float middle;    ///< Of the polynomial's interval.
  float half_width;
};

class Viscosity {
 public:
  Viscosity(const Kernels& kernels, ThreadPool& pool) : kernels_(kernels), pool_(pool) {}

  /// The caller fills these three.
  void resize(int count) {
    for (auto* records : {&points, &targets, &velocities, &previous_}) records->resize(count);
  }
  std::vector<Record> points;      ///< With the dynamic viscosity, as `Mixture` counts it.
  std::vector<Record> targets;     ///< t, and m / (1 + d).
  std::vector<Record> velocities;  ///< A first guess, and then the answer.

  void solve(const Creep& creep, const Neighbours& neighbours);

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(points, targets, velocities, previous_);
  }

 private:
  const Kernels& kernels_;
  ThreadPool& pool_;
  std::vector<Record> previous_;
};

}  // namespace alluvium::fluid::dfsph
