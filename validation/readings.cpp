#include "validation/readings.hpp"

#include <algorithm>
#include <cmath>

namespace alluvium::validation {

void watch(fluid::World& world, double seconds, const OnProgress& on_progress,
           const std::function<void()>& look) {
  for (look(); !world.has_reached(seconds); look()) {
    world.step(seconds);
    on_progress(world.time(), seconds);
  }
}

Readings record(fluid::World& world, double seconds, const OnProgress& on_progress) {
  Readings readings;
  watch(world, seconds, on_progress, [&] {
    const std::vector<double> values = world.read_probes();
    for (std::size_t i = 0; i < values.size(); ++i)
      readings[world.scene().probes[i].name].push_back({world.time(), values[i]});
  });
  return readings;
}

double value_at(const Curve& curve, double x) {
  const auto after = std::ranges::lower_bound(curve, x, {}, &Sample::x);
  if (after == curve.begin()) return after->y;
  if (after == curve.end()) return curve.back().y;
  const Sample& before = *(after - 1);
  return std::lerp(before.y, after->y, (x - before.x) / (after->x - before.x));
}

Curve rescaled(Curve curve, double x_factor, double y_factor, double delay) {
  for (Sample& sample : curve) sample = {(sample.x * x_factor) + delay, sample.y * y_factor};
  return curve;
}

double percent_off(double simulated, double measured) {
  return 100 * std::abs((simulated / measured) - 1);
}

Series experiment(std::span<const Sample> samples) {
  return {"experiment", {samples.begin(), samples.end()}};
}

}  // namespace alluvium::validation
