#include <gtest/gtest.h>

#include "solvers/neighbours/kernels.hpp"
#include "support/fluids.hpp"
#include "support/seeds.hpp"

namespace alluvium::test {
namespace {

using fluid::World;

class Invariant : public EitherSolver {};
INSTANTIATE_TEST_SUITE_P(Fluid, Invariant, both_solvers(), solver_label);

TEST_P(Invariant, NothingLeaksOrExplodesAtAnyScaleTurnOrGravity) {
  for (int seed = 1; seed <= seeds_or(16); ++seed) {
    const fluid::Scene scene = random_fluid(seed, GetParam());
    World world(scene, {.threads = 1});
    const int count = world.size();
    const double gravity = glm::length(scene.settings.gravity);
    // What a fall across the whole tank gives. `relaxed` is never softer than it is on Earth.
    const double fall =
        std::sqrt(2 * (GetParam() == SolverKind::relaxed ? std::max(gravity, g) : gravity) *
                  glm::length(scene.tank.size));
    for (int look = 0; look < 8; ++look) {
      world.advance(0.4 * fall / std::max(gravity, g));
      const Means means = means_of(world);
      ASSERT_EQ(count_leaks(world), 0) << "seed " << seed;
      ASSERT_EQ(world.outside(), 0) << "seed " << seed;
      ASSERT_LT(means.rms_speed, fall) << "seed " << seed;
      ASSERT_LT(means.top_speed, 4 * fall) << "seed " << seed;
    }
    EXPECT_LT(world.compression(), GetParam() == SolverKind::dfsph ? 0.001 : 0.1)
        << "seed " << seed;
    EXPECT_TRUE(world.size() == count || !scene.emitters.empty()) << "seed " << seed;
  }
}

TEST_P(Invariant, ThreadsAndInstructionSetsNeverChangeTheResult) {
  for (const int seed : {4, 8}) {
    fluid::Scene scene = random_fluid(seed, GetParam());
    scene.settings.surface_tension = 100 * scene.spacing * scene.spacing;
    scene.tank.sway = {5, 0, 10};
    const auto hash = [&](const fluid::Execution& execution) {
      World world(scene, execution);
      EXPECT_GT(world.size(), 256);
      for (int step = 0; step < 12; ++step) world.step();
      return world.hash();
    };
    const std::uint64_t expected = hash({.threads = 1});
    for (const int threads : {2, 5}) EXPECT_EQ(hash({.threads = threads}), expected) << threads;
    for (const std::string& simd : fluid::simd_names())
      EXPECT_EQ(hash({.threads = 1, .simd = simd}), expected) << simd;
    ++scene.seed;
    EXPECT_NE(hash({}), expected);
  }
}

TEST_P(Invariant, LookingAndStoppingOnABeatChangeNothing) {
  fluid::Scene scene = tank_of(GetParam(), 0.05, {1, 1, 0.3}, {0.3, 0.5, 0.3});
  scene.probes = {{"front", ProbeKind::front}};
  World unbroken(scene);
  unbroken.advance(0.3);
  World watched(scene);
  watched.advance(0.15);
  while (!watched.has_reached(0.3)) {
    watched.step();
    EXPECT_GT(watched.read_probes()[0], 0.3);
    EXPECT_EQ(watched.particles(0.001).size(), 360U);
  }
  EXPECT_EQ(watched.hash(), unbroken.hash());
  EXPECT_DOUBLE_EQ(watched.time(), 0.3);
}

TEST_P(Invariant, MomentumIsConservedAwayFromWalls) {
  fluid::Scene scene = tank_of(GetParam(), 0.05, Point(8), Point(0));
  scene.settings.gravity = Point(0);
  scene.settings.viscosity = 0.001;
  scene.liquids = {{Sphere{{3.7, 4, 4}, 0.25}, {1.5, 0.2, 0}},
                   {Box{{4.05, 3.9, 3.9}, {0.3, 0.4, 0.3}}, {-2, 0, 0.5}}};
  World world(scene);
  const Means before = means_of(world);
  world.advance(0.3);
  const Means after = means_of(world);
  EXPECT_LT(glm::distance(after.velocity, before.velocity), 1e-5);
  EXPECT_LT(glm::distance(after.position, before.position + (0.3 * before.velocity)), 1e-4);
  EXPECT_LT(after.rms_speed, 0.95 * before.rms_speed) << "they should have collided";
}

TEST_P(Invariant, AThinWallHoldsBackAFastJetAndAFullHead) {
  fluid::Scene scene = tank_of(GetParam(), 0.05, {0.8, 0.8, 0.3}, {0.4, 0.5, 0.3});
  scene.obstacles = {Box{{0.4, 0, 0}, {0.0005, 0.8, 0.3}}};
  scene.liquids.push_back({Sphere{{0.15, 0.68, 0.15}, 0.1}, {25, 0, 0}});
  scene.probes = {{"dry", ProbeKind::pressure, {0.4005, 0.1, 0.15}},
                  {"wet", ProbeKind::pressure, {0.4, 0.1, 0.15}}};
  World world(scene);
  world.advance(1);
  for (const fluid::Particle& particle : world.particles()) ASSERT_LT(particle.position.x, 0.4);
  EXPECT_EQ(world.read_probes()[0], 0);
  EXPECT_GT(world.read_probes()[1], 2000);
}

TEST_P(Invariant, LiquidThatStartsAgainstASolidDoesNotExplode) {
  fluid::Scene scene = tank_of(GetParam(), 0.05, {0.526, 0.8, 0.426}, {0.6, 0.4, 0.5});
  scene.obstacles = {Box{{0.1251, 0, 0.1251}, {0.2498, 0.2249, 0.1498}},
                     Sphere{{0.4, 0.3, 0.1}, 0.13}};
  World world(scene);
  double fastest = 0;
  while (!world.has_reached(0.3)) {
    world.step();
    fastest = std::max(fastest, means_of(world).rms_speed);
    ASSERT_TRUE(GetParam() == SolverKind::relaxed || world.compression() < 0.0006)
        << world.compression();
  }
  EXPECT_LT(fastest, (GetParam() == SolverKind::dfsph ? 0.1 : 0.6) * std::sqrt(g * 0.4));
}

TEST(Relaxed, AClosedTankThatIsOverfullStaysCalm) {
  World world(tank_of(SolverKind::relaxed, 0.05, Point(0.33), Point(0.33)));
  world.advance(0.5);
  EXPECT_EQ(count_leaks(world), 0);
  EXPECT_LT(means_of(world).rms_speed, 1);
}

TEST(Dfsph, KeepsBothOfItsErrorsWithinTheirLimits) {
  World world(tank_of(SolverKind::dfsph, 0.05, {1.5, 1.5, 0.3}, {0.5, 1, 0.3}));
  while (!world.has_reached(1)) {
    world.step();
    ASSERT_LE(world.compression(), 0.0005) << world.time();
  }
  EXPECT_LE(world.effort().peak_divergence, 0.001);
}

}  // namespace
}  // namespace alluvium::test
