#include <gtest/gtest.h>

#include <cmath>

#include "support/pools.hpp"

namespace alluvium::test {
namespace {

constexpr int lake_top = 40;

/// A tank that is nearly as wide as its open world. Its floor is 4 cells thick, over 28 of air.
sand::Scene lake_of(int width, int depth) {
  sand::Scene scene{
      .def = {.width = width, .height = lake_top + depth + 32, .edges = sand::Edges::open}};
  scene.coats = {{Rect{0, 0, width - 40, lake_top + depth + 4}, id("wall")},
                 {Rect{2, 0, width - 44, lake_top}, id("empty")},
                 {Rect{2, lake_top, width - 44, depth}, id("water")}};
  return scene;
}

sand::Scene with(sand::Scene scene, const char* name, Rect rect) {
  scene.coats.push_back({rect, id(name)});
  return scene;
}

World build(const sand::Scene& scene) { return sand::build_world(scene, {.threads = 1}); }

/// Cells a tick that leave a rectangle, once the flow has begun.
double outflow(World& world, Rect rect) {
  constexpr int ticks = 100;
  world.advance(60);
  const int before = count(world, "water", rect);
  world.advance(ticks);
  return static_cast<double>(before - count(world, "water", rect)) / ticks;
}

/// Only the first is a lake: the field carries all of the second.
TEST(Lakes, LeakAsASmallerTankDoesAndSinkEvenly) {
  constexpr int depth = 200;
  for (const int hole : {1, 4, 7}) {
    for (const bool in_floor : {true, false}) {
      SCOPED_TRACE(testing::Message() << "width " << hole << (in_floor ? ", floor" : ", side"));
      const auto flow_from = [&](int width, int unevenest) {
        World world = build(with(lake_of(width, depth), "empty",
                                 in_floor ? Rect{width - 500, lake_top + depth, hole, 4}
                                          : Rect{width - 42, lake_top + 150, 2, hole}));
        const double flow = outflow(world, {2, 0, width - 44, lake_top + depth});
        EXPECT_LE(unevenness(world, {2, 0, 100, lake_top + depth}), unevenest);
        return flow;
      };
      EXPECT_NEAR(flow_from(3000, 1) / flow_from(1000, 5), 1, 0.15);
    }
  }
}

TEST(Lakes, ALeakKeepsOnlyItsOwnSurroundingsAwake) {
  const auto awake_in = [](int width, int depth) {
    World world = build(with(lake_of(width, depth), "empty", {500, lake_top + depth, 1, 4}));
    EXPECT_NEAR(
        outflow(world, {0, 0, width, lake_top + depth}) / std::sqrt(2 * sand_gravity * depth), 0.75,
        0.15);
    return world.awake_chunks();
  };
  const int awake = awake_in(1200, 400);
  EXPECT_LT(awake, 1200 * 400 / (16 * 16) / 10);
  EXPECT_LT(awake_in(3600, 400), 1.5 * awake);
  EXPECT_LT(awake_in(1200, 1200), 3 * awake);  // Its jet is faster.
}

TEST(Lakes, ALeakDrawsOnAnotherBasinNoFasterThanTheNeckAllows) {
  for (const int wall : {4, 200}) {
    const sand::Scene parted = with(lake_of(1500, 300), "wall", {700, 0, wall, lake_top + 300});
    World world = build(with(with(parted, "water", {700, lake_top + 100, wall, 1}), "empty",
                             {1200, lake_top + 300, 3, 4}));
    world.advance(200);
    EXPECT_LT(outflow(world, {0, 0, 700, lake_top + 300}), 5) << wall;
    EXPECT_GT(count(world, "empty", {1000, lake_top, 100, 300}), 1000) << wall;
  }
}

TEST(Lakes, OneFlowsIntoAnotherThroughADrownedHole) {
  sand::Scene scene{.def = {.width = 4000, .height = 260}};
  scene.coats = {{Rect{0, 40, 2000, 220}, id("water")},
                 {Rect{2000, 90, 2000, 170}, id("water")},
                 {Rect{2000, 0, 4, 260}, id("wall")},
                 {Rect{2000, 200, 4, 4}, id("water")}};
  World world = build(scene);
  const int all = count(world, "water");
  EXPECT_NEAR(outflow(world, {0, 0, 2000, 260}) / (4 * std::sqrt(2 * sand_gravity * 50)), 0.75,
              0.3);
  EXPECT_EQ(count(world, "water"), all);
}

TEST(Lakes, AStreamRaisesAllOfOne) {
  sand::Scene scene = lake_of(2000, 160);
  scene.emitters = {{id("water"), {300, 10, 12, 4}, 1, {0, 6}, 500}};
  World world = build(scene);
  const int before = count(world, "water");
  world.advance(500);
  const double rise = (count(world, "water") - before) / (2000.0 - 44);
  EXPECT_GT(rise, 5);
  EXPECT_NEAR(depth_in(world, {1500, 0, 400, lake_top + 160}), 160 + rise, 3);
}

TEST(Lakes, OneThatIsShutInHoldsItsWaterUp) {
  constexpr int depth = 160;
  const sand::Scene vented = with(lake_of(2000, depth), "empty", {900, lake_top + depth, 1, 4});
  World open = build(vented);
  World shut = build(with(vented, "wall", {0, 0, 1960, lake_top - 2}));
  const Rect tank{0, 0, 1960, lake_top + depth};
  open.advance(100);
  shut.advance(100);
  EXPECT_LT(outflow(shut, tank), outflow(open, tank) / 3);
}

TEST(Lakes, OilOnOneSinksWithIt) {
  constexpr int depth = 160;
  World world = build(with(with(lake_of(2000, depth), "oil", {2, lake_top - 10, 1956, 10}), "empty",
                           {900, lake_top + depth, 3, 4}));
  EXPECT_NEAR(outflow(world, {0, 0, 1960, lake_top + depth}), 3 * 12, 12);
  EXPECT_EQ(count(world, "oil"), 19560);
  EXPECT_EQ(count(world, "water", {2, 0, 1956, lake_top}), 0);
  EXPECT_GE(top_of(world, "oil", {2, 0, 500, 100}), lake_top - 10 + 2);
}

TEST(Lakes, ASplashMakesWavesThatDieAway) {
  sand::Scene scene{.def = {.width = 1700, .height = 300}};
  scene.coats = {{Rect{0, 120, 1700, 180}, id("water")}, {sand::Circle{400, 30, 20}, id("water")}};
  World world = build(scene);
  const int all = count(world, "water");
  world.advance(70);
  EXPECT_GE(unevenness(world, {480, 100, 200, 200}), 3);
  EXPECT_TRUE(settle(world, 3000));
  EXPECT_LE(unevenness(world, whole(world)), 1);
  EXPECT_EQ(count(world, "water"), all);
}

TEST(Lakes, AreTheSameAsleepThreadedOrResumed) {
  sand::Scene scene = with(lake_of(1500, 230), "empty", {700, lake_top + 230, 2, 4});
  scene = with(with(scene, "stone", {300, 150, 200, 40}), "empty", {320, 160, 100, 30});
  scene.coats.push_back({sand::Circle{1200, 12, 9}, id("sand")});
  scene.coats.push_back({.area = Rect{100, 5, 30, 12}, .material = id("wood"), .loose = true});
  World world = sand::build_world(scene, {.threads = 2, .parallel_chunks = 0});
  World awake = sand::build_world(scene, {.threads = 1, .sleep = false});
  for (int round = 0; round < 6; ++round) {
    World resumed = build(sand::save(world));
    for (World* each : {&world, &awake, &resumed}) each->advance(21);
    ASSERT_EQ(world.hash(), awake.hash()) << world.ticks();
    ASSERT_EQ(world.hash(), resumed.hash()) << world.ticks();
  }
  EXPECT_EQ(count(world, "water"), world.counts()[id("water")]);
}

}  // namespace
}  // namespace alluvium::test
