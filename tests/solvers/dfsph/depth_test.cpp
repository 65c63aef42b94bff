#include <gtest/gtest.h>

#include "support/fluid_laws.hpp"
#include "support/seeds.hpp"

namespace alluvium::test {
namespace {

using fluid::World;

/// The depths spread evenly over the logarithms from 3 to 200, whatever the number of seeds.
int depth_for(int seed, int seeds) {
  return static_cast<int>(std::lround(3 * std::pow(200 / 3.0, (seed - 1.0) / (seeds - 1))));
}

TEST(Depth, NarrowStillWaterStaysAsItIs) {
  const int seeds = seeds_or(24);
  for (int seed = 1; seed <= seeds; ++seed) {
    Draws draw(seed);
    expect_still({draw.between(4, 9), depth_for(seed, seeds), draw.between(6, 9)}, seed,
                 std::pow(10, draw.between(-2.5, 0)), 1, {.threads = 1});
  }
}

TEST(Depth, WideStillWaterStaysAsItIs) {
  const int seeds = seeds_or(6);
  for (int seed = 1; seed <= seeds; ++seed) {
    Draws draw(seed + 100);
    const int depth = depth_for(seed, seeds);
    expect_still({draw.between(24, 41), depth, depth > 60 ? 5 : draw.between(10, 20)}, seed,
                 std::pow(10, draw.between(-2.5, 0)), depth > 60 ? 0.4 : 1, {});
  }
}

TEST(Depth, TheColumnsThatCollapsedStand) {
  for (int seed = 1; seed <= 3; ++seed) {
    expect_still({10, 70, 10}, seed, 0.02, 1, {});
    expect_still({6, 60, 6}, seed, 0.025, 1, {});
  }
}

TEST(Depth, EightTimesTheDepthTakesAtMostTwiceTheIterations) {
  const auto iterations_a_step = [](int depth) {
    const Point size = Point(6, depth, 6) * 0.02;
    World world(tank_of(SolverKind::dfsph, 0.02, size * Point(1, 2, 1), size));
    world.advance(1);
    EXPECT_NEAR(2 * means_of(world).position.y / 0.02, depth, 0.5);
    EXPECT_LT(means_of(world).rms_speed, 0.06) << depth;
    const fluid::Effort& effort = world.effort();
    return glm::dvec2(effort.divergence_iterations, effort.density_iterations) /
           static_cast<double>(effort.steps);
  };
  const glm::dvec2 growth = iterations_a_step(200) / iterations_a_step(25);
  EXPECT_LE(growth.x, 2);
  EXPECT_LE(growth.y, 2);
}

TEST(Depth, StillWaterStopsSimmering) {
  World world(tank_of(SolverKind::dfsph, 0.04, {0.6, 0.6, 0.4}, {0.6, 0.32, 0.4}));
  world.advance(8);
  EXPECT_LT(means_of(world).rms_speed, 0.006);
}

TEST(Depth, ADeepColumnThatIsDroppedOrTurnedOverComesToRest) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.02, {0.12, 2.6, 0.12}, Point(0));
  scene.liquids = {{Box{{0, 0.2, 0}, {0.12, 2.4, 0.12}}}};
  World world(scene);
  for (const double floor : {0.0, 2.6}) {
    for (const double end = world.time() + 1.2; !world.has_reached(end);) {
      world.step();
      ASSERT_LE(world.compression(), 0.0005) << world.time();
    }
    EXPECT_NEAR(2 * std::abs(means_of(world).position.y - floor), 2.4, 0.01);
    EXPECT_LT(means_of(world).rms_speed, 0.2);
    world.set_settings({.gravity = {0, g, 0}});
  }
}

TEST(Depth, WaterStandsStillBetweenWallsThatAreNoWholeNumberOfSpacingsApart) {
  for (const double width : {6.5, 7.6, 8.2}) {
    const Point size = Point(width, 60, width) * 0.025;
    fluid::World world(tank_of(SolverKind::dfsph, 0.025, size * Point(1, 2, 1), size));
    world.advance(0.2);
    const Means means = means_of(world);
    EXPECT_NEAR(2 * means.position.y / 0.025 / (world.size() / (width * width)), 1, 0.02) << width;
    EXPECT_LT(means.rms_speed, 0.2) << width;
  }
}

TEST(Compression, AStepWhoseSolveMissesIsTakenAgainInParts) {
  expect_a_missed_solve_to_be_taken_again({});
}

TEST(Compression, LiquidWithNoRoomStopsTheRunAndSaysWhy) {
  expect_liquid_with_no_room_to_stop_the_run({});
}

// In these, a particle lies in a crevice or is pinched as a wall meets an obstacle.
TEST(Compression, WallsThatCloseOnObstaclesDoNotStopTheRun) {
  std::vector<int> seeds = {14, 26, 56, 121, 140, 178, 210, 245, 257};
  for (int seed = 1; seed <= seeds_or(4); ++seed) seeds.push_back(seed);
  for (const int seed : seeds) {
    SCOPED_TRACE(seed);
    const fluid::Scene scene = random_fluid(seed, SolverKind::dfsph);
    fluid::World world(scene, {.threads = 1});
    const double fall =
        std::sqrt(2 * glm::length(scene.tank.size) / glm::length(scene.settings.gravity));
    ASSERT_NO_THROW(world.advance(fall));
    world.resize_tank(glm::max(scene.tank.size / 2.0, scene.spacing));
    ASSERT_NO_THROW(world.advance(1.5));
    EXPECT_LE(world.compression(), scene.settings.max_compression);
    EXPECT_EQ(count_leaks(world), 0);
  }
}

TEST(Compression, ATankThatIsExactlyFullRuns) {
  for (const Point& size : {Point(0.15), Point(0.25), Point(0.6, 0.4, 0.2), Point(0.6)}) {
    World world(tank_of(SolverKind::dfsph, 0.05, size, size));
    world.turn_tank({0, 0, 70});
    world.advance(1);
    EXPECT_LE(world.compression(), 0.0005) << size.x;
    EXPECT_LT(means_of(world).rms_speed, 0.5) << size.x;
  }
}

}  // namespace
}  // namespace alluvium::test
