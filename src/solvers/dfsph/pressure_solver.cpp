#include "solvers/dfsph/pressure_solver.hpp"

#include <limits>

#include "solvers/dfsph/tuning.hpp"

namespace alluvium::fluid {

void PressureSolver::push(const Problem& problem, std::span<const float> impulse,
                          std::span<Record> velocity, Block block) const {
  PerBlock<Record> sums;
  kernels_.sum_scaled(impulse.data(), block, problem.neighbours.lists(block), sums);
  const float unit = problem.gradient_unit;
  for (int i = block.first; i < block.end; ++i) {
    const Record own = problem.gradient[i] * Record(impulse[i], impulse[i], impulse[i], 0);
    const Record& start = problem.start[i];
    const float mobility = 1 - start.w;
    velocity[i] = start - (mobility * own) - (mobility * unit * sums[i - block.first]);
  }
}

void PressureSolver::measure_rates(const Problem& problem, std::span<const Record> velocity,
                                   Block block) {
  PerBlock<Record> sums;
  kernels_.sum_products(velocity.data(), block, problem.neighbours.lists(block), sums);
  const float unit = problem.gradient_unit;
  for (int i = block.first; i < block.end; ++i) {
    const Record parts = (velocity[i] * problem.gradient[i]) - (unit * sums[i - block.first]);
    rate_[i] = parts.x + parts.y + parts.z;
  }
  if (problem.coupling != nullptr) problem.coupling->correct(block, rate_);
}

PressureSolver::Sums PressureSolver::improve(const Problem& problem, std::span<const float> impulse,
                                             Weights weights, Block block) {
  Sums sums;
  for (int i = block.first; i < block.end; ++i) {
    const float diagonal = problem.gradient[i].w;
    float excess = rate_[i] - problem.limit[i];
    float lowest = 0;
    if (!problem.pulls.empty()) {
      lowest = problem.pulls[i].lowest;
      excess =
          std::max(excess, std::min(-impulse[i] * diagonal, rate_[i] - problem.pulls[i].limit));
    }
    // Pushing too hard is as wrong as too softly: a stale first guess would throw the liquid apart.
    sums.error += std::abs(std::max(excess, (lowest - impulse[i]) * diagonal));
    const float change =
        (weights.residual * excess / diagonal) + (weights.momentum * (impulse[i] - previous_[i]));
    previous_[i] = std::max(impulse[i] + change, lowest);
    sums.next_impulse += previous_[i];
  }
  return sums;
}

void PressureSolver::add_long_waves(const Problem& problem, std::span<float> impulse,
                                    std::span<const Record> velocity) {
  const auto count = static_cast<int>(impulse.size());
  for_each_block(pool_, count, [&](Block block, int) {
    for (int i = block.first; i < block.end; ++i) {
      rate_[i] -= impulse[i] < 0 ? problem.pulls[i].limit : problem.limit[i];
      if (impulse[i] <= problem.pulls[i].lowest) rate_[i] = std::max(rate_[i], 0.0F);
    }
  });
  const CoarseLevel::Guess guess{problem.start, velocity, impulse, rate_, problem.coupling};
  problem.coarse->solve(guess);
  for_each_block(pool_, count, [&](Block block, int) {
    PerBlock<float> factors;
    problem.coarse->find_factors(guess, block, factors);
    for (int i = block.first; i < block.end; ++i) {
      const float change = factors[i - block.first] * impulse[i];
      impulse[i] += change;
      previous_[i] = std::max(previous_[i] + change, problem.pulls[i].lowest);
    }
  });
}

float PressureSolver::best_scale(const Problem& problem, std::span<const float> impulse,
                                 std::span<const Record> velocity) const {
  glm::dvec2 total(0, problem.coupling != nullptr ? problem.coupling->squared_change() : 0);
  for (const glm::vec2 part : map_blocks(pool_, static_cast<int>(impulse.size()), [&](Block block) {
         glm::vec2 sum(0);
         for (int i = block.first; i < block.end; ++i) {
           const Vec3 change(velocity[i] - problem.start[i]);
           const float limit = impulse[i] < 0 ? problem.pulls[i].limit : problem.limit[i];
           sum += glm::vec2(impulse[i] * (rate_[i] - limit),
                            glm::dot(change, change) / (1 - problem.start[i].w));
         }
         return sum;
       }))
    total += part;
  if (total.y <= 0) return 1;
  return 1 + std::clamp(static_cast<float>(total.x / total.y), -dfsph::most_scaling,
                        dfsph::most_scaling);
}

PressureSolver::Outcome PressureSolver::solve(const Problem& problem, std::vector<float>& impulse,
                                              std::vector<Record>& velocity) {
  const auto count = static_cast<int>(impulse.size());
  rate_.resize(count);
  previous_.resize(count);
  velocity.resize(count);
  std::vector<Sums> sums(divide_up(count, block_size));

  float spectrum = dfsph::usual_spectrum;
  double least_error = std::numeric_limits<double>::max();
  for (int iteration = 0, degree = 0;; ++iteration, ++degree) {
    const bool known = iteration == 0 && problem.continues;
    const auto k = static_cast<float>(degree);
    const Weights weights{((8 * k) + 4) / ((2 * k) + 3) / spectrum,
                          std::max((2 * k) - 1, 0.0F) / ((2 * k) + 3)};
    const auto correct = [&](Block block) {
      if (!known) measure_rates(problem, velocity, block);
      sums[block.index] = improve(problem, impulse, weights, block);
    };
    if (known) {
      for_each_block(pool_, count, [&](Block block, int) { correct(block); });
    } else {
      if (problem.coupling != nullptr) problem.coupling->respond(impulse);
      problem.neighbours.sweep_twice([&](Block block) { push(problem, impulse, velocity, block); },
                                     correct);
    }
    double error = 0;
    float strongest = 0;
    for (const Sums& block : sums) {
      error += block.error;
      strongest = std::max(strongest, block.next_impulse / block_size);
    }
    error /= std::max(count, 1);

    const bool met = error <= problem.tolerance;
    const int extra = iteration - problem.least_iterations;
    if ((extra >= 0 && (met || strongest > problem.most_impulse)) ||
        extra == dfsph::most_extra_iterations || !std::isfinite(error)) {
      if (known) std::ranges::copy(problem.start, velocity.begin());
      return {iteration, error, met};
    }
    // A tight clump can have an eigenvalue above the bound. Then start again with a higher one.
    if (error > 2 * least_error && degree > 1) {
      spectrum *= 1.5F;
      degree = -1;
      least_error = error;
    }
    least_error = std::min(least_error, error);
    if (problem.coarse != nullptr && (iteration + 1) % dfsph::coarse_cycle == 0)
      add_long_waves(problem, impulse, velocity);
    impulse.swap(previous_);
  }
}

}  // namespace alluvium::fluid
