#include "fluid/relaxed_tuning.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "fluid/smoothing.hpp"

namespace alluvium::fluid {
namespace {

constexpr int least_substeps = 3;
constexpr int most_substeps = 100000;
/// Of a pool at rest. The near pressure gives about half of it back.
constexpr double mean_compression = 0.05;
/// Of the stiffness. The tension is as much, so that the two balance at a surface.
constexpr double usual_near_share = 0.05;
/// The spacings that sound may cross in a step.
constexpr double courant_number = 0.9;

/// How deep a volume lies in the tank: as a slab, a wedge or a corner, whichever is deepest.
double pool_depth(double volume, const Point& tank, const Point& down) {
  const Point spans = tank * glm::abs(down);
  std::array sorted{spans.x, spans.y, spans.z};
  std::ranges::sort(sorted, std::greater());
  const double slab = std::min(volume / volume_of(tank), 1.0) * sorted[0];
  const double wedge = std::sqrt(2 * slab * sorted[1]);
  // Roughly the cube root, without the library function that differs between systems.
  double corner = wedge;
  for (int i = 0; i < 8 && corner > 0; ++i)
    corner = ((2 * corner) + (6 * slab * sorted[1] * sorted[2] / (corner * corner))) / 3;
  return std::max({slab, wedge, corner});
}

}  // namespace

RelaxedTuning::RelaxedTuning(const Body& body, const BodyForces& forces, double tallest_block) {
  const Settings& settings = body.settings;
  const double spacing = body.spacing;
  const double pull = glm::length(forces.gravity());
  const Point down = pull > 0 ? Point(forces.gravity()) / pull : Point(0, -1, 0);
  const double volume = body.particles.size() * smoothing::cube(spacing) / settings.target_density;
  const double depth =
      std::max({pool_depth(volume, body.solids.tank(), down), tallest_block, 8 * spacing});
  const double gravity = std::max(pull, standard_gravity);

  // A pool of depth H is compressed by gH / 2k on average.
  const double wanted = settings.pressure * gravity * depth / (2 * mean_compression);
  const double near_share = usual_near_share * settings.near_pressure;
  const double stable_speed = courant_number * spacing * 60 / std::sqrt(1 + (2 * near_share));
  const double needed = std::clamp<double>(std::ceil(std::sqrt(wanted) / stable_speed),
                                           least_substeps, most_substeps);
  substeps = static_cast<int>(settings.substeps >= 1 ? settings.substeps : needed);
  stiffness = std::min(wanted, stable_speed * stable_speed * substeps * substeps);
  near_stiffness = near_share * stiffness;
  tension = usual_near_share * stiffness;
  viscosity = settings.viscosity +
              (0.05 * settings.numerical_viscosity * spacing * std::sqrt(gravity * spacing));
}

}  // namespace alluvium::fluid
