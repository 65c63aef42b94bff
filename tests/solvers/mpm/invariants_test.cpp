#include <gtest/gtest.h>

#include "solvers/neighbours/kernels.hpp"
#include "support/grains.hpp"
#include "support/seeds.hpp"

namespace alluvium::test {
namespace {

using fluid::World;

TEST(GrainInvariant, NothingIsLostLeaksOrExplodesWithAnyMaterialScaleOrTilt) {
  for (int seed = 1; seed <= seeds_or(24); ++seed) {
    const fluid::Scene scene = random_grains(seed);
    World world(scene, {.threads = 1});
    const int count = world.size();
    const double gravity = glm::length(scene.settings.gravity);
    const double fall = std::sqrt(2 * gravity * glm::length(scene.tank.size));
    for (int look = 0; look < 6; ++look) {
      world.advance(0.4 * fall / gravity);
      const Means means = means_of(world);
      ASSERT_EQ(count_leaks(world), 0) << "seed " << seed;
      EXPECT_LT(means.rms_speed, fall) << "seed " << seed;
      EXPECT_LT(means.top_speed, 4 * fall) << "seed " << seed;
    }
    EXPECT_TRUE(world.size() == count || !scene.emitters.empty()) << "seed " << seed;
  }
}

fluid::Scene busy_grains(int seed) {
  fluid::Scene scene = random_grains(seed);
  scene.tank.sway = {5, 0, 10};
  scene.bodies.push_back(
      {.shape = Sphere{scene.tank.size / 2.0, 0.4 * fluid::smallest(scene.tank.size)},
       .density = 900});
  return scene;
}

fluid::Scene dry_sand() {
  fluid::Scene scene = tank_of(SolverKind::mpm, 0.01, Point(0.3), {0.16, 0.2, 0.14});
  scene.liquids.front().substance =
      fluid::find_or_add(scene.substances, fluid::made_of(fluid::grain_material("sand")));
  return scene;
}

TEST(GrainInvariant, ThreadsAndInstructionSetsNeverChangeTheResult) {
  for (const fluid::Scene& scene : {busy_grains(4), busy_grains(8), random_grains(7), dry_sand()}) {
    const auto hash = [&](const fluid::Execution& execution) {
      World world(scene, execution);
      for (int step = 0; step < 40; ++step) world.step();
      return world.hash();
    };
    const std::uint64_t expected = hash({.threads = 1});
    for (const int threads : {2, 5}) EXPECT_EQ(hash({.threads = threads}), expected) << threads;
    for (const std::string& simd : fluid::simd_names())
      EXPECT_EQ(hash({.threads = 1, .simd = simd}), expected) << simd;
  }
}

TEST(GrainInvariant, ASaveGoesOnAsIfItHadNeverStopped) {
  for (int seed = 1; seed <= seeds_or(8); ++seed) {
    World world(seed % 2 == 0 ? busy_grains(seed) : random_grains(seed), {.threads = 1});
    for (int step = 0; step < 30; ++step) world.step();
    World resumed(world.save(), {.threads = 2});
    for (int step = 0; step < 30; ++step) {
      world.step();
      resumed.step();
      (void)resumed.particles();
    }
    EXPECT_EQ(resumed.hash(), world.hash()) << "seed " << seed;
  }
}

}  // namespace
}  // namespace alluvium::test
