#include "solvers/dfsph/pressure_solver.hpp"

#include <limits>

#include "solvers/dfsph/tuning.hpp"

namespace alluvium::fluid {

void PressureSolver::add_long_waves(const Problem& problem, std::span<float> impulse,
                                    std::span<const Record> velocity) {
  const auto count = static_cast<int>(impulse.size());
  for_each_block(pool_, count, [&](Block block, int) {
    for (int i = block.first; i < block.end; ++i) {
      rate_[i] -= impulse[i] < 0 ? problem.system.pull_limit[i] : problem.system.limit[i];
      if (impulse[i] <= problem.system.lowest[i]) rate_[i] = std::max(rate_[i], 0.0F);
    }
  });
  const CoarseLevel::Guess guess{problem.system.start, velocity, impulse, rate_, problem.coupling};
  problem.coarse->solve(guess);
  for_each_block(pool_, count, [&](Block block, int) {
    PerBlock<float> factors;
    problem.coarse->find_factors(guess, block, factors);
    for (int i = block.first; i < block.end; ++i) {
      const float change = factors[i - block.first] * impulse[i];
      impulse[i] += change;
      previous_[i] = std::max(previous_[i] + change, problem.system.lowest[i]);
    }
  });
}

float PressureSolver::best_scale(const Problem& problem, std::span<const float> impulse,
                                 std::span<const Record> velocity) const {
  glm::dvec2 total(0, problem.coupling != nullptr ? problem.coupling->squared_change() : 0);
  for (const glm::vec2 part : map_blocks(pool_, static_cast<int>(impulse.size()), [&](Block block) {
         glm::vec2 sum(0);
         for (int i = block.first; i < block.end; ++i) {
           const Vec3 change(velocity[i] - problem.system.start[i]);
           const float limit =
               impulse[i] < 0 ? problem.system.pull_limit[i] : problem.system.limit[i];
           sum += glm::vec2(impulse[i] * (rate_[i] - limit),
                            glm::dot(change, change) / (1 - problem.system.start[i].w));
         }
         return sum;
       }))
    total += part;
  if (total.y <= 0) return 1;
  return 1 + std::clamp(static_cast<float>(total.x / total.y), -dfsph::most_scaling,
                        dfsph::most_scaling);
}

std::vector<PressureSolver::Round> PressureSolver::iterate(const Problem& problem,
                                                           Schedule schedule,
                                                           std::vector<float>& impulse,
                                                           std::span<Record> velocity) {
  const auto count = static_cast<int>(impulse.size());
  const int blocks = divide_up(count, block_size);
  const std::array<std::span<float>, 2> guesses{impulse, previous_};
  std::vector<dfsph::Progress> progress(static_cast<std::size_t>(schedule.rounds) * blocks);
  const auto improve = [&](int round, Block block) {
    const auto k = static_cast<float>(schedule.degree + round);
    progress[(round * blocks) + block.index] =
        passes_.improve(problem.system,
                        {guesses[round % 2], rate_, guesses[1 - (round % 2)],
                         ((8 * k) + 4) / ((2 * k) + 3) / schedule.spectrum,
                         std::max((2 * k) - 1, 0.0F) / ((2 * k) + 3)},
                        block);
  };
  if (schedule.knows_rates) {
    for_each_block(pool_, count, [&](Block block, int) { improve(0, block); });
  } else {
    if (problem.coupling != nullptr) problem.coupling->respond(impulse);
    problem.neighbours.sweep(
        2 * schedule.rounds, [&](int stage, Block block, const ListsInHand& lists) {
          if (stage % 2 == 0) {
            passes_.push(problem.system, guesses[stage / 2 % 2], velocity, block, lists);
            return;
          }
          passes_.measure(problem.system, velocity, rate_, block, lists);
          if (problem.coupling != nullptr) problem.coupling->correct(block, rate_);
          improve(stage / 2, block);
        });
  }
  if (schedule.rounds % 2 == 0) impulse.swap(previous_);

  std::vector<Round> rounds(schedule.rounds);
  for (std::size_t k = 0; k < progress.size(); ++k) {
    Round& round = rounds[k / blocks];
    round.error += progress[k].error;
    round.strongest = std::max(round.strongest, progress[k].next_impulse / block_size);
  }
  for (Round& round : rounds) round.error /= std::max(count, 1);
  return rounds;
}

PressureSolver::Outcome PressureSolver::solve(const Problem& problem, std::vector<float>& impulse,
                                              std::vector<Record>& velocity) {
  const auto count = static_cast<int>(impulse.size());
  rate_.resize(count);
  previous_.resize(count);
  velocity.resize(count);

  // No choice hangs on the first few errors, so those iterations can share one sweep.
  const bool goes_singly =
      problem.continues || (problem.coupling != nullptr && problem.coupling->responds());
  Schedule schedule{goes_singly ? 1 : std::min(problem.least_iterations + 1, dfsph::coarse_cycle),
                    0, dfsph::usual_spectrum, problem.continues};
  double least_error = std::numeric_limits<double>::max();
  for (int iteration = -1;;
       schedule = {1, schedule.degree + schedule.rounds, schedule.spectrum, false}) {
    const std::vector<Round> rounds = iterate(problem, schedule, impulse, velocity);
    for (const Round& round : rounds) least_error = std::min(least_error, round.error);
    iteration += schedule.rounds;
    const auto [error, strongest] = rounds.back();

    const bool met = error <= problem.tolerance;
    const int extra = iteration - problem.least_iterations;
    if ((extra >= 0 && (met || strongest > problem.most_impulse)) ||
        extra == dfsph::most_extra_iterations || !std::isfinite(error)) {
      if (schedule.knows_rates) std::ranges::copy(problem.system.start, velocity.begin());
      return {iteration, error, met};
    }
    // A tight clump can have an eigenvalue above the bound. Then start again with a higher one.
    if (error > 2 * least_error && schedule.degree + schedule.rounds > 2) {
      schedule.spectrum *= 1.5F;
      schedule.degree = -schedule.rounds;
      least_error = error;
    }
    if (problem.coarse != nullptr && (iteration + 1) % dfsph::coarse_cycle == 0)
      add_long_waves(problem, impulse, velocity);
    impulse.swap(previous_);
    // The goal was met before this step of Jacobi's, so nothing hangs on the error after it.
    if (schedule.knows_rates && met && extra == -1) {
      problem.neighbours.sweep(1, [&](int, Block block, const ListsInHand& lists) {
        passes_.push(problem.system, impulse, velocity, block, lists);
      });
      return {1, error, true};
    }
  }
}

}  // namespace alluvium::fluid
