#include "studio/fluid/particle_count.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "studio/fluid/backend.hpp"

namespace alluvium::studio {
namespace {

constexpr int fewest = 2000;
/// Of real time.
constexpr double frame_budget = 0.5;
constexpr int first_trial = 4000;

/// Wall seconds for each simulated one, when it is stepped as the studio steps it.
double time_of(const fluid::Scene& scene, const fluid::Execution& execution) {
  fluid::World world(scene, execution);
  double least = std::numeric_limits<double>::max();
  // The first frame also allocates, and compiles shaders.
  for (int frame = 0; frame < 4; ++frame)
    least = std::min(least, advance_frame(world, 1.0 / 60, true));
  return least;
}

/// Still water, which no machine fails to solve.
fluid::Scene trial_pool(fluid::SolverKind solver, double count) {
  fluid::Scene pool{.solver = solver};
  const double depth = std::min(std::round(std::cbrt(count)), 12.0);
  const double side = std::round(std::sqrt(count / depth));
  pool.tank.size = fluid::Point(side, 2 * depth, side) * pool.spacing;
  pool.liquids = {{fluid::Box{fluid::Point(0), fluid::Point(side, depth, side) * pool.spacing}}};
  return pool;
}

}  // namespace

double advance_frame(fluid::World& world, double seconds, bool hurry) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  const double from = world.time();
  for (const double until = from + seconds; !world.has_reached(until);) {
    world.step(until);
    if (hurry && Clock::now() - start > std::chrono::milliseconds(50)) break;
  }
  world.finish();
  return std::chrono::duration<double>(Clock::now() - start).count() / (world.time() - from);
}

fluid::Scene with_particle_count(fluid::Scene scene, double count) {
  double volume = fluid::liquid_volume(scene);
  // Emitters alone are taken to fill a tenth of the tank.
  if (volume == 0) volume = fluid::volume_of(scene.tank.size) / 10;
  scene.saved = nullptr;
  scene.spacing = std::min(std::cbrt(volume / count), fluid::smallest(scene.tank.size));
  return scene;
}

int real_time_count(const fluid::Scene& scene, const fluid::Execution& execution) {
  // Finer particles take shorter steps too, so the cost goes as the count to the power 4/3. A GPU
  // is far from busy with few, so the guess is tried again while it keeps rising.
  double count = 8000;
  for (bool rising = true; rising;) {
    const double cost = time_of(with_particle_count(scene, count), execution);
    const double guess = std::clamp<double>(count * std::pow(frame_budget / cost, 0.75), fewest,
                                            ordinary_particle_count);
    rising = guess > 1.3 * count;
    count = guess;
  }
  return static_cast<int>(count);
}

// A GPU's step costs a fixed wait for its answer, from under a millisecond to a hundred, and then
// less for each particle than the CPU's. So a GPU that wins with few particles wins with more, and
// one that takes longer for a few than the CPU would for all has lost. Between those, try more.
bool gpu_is_faster(double particles, const std::function<TrialTimes(double count)>& trial) {
  for (double count = std::min<double>(particles, first_trial);;
       count = std::min(4 * count, particles)) {
    const TrialTimes times = trial(count);
    if (times.gpu < times.cpu) return true;
    if (times.gpu >= times.cpu * (particles / count)) return false;
  }
}

bool gpu_is_faster(const fluid::Scene& scene, const fluid::Execution& execution) {
  return gpu_is_faster(std::max(fluid::most_particles(scene), 1.0), [&](double count) {
    const fluid::Scene pool = trial_pool(scene.solver, count);
    return TrialTimes{time_of(pool, on_cpu(execution)), time_of(pool, execution)};
  });
}

}  // namespace alluvium::studio
