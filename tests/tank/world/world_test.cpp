#include <gtest/gtest.h>

#include <gmock/gmock.h>

#include "support/errors.hpp"
#include "support/fluids.hpp"

namespace alluvium::test {
namespace {

using fluid::World;
using testing::ElementsAre;
using testing::HasSubstr;

fluid::Scene cube() { return tank_of(SolverKind::dfsph, 0.1, Point(1), Point(0.6)); }

TEST(Fill, ABlockKeepsItsVolumeAndHasTheRestDensityUpToTheWalls) {
  World world(cube());
  const std::vector<fluid::Particle> particles = world.particles();
  ASSERT_EQ(particles.size(), 216U);
  EXPECT_EQ(particles.front().position, fluid::Vec3(0.05F));
  EXPECT_EQ(particles.back().position, fluid::Vec3(0.55F));
  for (const fluid::Particle& particle : particles) {
    const bool at_surface = fluid::largest(particle.position) > 0.5;
    EXPECT_NEAR(particle.density, at_surface ? 750 : 1000, at_surface ? 160 : 10);
  }
  EXPECT_TRUE(world.warnings().empty());
}

TEST(Fill, WhatIsInASolidOrInOtherLiquidIsLeftOutWithAWarning) {
  fluid::Scene scene = cube();
  scene.obstacles = {Box{Point(0), Point(0.2)}};
  scene.liquids.push_back({.shape = Box{Point(0.3), Point(0.4)}, .place = "a.toml:9:1"});
  scene.liquids.push_back({Box{Point(0.9), Point(5)}});
  scene.liquids.push_back({Sphere{Point(0.8), 0.01}});
  const World world(scene);
  EXPECT_EQ(world.size(), 216 - 8 + 64 - 27 + 1);
  EXPECT_THAT(world.warnings(),
              ElementsAre(HasSubstr("8 particles of this liquid are inside an obstacle"),
                          HasSubstr("a.toml:9:1: 27 particles"), HasSubstr("outside the tank"),
                          HasSubstr("holds no particle")));
}

TEST(Fill, ALatticeThatOverfillsTheTankIsAWarning) {
  EXPECT_THAT(World(tank_of(SolverKind::dfsph, 0.05, Point(0.48), Point(0.48))).warnings(),
              ElementsAre(HasSubstr("13% more liquid")));
  EXPECT_TRUE(World(tank_of(SolverKind::dfsph, 0.05, Point(0.5), Point(0.5))).warnings().empty());
}

TEST(Drain, WorksHoweverThinItIs) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.1, Point(1), {1, 0.2, 1});
  scene.drains = {Box{Point(0), {1, 0.001, 1}}};
  World world(scene);
  world.advance(0.5);
  EXPECT_EQ(world.size(), 0);
}

TEST(Probes, ReadThePressureWhereverARunStops) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.05, {0.4, 0.8, 0.4}, Point(0.4));
  scene.probes = {{"floor", ProbeKind::pressure, {0.2, 0, 0.2}}};
  for (const double seconds : {0.199999, 0.2, 0.200001, 0.2001, 0.207}) {
    World world(scene);
    world.advance(seconds);
    EXPECT_NEAR(world.read_probes()[0] / (1000 * g * 0.4), 1, 0.1) << seconds;
  }
}

TEST(Tank, TurnsAboutItsCentreByXThenYThenZ) {
  const fluid::Tank tank({.size = {2, 4, 6}, .rotation = {90, 90, 0}});
  // y goes to z about x, and z to x about y.
  EXPECT_LT(glm::distance(tank.to_world({1, 3, 3}), {2, 2, 3}), 1e-12);
  EXPECT_LT(glm::distance(tank.from_world({2, 2, 3}), {1, 3, 3}), 1e-12);
}

TEST(Probes, ReadTheMainBodyAndNotTheSpray) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.05, Point(2), Point(0));
  scene.liquids = {{Box{{0.2, 0, 0}, Point(0.5)}},
                   {Box{{0.3, 1, 0.2}, Point(0.15)}},
                   {Box{{1.5, 0, 0}, Point(0.1)}},
                   {Box{{0.9, 0, 1}, Point(0.3)}}};
  scene.probes = {{"front", ProbeKind::front},
                  {.name = "back", .kind = ProbeKind::front, .direction = -1},
                  {"under spray", ProbeKind::height, {0.35, 0, 0.25}},
                  {"puddle", ProbeKind::height, {1.55, 0, 0.05}},
                  {"second pool", ProbeKind::height, {1, 0, 1.1}},
                  {"air", ProbeKind::pressure, Point(1.5)}};
  EXPECT_THAT(World(scene).read_probes(),
              testing::Pointwise(testing::DoubleNear(1e-6), {0.7, 0.2, 0.5, 0.0, 0.3, 0.0}));
}

TEST(Limits, TooManyParticlesAreRefusedWithASpacingThatFits) {
  fluid::Scene scene = cube();
  scene.spacing = 0.0001;
  EXPECT_TRUE(fails_with([&] { return World(scene); }, ErrorCode::too_large,
                         {"216000000000 particles", "20000000", "0.0023 would fit"}));
  scene.spacing = 0.01;
  EXPECT_TRUE(fails_with([&] { return World(scene, {.memory = 8 << 20}); }, ErrorCode::too_large,
                         {"8 MiB", "0.03 would fit"}));
  scene.spacing = 0.03;
  World world(scene, {.memory = 8 << 20});
  world.advance(0.05);
  EXPECT_LT(world.memory_bytes(), 8U << 20);
}

TEST(Limits, AHugeTankCostsOnlyWhatItsLiquidCosts) {
  World world(tank_of(SolverKind::dfsph, 0.1, Point(6000), Point(0.6)));
  world.advance(0.1);
  EXPECT_LT(world.memory_bytes(), 1U << 20);
  EXPECT_TRUE(
      fails_with([] { return World(tank_of(SolverKind::dfsph, 0.1, Point(7000), Point(0.6))); },
                 ErrorCode::too_large, {"0.11 would fit"}));
}

TEST(Limits, ABadValueIsRefusedAndLeavesTheWorldAsItWas) {
  World world(cube());
  EXPECT_TRUE(fails_with([&] { world.set_settings({.cfl = 5}); }, ErrorCode::bad_value, {"cfl"}));
  EXPECT_TRUE(fails_with([&] { world.turn_tank(Point(NAN)); }, ErrorCode::bad_value));
  EXPECT_TRUE(fails_with([&] { world.resize_tank(Point(0)); }, ErrorCode::bad_value));
  EXPECT_TRUE(
      fails_with([&] { world.set_pointer(fluid::Pointer{.radius = -1}); }, ErrorCode::bad_value));
  World untouched(cube());
  world.advance(0.05);
  untouched.advance(0.05);
  EXPECT_EQ(world.hash(), untouched.hash());
}

}  // namespace
}  // namespace alluvium::test
