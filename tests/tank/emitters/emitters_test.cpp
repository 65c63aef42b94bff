#include <gtest/gtest.h>

#include <gmock/gmock.h>

#include "support/fluid_laws.hpp"

namespace alluvium::test {
namespace {

using fluid::World;

class Plumbing : public EitherSolver {};
INSTANTIATE_TEST_SUITE_P(Fluid, Plumbing, both_solvers(), solver_label);

TEST_P(Plumbing, ANozzleOfAnyRadiusGivesItsAreaTimesItsSpeed) {
  for (int tenths = 2; tenths <= 24; tenths += tenths < 12 ? 1 : 4) {
    Draws draw(tenths);
    const double radius = 0.1 * tenths;
    fluid::Scene scene = tank_of(GetParam(), 0.025, Point(6), Point(0));
    scene.settings.gravity = Point(0);
    const Point velocity = 2.0 * glm::normalize(draw.point(Point(-1), Point(1)));
    scene.emitters = {{.position = Point(3), .radius = radius * 0.025, .velocity = velocity}};
    World world(scene, {.threads = 1});
    world.advance(0.5);
    EXPECT_NEAR(world.size(), std::numbers::pi * radius * radius * 40, 0.5) << radius;
    EXPECT_LT(glm::distance(means_of(world).velocity, velocity), 0.1) << radius;
  }
}

TEST_P(Plumbing, AnInletGivesItsWholeFlowUnderWaterAndOnAWall) {
  const glm::ivec3 pool(12, 10, 12);
  expect_an_inlet_to_fill(GetParam(), pool, {6, 3, 6}, {0, 0.5, 0}, {});
  expect_an_inlet_to_fill(GetParam(), pool, {6, 0, 6}, {0, 0.5, 0}, {});
  expect_an_inlet_to_fill(GetParam(), pool, {0, 4, 6}, {0.5, 0, 0}, {});
  expect_an_inlet_to_fill(GetParam(), pool, {0, 0, 6}, {0.4, 0, 0.3}, {});
  expect_an_inlet_to_fill(GetParam(), pool, {6, 1, 6}, {0, -0.5, 0}, {});
}

TEST_P(Plumbing, TwoEmittersInOnePlaceGiveBothFlows) {
  fluid::Scene scene = tank_of(GetParam(), 0.02, {0.2, 0.6, 0.2}, Point(0));
  scene.emitters.assign(
      2, {.position = {0.1, 0.4, 0.1}, .radius = 0.03, .velocity = {0, -1, 0}, .until = 2});
  World world(scene);
  world.advance(2.8);
  EXPECT_NEAR(world.size(), 2 * std::numbers::pi * 1.5 * 1.5 * 100, 1);
  EXPECT_NEAR(2 * means_of(world).position.y / (0.02 * world.size() / 100), 1, 0.1);
}

TEST(Emitter, WorksAgainstAnyDepth) {
  expect_an_inlet_to_fill(SolverKind::dfsph, {8, 60, 8}, {4, 0, 4}, {0, 0.25, 0}, {});
  expect_an_inlet_to_fill(SolverKind::dfsph, {5, 120, 5}, {2.5, 5, 2.5}, {0, 0.1, 0}, {});
  expect_an_inlet_to_fill(SolverKind::dfsph, {4, 80, 4}, {2, 0, 2}, {0, 0.3, 0}, {});
}

TEST(Emitter, LiftsTheColumnInAPipeThatItFills) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.01, {0.03, 2, 0.03}, {0.03, 0.8, 0.03});
  scene.emitters = {{.position = {0.015, 0, 0.015}, .radius = 0.02, .velocity = {0, 0.2, 0}}};
  World world(scene);
  world.advance(0.5);
  EXPECT_EQ(world.size(), 9 * 90);
  EXPECT_NEAR(2 * means_of(world).position.y, 0.9, 0.02);
}

TEST(Emitter, ThatFacesAWallOrAnotherJetStillGivesItsFlow) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.01, {0.12, 0.3, 0.12}, Point(0.12));
  scene.emitters = {{.position = {0.06, 0.012, 0.06}, .radius = 0.02, .velocity = {0, -0.5, 0}},
                    {.position = {0.06, 0.05, 0.06}, .radius = 0.02, .velocity = {0, 0.5, 0}},
                    {.position = {0.06, 0.08, 0.06}, .radius = 0.02, .velocity = {0, -0.5, 0}}};
  fluid::World world(scene);
  world.advance(0.1);
  EXPECT_NEAR(world.size(), (12 * 12 * 12) + (3 * std::numbers::pi * 4 * 5), 2);
  EXPECT_EQ(count_leaks(world), 0);
}

TEST(Emitter, ThatSolidsBlockIsAWarning) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.05, Point(1), Point(0));
  scene.obstacles = {Box{Point(0), Point(0.5)}};
  scene.emitters = {{.position = {0.7, 0, 0.7}, .radius = 0.1, .velocity = {1, 0, 0}},
                    {.position = Point(0.25), .radius = 0.1, .velocity = {1, 0, 0}}};
  EXPECT_THAT(World(scene).warnings(),
              testing::ElementsAre("emitter 2: walls or obstacles leave room for 0% of its flow"));
}

}  // namespace
}  // namespace alluvium::test
