#pragma once

#include "support/fluids.hpp"

namespace alluvium::test {

/// The particles of one phase, with what `means_of` asks of a world.
struct Phase {
  fluid::World& world;
  bool of_grains;

  [[nodiscard]] std::vector<fluid::Particle> particles() const {
    std::vector<fluid::Particle> some = world.particles();
    std::erase_if(some, [&](const fluid::Particle& one) { return (one.grains != 0) != of_grains; });
    return some;
  }
};

inline Means grain_means(fluid::World& world) {
  const Phase grains{world, true};
  return means_of(grains);
}

inline Means water_means(fluid::World& world) {
  const Phase water{world, false};
  return means_of(water);
}

/// `random_fluid`, with two bodies of grains: any material, and in odd seeds any numbers at all.
inline fluid::Scene random_grains(int seed) {
  fluid::Scene scene = random_fluid(seed, SolverKind::mpm);
  Draws draw(seed + 100000);
  const Point size = scene.tank.size;
  if (seed % 5 == 0) scene.liquids.clear();
  for (int k = 0; k < 2; ++k) {
    fluid::GrainMaterial material =
        fluid::grain_materials()[static_cast<std::size_t>(draw.between(0, 6))];
    for (const fluid::GrainNumber& number : fluid::grain_numbers()) {
      const double share = draw.between(-0.2, 1.2);
      const double least = std::max(number.min, 1e-7 * number.max);
      const double value = number.max > 100 * number.min && number.max != 60
                               ? least * std::pow(number.max / least, share)
                               : std::lerp(number.min, number.max, share);
      if (seed % 2 == 1) material.grains.*number.field = std::clamp(value, number.min, number.max);
    }
    material.grains.is_fixed = k == 1 && seed % 7 == 0;
    const Point corner = k == 0 ? Point(0) : size * draw.point(Point(0), Point(0.6));
    scene.liquids.push_back(
        {.shape = Box{corner, size * draw.point(Point(0.3), Point(0.8))},
         .substance = fluid::find_or_add(scene.substances, fluid::made_of(material))});
  }
  if (seed % 8 == 0) scene.emitters.back().substance = 1;
  return scene;
}

}  // namespace alluvium::test
