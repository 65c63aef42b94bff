#include <gtest/gtest.h>

#include <cmath>

#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

/// Degrees over the ambient, in all that is not air.
double stored_heat(const World& world, Rect rect) {
  double total = 0;
  for (int y = rect.y; y < rect.y + rect.height; ++y) {
    for (int x = rect.x; x < rect.x + rect.width; ++x)
      total += world.cell(x, y).material != sand::empty_id ? world.heat(x, y) - 20 : 0;
  }
  return total;
}

double mean_heat(const World& world, std::string_view name) {
  double total = 0;
  for (const Place place : find_all(world, name)) total += world.heat(place.x, place.y);
  return total / count(world, name);
}

TEST(Heat, WhatOneCellGivesAnotherGains) {
  World world = make_world({.width = 130, .height = 40});
  paint(world, "concrete", whole(world));
  paint(world, "metal", Rect{30, 10, 80, 4});
  paint(world, "brick", Rect{50, 14, 30, 9});
  world.add_heat({55, 8, 14, 10}, 200);
  const double before = stored_heat(world, whole(world));
  world.advance(7);  // The first loss to the ambient comes in the eighth.
  EXPECT_EQ(stored_heat(world, whole(world)), before);
  EXPECT_GT(world.heat(40, 11), 25);
}

// A pulse spreads with a variance of 2Dt along each axis.
TEST(Heat, SpreadsAsTheEquationSays) {
  World world = make_world({.width = 129, .height = 1});
  paint(world, "concrete", whole(world));
  world.set_heat(64, 0, 255);
  world.advance(100);
  double moment = 0;
  for (int x = 0; x < 129; ++x) moment += (world.heat(x, 0) - 20) * (x - 64) * (x - 64);
  EXPECT_NEAR(moment / stored_heat(world, whole(world)), 2 * 100 / 16.0, 1.5);
}

TEST(Heat, TravelsWithWhatFallsSlidesSinksAndFlows) {
  for (const char* name : {"gravel", "mercury"}) {
    for (const char* pool : {"empty", "wet cement"}) {
      World world = make_world({.width = 140, .height = 150});
      paint(world, pool, Rect{0, 146, 140, 4});
      paint(world, name, Rect{54, 0, 20, 20});
      world.add_heat({54, 0, 20, 20}, 100);
      world.advance(45);
      EXPECT_GT(stored_heat(world, {0, 110, 140, 40}), 0.55 * 400 * 100)
          << name << " into " << pool;
      EXPECT_LT(stored_heat(world, whole(world)), 400 * 100);
      EXPECT_LT(world.heat(64, 10), 45);
    }
  }
}

TEST(Heat, HotAndColdBothReachAmbientExactlyAndSleep) {
  for (const char* name : {"empty", "metal"}) {
    for (const int heat : {255, 0}) {
      World world = make_world({.width = 67, .height = 35});
      paint(world, name, whole(world));
      for (int i = 0; i < 67 * 35; ++i) world.set_heat(i % 67, i / 67, heat);
      ASSERT_TRUE(settle(world, 6000));
      for (int i = 0; i < 67 * 35; ++i) ASSERT_EQ(world.heat(i % 67, i / 67), 20);
    }
  }
}

TEST(LatentHeat, EachCellThatChangesTakesItsShare) {
  // Each cell is alone in wall, and 60 degrees past the change.
  World world = make_world({.width = 200, .height = 80});
  paint(world, "wall", whole(world));
  for (int i = 0; i < 4000; ++i) {
    world.place(2 * (i % 100), 2 * (i / 100), id("water"));
    world.set_heat(2 * (i % 100), 2 * (i / 100), 105);
  }
  world.advance();
  EXPECT_NEAR(count(world, "steam"), 4000 * 60 / 80.0, 130);
  EXPECT_EQ(mean_heat(world, "water"), 45);
}

TEST(Lava, CoolsAndCrustsOverAndTurnsSandToGlass) {
  World world = make_world({.width = 98, .height = 120});
  paint(world, "sand", Rect{0, 60, 98, 60});
  paint(world, "lava", Rect{45, 50, 10, 10});
  ASSERT_TRUE(settle(world));
  EXPECT_EQ(count(world, "stone"), 100);
  EXPECT_GT(count(world, "glass"), 20);
  EXPECT_EQ(count(world, "glass") + count(world, "sand"), 98 * 60);
}

TEST(Lava, ADeepPoolIsStillMoltenUnderItsCrustAfterAMinute) {
  World world = make_world({.width = 60, .height = 70});
  paint(world, "lava", Rect{0, 30, 60, 40});
  world.advance(3600);
  EXPECT_GT(count(world, "stone", {0, 28, 60, 8}), 50);
  EXPECT_GT(count(world, "lava"), 1500);
}

TEST(Ice, FreezesWaterOnlyWithTheColdThatItHas) {
  World world = make_world({.width = 160, .height = 120});
  paint(world, "water", Rect{0, 60, 160, 60});
  paint(world, "ice", Rect{70, 85, 10, 10});
  ASSERT_TRUE(settle(world));
  EXPECT_GT(count(world, "ice"), 100);
  EXPECT_LE(count(world, "ice"), 300);
}

TEST(Steam, SpreadsUnderIceCondensesOnItAndWarmsIt) {
  const auto run = [](const char* gas) {
    World world = make_world({.width = 160, .height = 120});
    paint(world, "ice", Rect{0, 0, 160, 20});
    paint(world, gas, Rect{60, 60, 40, 40});
    world.advance(400);
    return world;
  };
  World world = run("steam");
  EXPECT_GT(count(world, "steam", {0, 20, 40, 40}), 20);
  EXPECT_GT(count(world, "steam", {120, 20, 40, 40}), 20);
  EXPECT_GT(mean_heat(world, "ice"), mean_heat(run("empty"), "ice") + 2);
  world.advance(1100);  // None has yet reached the end of its life.
  EXPECT_GT(count(world, "water"), 800);
}

TEST(Steam, AStillSendsMostOfItsWaterToTheReceiver) {
  World world = make_world({.width = 160, .height = 120});
  // Without a stand for the receiver, hollowing the glass out would cut it loose.
  paint(world, "wall", Rect{110, 118, 30, 2});
  for (const auto& [name, rect] :
       std::vector<std::pair<const char*, Rect>>{{"wall", {6, 100, 50, 20}},
                                                 {"lava", {9, 100, 44, 17}},
                                                 {"glass", {10, 20, 42, 78}},
                                                 {"metal", {10, 96, 42, 4}},
                                                 {"glass", {10, 20, 130, 14}},
                                                 {"glass", {110, 20, 30, 98}},
                                                 {"empty", {12, 22, 38, 74}},
                                                 {"empty", {12, 22, 126, 10}},
                                                 {"empty", {112, 22, 26, 94}},
                                                 {"brine", {12, 66, 38, 30}},
                                                 {"ice", {60, 8, 96, 12}},
                                                 {"ice", {140, 8, 16, 80}}})
    paint(world, name, rect);
  const int glass = count(world, "glass");
  world.advance(8000);
  EXPECT_EQ(count(world, "glass"), glass);
  EXPECT_GT(count(world, "water", {112, 22, 26, 94}), 38 * 30 / 2);
}

TEST(Fire, APostBesideATankWarmsItsWater) {
  World world = make_world({.width = 160, .height = 110});
  paint(world, "wood", Rect{52, 60, 8, 50});
  paint(world, "fire", Rect{48, 90, 4, 20});
  paint(world, "metal", Rect{60, 70, 30, 40});
  paint(world, "empty", Rect{62, 70, 26, 38});
  paint(world, "water", Rect{62, 80, 26, 28});
  world.advance(600);
  EXPECT_GT(count(world, "water"), 0.9 * 26 * 28);
  double warmest = 0;
  for (; world.ticks() < 2400; world.advance(100))
    warmest = std::max(warmest, mean_heat(world, "water"));
  EXPECT_GT(warmest, 23);
}

}  // namespace
}  // namespace alluvium::test
