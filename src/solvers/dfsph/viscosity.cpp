#include "solvers/dfsph/viscosity.hpp"

#include "solvers/dfsph/tuning.hpp"
#include "solvers/neighbours/smoothing.hpp"
#include "tank/geometry/trigonometry.hpp"

namespace alluvium::fluid::dfsph {
namespace {

/// A bound on the eigenvalues of the pairs' sum, in ν / s². A lattice has at most 12.
constexpr double creep_spectrum = 17;

}  // namespace

Creep::Creep(double thickest, double spacing, double dt) {
  // In even shear the pairs have a viscosity of Σ c r² / 30.
  static const double moment = smoothing::lattice_sum([](double r) {
    const double rest = smoothing::rest(r * r, support * support);
    return r * r * rest * rest * (strain_offset + 1 - rest);
  });
  scale = static_cast<float>(30 * dt / (moment * spacing * spacing));
  const double top = 1.1 + (creep_spectrum * thickest * dt / (spacing * spacing));
  iterations = 2 * static_cast<int>(std::ceil(0.85 * std::sqrt(top)));
  const double first_root = cosine_of_turns(0.25 / iterations);
  half_width = static_cast<float>((top - 1) / (1 + first_root));
  middle = static_cast<float>(top) - half_width;
}

double Creep::longest_step(double thickest, double spacing) {
  return 400 / creep_spectrum * spacing * spacing / thickest;
}

void Viscosity::solve(const Creep& creep, const Neighbours& neighbours) {
  const auto count = static_cast<int>(points.size());
  previous_ = velocities;
  float weight = 1;
  for (int iteration = 0; iteration < creep.iterations; ++iteration) {
    const float ratio = creep.half_width / creep.middle;
    if (iteration > 0) weight = 1 / (1 - (ratio * ratio * (iteration == 1 ? 0.5F : weight / 4)));
    for_each_block(pool_, count, [&](Block block, int) {
      PerBlock<Record> sums;
      kernels_.strains(points.data(), velocities.data(), 1 / neighbours.radius(), block,
                       neighbours.lists(block), sums);
      for (int i = block.first; i < block.end; ++i) {
        const Vec3 now(velocities[i]);
        const Vec3 miss =
            Vec3(targets[i]) - now - (targets[i].w * creep.scale * Vec3(sums[i - block.first]));
        const Vec3 before(previous_[i]);
        previous_[i] = {before + (weight * (now - before + (miss / creep.middle))), 0};
      }
    });
    velocities.swap(previous_);
  }
}

}  // namespace alluvium::fluid::dfsph
