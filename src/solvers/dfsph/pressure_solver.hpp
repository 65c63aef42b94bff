#pragma once

#include <span>
#include <vector>

#include "solvers/dfsph/coarse_level.hpp"
#include "solvers/dfsph/passes.hpp"

namespace alluvium::fluid {

/// Finds the pressure impulses that keep each particle's density from rising faster than a limit.
///
/// With g the kernel's gradient for a pair, and G a particle's sum of those and its walls', an
/// impulse λ (pressure over rest density, times the step) gives
///
///     v = v₀ − (λ G + Σ λⱼ g)        rate of the density = v · G − Σ vⱼ · g
///
/// and the problem is λ ≥ 0 and rate ≤ limit, with one of the two equal; or the same with both
/// signs turned, where a particle may pull. The iteration is DFSPH's Jacobi, accelerated by
/// Chebyshev polynomials of the fourth kind (Lottes, "Optimal polynomial smoothers for multigrid
/// V-cycles"). Those need no lower bound on the spectrum and can stop after any step, and k of them
/// do for a deep pool about what k² plain ones would.
class PressureSolver {
 public:
  struct Problem {
    const Neighbours& neighbours;
    dfsph::System system;
    double tolerance;  ///< For the mean miss of the limit, in 1/s.
    int least_iterations;
    /// It stops short of a guess whose mean over a block is more than this.
    double most_impulse;
    /// The impulses start at zero, and v₀ is the last problem's answer: so its rates are known.
    /// Those of its own answer are then not always measured.
    bool continues;
    Coupling* coupling;   ///< With none, the bodies stand still.
    CoarseLevel* coarse;  ///< If any, it ends each cycle of iterations.
  };

  struct Outcome {
    int iterations = 0;
    double error = 0;  ///< 1/s.
    bool met = false;  ///< The error is within the tolerance.
  };

  PressureSolver(const dfsph::Passes& passes, ThreadPool& pool) : passes_(passes), pool_(pool) {}

  /// `impulse` holds a first guess, and then the answer.
  Outcome solve(const Problem& problem, std::vector<float>& impulse, std::vector<Record>& velocity);

  /// The factor on the last answer that brings it nearest to the true one. The iteration is slowest
  /// to find the longest wave, and in a deep pool that has the shape of the pressure itself. Since
  /// λ · Aλ is Σ |v − v₀|², this takes no sum over neighbours.
  [[nodiscard]] float best_scale(const Problem& problem, std::span<const float> impulse,
                                 std::span<const Record> velocity) const;

  [[nodiscard]] std::size_t bytes() const { return bytes_of(rate_, previous_); }

 private:
  struct Schedule {
    int rounds;
    int degree;  ///< Of the first round's polynomial.
    float spectrum;
    bool knows_rates;
  };

  struct Round {
    double error = 0;     ///< Of the guess that it began with.
    float strongest = 0;  ///< The highest mean over a block of the guess that it left.
  };

  /// Leaves the last round's own guess in `impulse`, and the next in `previous_`.
  std::vector<Round> iterate(const Problem& problem, Schedule schedule, std::vector<float>& impulse,
                             std::span<Record> velocity);
  /// Adds the coarse level's change to the present guess and the next. It spoils the rates.
  void add_long_waves(const Problem& problem, std::span<float> impulse,
                      std::span<const Record> velocity);

  const dfsph::Passes& passes_;
  ThreadPool& pool_;
  std::vector<float> rate_;
  std::vector<float> previous_;
};

}  // namespace alluvium::fluid
