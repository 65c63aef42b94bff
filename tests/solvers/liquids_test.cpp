#include "support/body_laws.hpp"

namespace alluvium::test {
namespace {

using fluid::World;

class Liquids : public EitherSolver {};
INSTANTIATE_TEST_SUITE_P(Fluid, Liquids, both_solvers(), solver_label);

TEST_P(Liquids, OilEndsAboveWater) { expect_oil_above_water(GetParam(), {}); }

TEST_P(Liquids, LayersRestAndPressByTheirOwnWeights) {
  for (const double density : {100, 700, 13600}) {
    fluid::Scene scene = tank_of(GetParam(), 0.025, {0.2, 0.6, 0.2}, {0.2, 0.2, 0.2});
    scene.substances.push_back({.density = density});
    scene.liquids.push_back({Box{{0, 0.2, 0}, Point(0.2)}});
    scene.liquids[density > 1000 ? 0 : 1].substance = 1;
    scene.probes = {{"floor", ProbeKind::pressure, {0.1, 0, 0.1}}};
    World world(scene);
    world.advance(1);
    const double pressure = mean_until(world, 1.3, [](World& now) { return now.read_probes()[0]; });
    EXPECT_NEAR(pressure / ((1000 + density) * g * 0.2), 1, 0.1) << density;
    EXPECT_LT(means_of(world).rms_speed, 0.04 * std::sqrt(g * 0.4)) << density;
  }
}

TEST_P(Liquids, AThickOneSlumpsAsItWouldAloneBesideAThinOne) {
  const auto front_of = [&](double viscosity, bool is_mixed) {
    fluid::Scene scene = tank_of(GetParam(), 0.02, {3, 0.3, 0.12}, {0.16, 0.16, 0.12});
    if (is_mixed) {
      scene.substances.push_back({.density = 1400, .viscosity = viscosity});
      scene.liquids[0].substance = 1;
      scene.liquids.push_back({Box{{2.9, 0, 0}, {0.1, 0.04, 0.12}}});
    } else {
      scene.settings.viscosity = viscosity;
    }
    World world(scene);
    world.advance(0.4);
    double sum = 0;
    for (const fluid::Particle& particle : world.particles())
      sum += particle.id < 384 ? particle.position.x / 384 : 0;
    return sum - 0.08;
  };
  const double alone = front_of(0.02, false);
  EXPECT_NEAR(front_of(0.02, true) / alone, 1, 0.2);
  EXPECT_GT(front_of(1e-6, true), 2 * alone);
}

TEST_P(Liquids, AnEmitterGivesItsOwnAndTheBytesAreTheSameAfterResuming) {
  fluid::Scene scene = tank_of(GetParam(), 0.03, {0.4, 0.6, 0.3}, {0.4, 0.15, 0.3});
  scene.substances.push_back({.density = 1400, .viscosity = 0.01});
  scene.emitters = {
      {.position = {0.2, 0.3, 0.15}, .radius = 0.05, .velocity = {0, -1, 0}, .substance = 1}};
  World world(scene, {.threads = 1, .simd = "scalar"});
  const auto first = static_cast<std::uint32_t>(world.size());
  World begun(scene, {.threads = 2});
  begun.advance(0.2);
  World resumed(begun.save());
  resumed.advance(0.1);
  world.advance(0.3);
  EXPECT_EQ(resumed.hash(), world.hash());
  for (const fluid::Particle& particle : world.particles())
    ASSERT_EQ(particle.liquid, particle.id < first ? 0 : 1);
}

}  // namespace
}  // namespace alluvium::test
