#include "solvers/dfsph/surface_tension.hpp"

#include "solvers/neighbours/smoothing.hpp"
#include "tank/geometry/trigonometry.hpp"

namespace alluvium::fluid {
namespace {

/// Of a flat wall, by the distance in spacings. A slice of the kernel at t radii weighs
/// 35/32 (1 − t²)³.
///
/// A film of one layer sinks toward a wall, having no pressure to hold it off. It must gain nothing
/// by that, or wetting liquid would spread into such a film; so the distance is kept above a half.
double capillary_share(double distance) {
  const double squared = distance * distance;
  const double held_off = std::sqrt(std::sqrt((squared * squared) + 0.0625));
  const double t = std::min(held_off / Capillarity::support, 1.0);
  const double u = t * t;
  return 0.5 - (35.0 / 32 * t * (1 - (u * (1 - (u * (0.6 - (u / 7)))))));
}

}  // namespace

Capillarity::Capillarity(const Settings& settings, double spacing)
    : radius(static_cast<float>(support * spacing)) {
  static const double lattice = smoothing::lattice_sum([](double r) {
    const double rest = smoothing::rest(r * r, support * support);
    return rest * rest;
  });
  weight = static_cast<float>(1 / lattice);
  const double tension = settings.surface_tension / settings.density;
  // The factor is fitted to the depth of a puddle and the period of a drop.
  stiffness = static_cast<float>(25 * tension / spacing);
  double layers = 0;
  for (int layer = 0; layer < support; ++layer) layers += capillary_share(layer + 0.5);
  // This factor is fitted too: an edge comes to rest a little short of its angle.
  adhesion = static_cast<float>(tension * cosine_of_turns(settings.contact_angle / 360) /
                                (0.9 * layers * spacing));
}

WallProfile capillary_wall(double spacing) {
  return {capillary_share, Capillarity::support, spacing, WallProfile::Near::as_given};
}

void SurfaceTension::add_to(std::span<Record> accelerations, const Contents& contents) {
  const Capillarity law(contents.settings, contents.spacing);
  const int count = contents.particles.size();
  const Mixture mixture = contents.mixture();
  neighbours_.sort(contents.particles.position, contents.solids, law.radius);
  const auto order = neighbours_.grid().order();
  const auto mobility = [&](int i) {
    return mixture.parts[contents.particles.substance[order[i]]].mobility;
  };
  for (auto* records : {&points_, &pulling_}) records->resize(count);
  for_each_block(pool_, count, [&](Block block, int) {
    for (int i = block.first; i < block.end; ++i) points_[i] = {neighbours_.grid().point(i), 0};
  });

  neighbours_.search([&](Block block, const PairLists& lists) {
    PerBlock<float> sums;
    kernels_.fullness(points_.data(), 1 / law.radius, block, lists, sums);
    for (int i = block.first; i < block.end; ++i) {
      const Record wall = contents.solids.share(Vec3(points_[i]), wall_);
      const float lack = Capillarity::full - (law.weight * sums[i - block.first]) - wall.w;
      const float pull = law.stiffness * std::clamp(lack, 0.0F, Capillarity::most_lack);
      pulling_[i] = {Vec3(points_[i]), pull};
      accelerations[order[i]] += Record(mobility(i) * (pull + law.adhesion) * Vec3(wall), 0);
    }
  });

  const float slope = 4 * law.weight / (law.radius * law.radius);
  for_each_block(pool_, count, [&](Block block, int) {
    PerBlock<Record> sums;
    kernels_.pulls(pulling_.data(), 1 / law.radius, block, neighbours_.lists(block), sums);
    for (int i = block.first; i < block.end; ++i)
      accelerations[order[i]] += mobility(i) * slope * sums[i - block.first];
  });
}

}  // namespace alluvium::fluid
