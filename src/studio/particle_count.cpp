#include "studio/particle_count.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "fluid/world.hpp"

namespace alluvium::studio {
namespace {

constexpr int fewest = 2000;
/// Of real time.
constexpr double budget = 0.5;

/// Wall seconds for each simulated one.
double time_of(const fluid::Scene& scene, const fluid::Execution& execution) {
  fluid::World world(scene, execution);
  double least = std::numeric_limits<double>::max();
  // The first frame also allocates, and compiles shaders.
  for (int frame = 0; frame < 4; ++frame) {
    const auto start = std::chrono::steady_clock::now();
    world.advance(1.0 / 60);
    world.finish();
    least = std::min(
        least,
        60 * std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return least;
}

}  // namespace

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
    const double guess =
        std::clamp<double>(count * std::pow(budget / cost, 0.75), fewest, ordinary_particle_count);
    rising = guess > 1.3 * count;
    count = guess;
  }
  return static_cast<int>(count);
}

}  // namespace alluvium::studio
