#include <gmock/gmock.h>

#include "core/error.hpp"
#include "support/body_laws.hpp"
#include "support/seeds.hpp"

namespace alluvium::test {
namespace {

using fluid::BodyState;
using fluid::World;

const BodyState& first_body(const World& world) { return world.bodies().states()[0]; }

class Bodies : public EitherSolver {};
INSTANTIATE_TEST_SUITE_P(Fluid, Bodies, both_solvers(), solver_label);

TEST_P(Bodies, ABoxFloatsAtItsDraught) {
  for (const double density : {200, 500, 900}) expect_draught(GetParam(), density, {});
}

TEST_P(Bodies, ABallUnderWaterFeelsArchimedesForce) {
  fluid::Scene scene = tank_of(GetParam(), 0.025, {0.4, 0.6, 0.4}, {0.4, 0.4, 0.4});
  scene.bodies = {{.shape = Sphere{Point(0.2), 0.1}}};
  scene.probes = {{.name = "lift", .kind = ProbeKind::force, .axis = 1}};
  World world(scene);
  world.advance(0.7);
  const double weight = 1000 * g * 4 / 3 * std::numbers::pi * 0.001;
  EXPECT_NEAR(mean_until(world, 1.2, [](World& now) { return now.read_probes()[0]; }) / weight, 1,
              0.05);
}

TEST_P(Bodies, AnyOfThemNeitherLeakNorExplode) {
  for (int seed = 1; seed <= seeds_or(10); ++seed) {
    SCOPED_TRACE(seed);
    expect_sound_bodies(random_bodies(seed, GetParam()), 8, {});
  }
}

TEST_P(Bodies, TheyAndTheLiquidKeepTheirMomentum) {
  for (const double density : {100, 1000, 8000}) expect_momentum_kept(GetParam(), density, {});
}

TEST_P(Bodies, TheBytesAreTheSameOnAnyThreadsAndAfterResuming) {
  for (int seed = 1; seed <= 2; ++seed) {
    const fluid::Scene scene = random_bodies(seed, GetParam());
    World world(scene, {.threads = 1, .simd = "scalar"});
    World first(scene, {.threads = 3});
    for (int step = 0; step < 25; ++step) first.step();
    World resumed(first.save(), {.threads = 2});
    for (int step = 0; step < 25; ++step) resumed.step();
    for (int step = 0; step < 50; ++step) world.step();
    EXPECT_EQ(resumed.hash(), world.hash()) << seed;
  }
}

TEST_P(Bodies, AThinGlassThatIsShakenHoldsItsWaterUntilItTips) {
  fluid::Scene scene = tank_of(GetParam(), 0.02, {0.8, 0.8, 0.3}, Point(0));
  scene.liquids = {{Box{{0.34, 0.32, 0.08}, {0.14, 0.1, 0.14}}}};
  scene.bodies = {
      {.shape =
           fluid::field_of({{{0.335, 0.315, 0.075}, {0.15, 0.3, 0.15}}, false, 0.005}, 1 << 20),
       .motion = {
           .swing = {0.03, 0.01, 0}, .period = 0.8, .path = {{1}, {1.6, Point(0), {0, 0, 160}}}}}};
  World world(scene);
  const auto spilt = [&] {
    return std::ranges::count_if(world.particles(),
                                 [](const fluid::Particle& p) { return p.position.y < 0.2; });
  };
  world.advance(1);
  EXPECT_EQ(spilt(), 0);
  world.advance(1.5);
  EXPECT_GT(spilt(), 0.95 * world.size());
}

TEST_P(Bodies, APistonRaisesTheWaterAndFeelsItsPressure) {
  fluid::Scene scene = tank_of(GetParam(), 0.025, {0.6, 0.6, 0.15}, Point(0));
  scene.liquids = {{Box{{0.1, 0, 0}, {0.5, 0.15, 0.15}}}};
  scene.bodies = {
      {.shape = Box{{0.099, -1, -1}, {0.001, 3, 3}}, .motion = {.path = {{0}, {2, {0.25, 0, 0}}}}}};
  scene.probes = {{.name = "push", .kind = ProbeKind::force}};
  World world(scene);
  world.advance(2.5);
  EXPECT_NEAR(2 * means_of(world).position.y, 0.3, 0.02);
  for (const fluid::Particle& particle : world.particles()) ASSERT_GT(particle.position.x, 0.35);
  const double thrust = 1000 * g * 0.3 * 0.3 / 2 * 0.15;
  EXPECT_NEAR(mean_until(world, 3.1, [](World& now) { return now.read_probes()[0]; }) / thrust, -1,
              0.1);
}

TEST_P(Bodies, OnTheFloorALightOneLiftsAndAHeavyOneIsBuoyed) {
  expect_lift_off(GetParam(), {});
  fluid::Scene scene = tank_of(GetParam(), 0.025, {0.4, 0.5, 0.4}, {0.4, 0.25, 0.4});
  scene.bodies = {{.shape = Box{{0.1, 0, 0.1}, {0.2, 0.1, 0.2}}, .density = 3000}};
  World world(scene);
  world.advance(0.7);
  const double lift =
      mean_until(world, 1.2, [](World& now) { return first_body(now).load.along.y; });
  EXPECT_NEAR(lift / (1000 * g * 0.004), 1, 0.25);
  EXPECT_NEAR(first_body(world).pose.place.y, 0.05, 0.001);
}

TEST_P(Bodies, AFullVesselOnADryFloorFeelsTheWeightOfItsWater) {
  fluid::Scene scene = tank_of(GetParam(), 0.025, {0.5, 0.5, 0.5}, Point(0));
  scene.liquids = {{Box{{0.15, 0.025, 0.15}, {0.2, 0.15, 0.2}}}};
  scene.bodies = {
      {.shape = fluid::field_of({{{0.125, 0, 0.125}, {0.25, 0.3, 0.25}}, false, 0.025}, 1 << 20),
       .density = 500}};
  World world(scene);
  world.advance(0.5);
  const double force =
      mean_until(world, 1, [](World& now) { return first_body(now).load.along.y; });
  EXPECT_NEAR(force / (1000 * g * 0.006), -1, 0.05);
}

TEST(DryBodies, ATowerOfCubesStands) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.025, Point(1), Point(0));
  for (int k = 0; k < 6; ++k)
    scene.bodies.push_back({.shape = Box{{0.4, 0.1 * k, 0.4}, Point(0.1)}, .density = 500});
  World world(scene);
  world.advance(6);
  EXPECT_LT(glm::distance(world.bodies().states()[5].pose.place, {0.45, 0.55, 0.45}), 0.012);
}

TEST(DryBodies, OneThatIsCrushedOrDoesNotFitIsToldOf) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.025, Point(1), Point(0));
  scene.bodies = {
      {.shape = Box{{0.9, 0, 0.4}, Point(0.1)}, .density = 500},
      {.shape = Box{{0.7, -1, -1}, {0.1, 3, 3}}, .motion = {.path = {{0}, {1, {0.19, 0, 0}}}}}};
  EXPECT_THAT([&] { World(scene).advance(1); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("crushing")));
  scene.bodies = {{.shape = Box{{0, 0.4, 0.4}, {1.2, 0.1, 0.1}}, .density = 500}};
  EXPECT_THAT([&] { (void)World(scene); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("does not fit")));
}

TEST(DryBodies, ABallRollsDownASlopeAtFiveSeventhsOfASlide) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.02, {4, 1, 1}, Point(0));
  scene.tank.rotation = {0, 0, -10};
  scene.bodies = {{.shape = Sphere{{0.5, 0.1, 0.5}, 0.1}, .density = 1000}};
  World world(scene);
  world.advance(1);
  EXPECT_NEAR(first_body(world).velocity.along.x, 5.0 / 7 * g * std::sin(std::numbers::pi / 18),
              0.02);
}

TEST(DryBodies, ABoxSlidesAsFarAsItsFrictionSays) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.02, {4, 1, 1}, Point(0));
  scene.bodies = {
      {.shape = Box{{0.4, 0, 0.4}, {0.2, 0.05, 0.2}}, .density = 1000, .velocity = {3, 0, 0}}};
  World world(scene);
  world.advance(1);
  EXPECT_NEAR(first_body(world).pose.place.x - 0.5, 9 / (2 * 0.5 * g), 0.03);
}

TEST(DryBodies, AStackStandsOnAThinPostAndAFastBoxStopsAtAThinShelf) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.02, {2, 2, 1}, Point(0));
  scene.obstacles = {Box{{0.44, 0, 0.44}, {0.12, 0.3, 0.12}}, Box{{1, 0.5, 0}, {1, 0.001, 1}}};
  for (int k = 0; k < 3; ++k)
    scene.bodies.push_back(
        {.shape = Box{{0.3, 0.3 + (0.1 * k), 0.3}, {0.4, 0.1, 0.4}}, .density = 500});
  scene.bodies.push_back({.shape = Box{{1.4, 1.5, 0.4}, Point(0.1)},
                          .density = 8000,
                          .rotation = {10, 20, 30},
                          .velocity = {0, -20, 0}});
  World world(scene);
  world.advance(3);
  for (int k = 0; k < 3; ++k)
    EXPECT_LT(glm::distance(world.bodies().states()[k].pose.place, {0.5, 0.35 + (0.1 * k), 0.5}),
              0.01)
        << k;
  EXPECT_NEAR(world.bodies().states()[3].pose.place.y, 0.551, 0.005);
}

TEST(DryBodies, ATumblingBoxKeepsItsAngularMomentum) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.02, Point(2), Point(0));
  scene.settings.gravity = Point(0);
  scene.bodies = {{.shape = Box{Point(0.8), {0.4, 0.2, 0.1}},
                   .density = 1000,
                   .motion = {.spin = {20, 360, 5}}}};
  World world(scene);
  const auto momentum = [&] {
    const BodyState& body = first_body(world);
    return body.pose.turn * (world.bodies().build(0).inertia *
                             (glm::conjugate(body.pose.turn) * body.velocity.about));
  };
  const Point before = momentum();
  world.advance(2);
  EXPECT_LT(glm::distance(momentum(), before), 1e-9 * glm::length(before));
}

TEST(Build, OfACylinderAndAVesselIsTheirs) {
  const fluid::Build rod(fluid::field_of({{Point(0), {0.2, 0.6, 0.2}}, true}, 1 << 20), 0.02);
  const double volume = std::numbers::pi * 0.01 * 0.6;
  EXPECT_NEAR(rod.volume / volume, 1, 0.02);
  EXPECT_NEAR(rod.inertia[1][1] / (volume * 0.01 / 2), 1, 0.03);
  EXPECT_NEAR(rod.inertia[0][0] / (volume * (0.03 + 0.36) / 12), 1, 0.03);
  const fluid::Build cup(fluid::field_of({{Point(0), Point(1)}, false, 0.1}, 1 << 20), 0.02);
  EXPECT_NEAR(cup.volume, 1 - 0.576, 0.01);
  EXPECT_NEAR(cup.centre.y, (0.5 - (0.576 * 0.55)) / 0.424, 0.005);
}

TEST(Motion, APathGoesThroughItsRowsSmoothlyAndNeverBeyondThem) {
  const fluid::Motion motion{
      .pivot = Point(0),
      .path = {{1}, {2, {1, 0, 0}}, {2.1, {3, 0, 0}}, {4, {3, 0, 0}, {0, 0, 90}}}};
  const auto at = [&](double time) { return motion.pose_at(time, {{1, 0, 0}}, Point(9)).place; };
  EXPECT_EQ(at(0.5), Point(1, 0, 0));
  EXPECT_EQ(at(2), Point(2, 0, 0));
  EXPECT_LT(glm::distance(at(7), {3, 1, 0}), 1e-12);
  for (int i = 100; i < 210; ++i) EXPECT_LE(at(0.01 * i).x, at(0.01 * (i + 1)).x + 1e-12);
  EXPECT_NEAR(at(2 + 1e-6).x - at(2).x, at(2).x - at(2 - 1e-6).x, 1e-8);
}

TEST(Motion, AnEmitterTurnsWithItAndGivesItsWholeFlow) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.05, Point(4), Point(0));
  scene.settings.gravity = Point(0);
  scene.emitters = {
      {.position = Point(2), .radius = 0.1, .velocity = {1, 0, 0}, .motion = {.spin = {0, 0, 90}}}};
  World world(scene);
  world.advance(1);
  const std::vector<fluid::Particle> particles = world.particles();
  EXPECT_NEAR(world.size() * 0.05 * 0.05 * 0.05, std::numbers::pi * 0.01, 0.002);
  EXPECT_GT(particles.front().velocity.x, 0.9);
  EXPECT_GT(particles.back().velocity.y, 0.9);
}

TEST(Probes, ReadTheVelocityAndTheFlowOfAJet) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.05, {3, 1, 1}, Point(0));
  scene.settings.gravity = Point(0);
  scene.emitters = {{.position = Point(0.5), .radius = 0.2, .velocity = {2, 0, 0}}};
  scene.probes = {
      {.name = "in", .kind = ProbeKind::velocity, .position = {1, 0.5, 0.5}},
      {.name = "out", .kind = ProbeKind::velocity, .position = {1, 0.9, 0.9}},
      {.name = "all", .kind = ProbeKind::flow, .position = {1, 0, 0}, .size = {0, 1, 1}},
      {.name = "none", .kind = ProbeKind::flow, .position = {1, 0, 0}, .size = {0, 0.2, 1}}};
  World world(scene);
  world.advance(0.6);
  const std::vector<double> values = world.read_probes();
  EXPECT_NEAR(values[0], 2, 0.02);
  EXPECT_EQ(values[1], 0);
  EXPECT_NEAR(values[2] / (2 * std::numbers::pi * 0.04), 1, 0.03);
  EXPECT_EQ(values[3], 0);
}

}  // namespace
}  // namespace alluvium::test
