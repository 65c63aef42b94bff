#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

Place only(const World& world, std::string_view name) {
  const auto points = find_all(world, name);
  EXPECT_EQ(points.size(), 1U) << name;
  return points.at(0);
}

int column_height(const World& world, std::string_view name, int x) {
  return count(world, name, {x, 0, 1, world.height()});
}

TEST(Falling, SpeedGrowsToEachMaterialsTopSpeed) {
  for (const auto& [name, top_speed] : {std::pair("sand", 10),
                                        {"ash", 5},
                                        {"gunpowder", 10},
                                        {"water", 8},
                                        {"oil", 6},
                                        {"lava", 4},
                                        {"acid", 6}}) {
    World world = make_world({.width = 3, .height = 700});
    world.place(1, 0, id(name));
    std::vector<int> steps;
    for (int y = 0; world.ticks() < 60; y += steps.back()) {
      world.advance();
      steps.push_back(only(world, name).y - y);
    }
    EXPECT_LE(steps.front(), 1) << name;
    EXPECT_EQ(std::ranges::max(steps), top_speed) << name;
    EXPECT_EQ(std::ranges::count(steps, 0),
              id(name) == id("lava") || id(name) == id("acid") ? 40 : 0)
        << name;
  }
}

TEST(Falling, ARowThatStartsTogetherSpreadsOut) {
  World world = make_world({.width = 64, .height = 200});
  paint(world, "sand", Rect{0, 0, 64, 1});
  world.advance(18);
  std::set<int> rows;
  for (const Place point : find_all(world, "sand")) rows.insert(point.y);
  EXPECT_GT(rows.size(), 15U);
}

TEST(Falling, ACellThatLandsOnAFallingOneFallsWithIt) {
  World world = make_world({.width = 1, .height = 300});
  world.place(0, 0, id("sand"), {0, 10});
  world.place(0, 20, id("ash"), {0, 5});
  world.advance(12);
  const Place sand = only(world, "sand");
  EXPECT_EQ(sand.y + 1, only(world, "ash").y);
  EXPECT_GE(world.cell(0, sand.y).velocity.y, 3);
  ASSERT_TRUE(settle(world));
  EXPECT_EQ(world.cell(0, 298).velocity.y, 0);
}

TEST(Falling, AWholeSleepingColumnGoesAtOnceWhenItsFootingDoes) {
  World world = make_world({.width = 1, .height = 200});
  paint(world, "sand", whole(world));
  ASSERT_TRUE(settle(world));
  world.place(0, 199, sand::empty_id);
  world.advance();
  EXPECT_EQ(only(world, "empty"), (Place{0, 0}));
}

TEST(Powder, PilesIntoADuneThatSleeps) {
  for (const double flutter : {0.0, 0.8}) {
    World world = make_world({.width = 161, .height = 90, .flutter = flutter});
    world.add_emitter({.material = id("sand"), .rect = {79, 0, 3, 1}, .rate = 0.5, .until = 900});
    ASSERT_TRUE(settle(world));
    EXPECT_EQ(world.awake_chunks(), 0);
    for (int x = 1; x < 161; ++x)
      EXPECT_LE(std::abs(column_height(world, "sand", x) - column_height(world, "sand", x - 1)), 1);
    EXPECT_GT(column_height(world, "sand", 80), 25);
    EXPECT_EQ(column_height(world, "sand", 20) + column_height(world, "sand", 140), 0);
  }
}

TEST(Powder, SlidingGivesSidewaysSpeed) {
  World world = make_world({.width = 9, .height = 9});
  paint(world, "stone", Rect{4, 4, 1, 5});
  world.place(4, 3, id("sand"));
  world.advance();
  const Place place = only(world, "sand");
  EXPECT_EQ(place.y, 4);
  EXPECT_EQ(world.cell(place.x, place.y).velocity.x, place.x - 4);
}

TEST(Powder, PrefersAnEmptyCellToALiquidOne) {
  for (std::uint64_t seed = 1; seed < 12; ++seed) {
    World world = make_world({.width = 3, .height = 2, .seed = seed});
    world.place(0, 1, id("water"));
    world.place(1, 1, id("stone"));
    world.place(1, 0, id("sand"));
    world.advance();
    EXPECT_EQ(only(world, "sand"), (Place{2, 1}));
  }
}

TEST(Powder, FlutterMakesFallingGrainsDriftByOneCellAtMost) {
  for (const double flutter : {0.0, 0.6}) {
    World world = make_world({.width = 201, .height = 3000, .flutter = flutter});
    world.place(100, 0, id("sand"));
    int drifts = 0;
    for (Place was{100, 0}; world.ticks() < 250;) {
      world.advance();
      const auto now = find_all(world, "sand", {was.x - 1, was.y, 3, 11});
      ASSERT_EQ(now.size(), 1U);
      drifts += now[0].x != was.x ? 1 : 0;
      was = now[0];
    }
    EXPECT_NEAR(drifts, 250 * flutter * 2 / 3, 40 * flutter);
  }
}

TEST(Tossed, AirDragFadesSidewaysSpeed) {
  World world = make_world({.width = 300, .height = 200});
  for (int y = 0; y < 60; y += 3) world.place(0, y, id("sand"), {10, 0});
  world.advance(10);
  double speed = 0;
  for (const Place p : find_all(world, "sand")) speed += world.cell(p.x, p.y).velocity.x / 20;
  EXPECT_NEAR(speed, 10 * std::pow(0.95, 10), 0.2);
}

// Each tick keeps a share k of the speed, so the whole slide is v k / (1 - k).
TEST(Tossed, FrictionAndSlipperinessSetHowFarAGrainSkids) {
  for (const auto& [floor, slipperiness] : {std::pair("stone", 0.82), {"ice", 0.98}}) {
    World world = make_world({.width = 90, .height = 80});
    for (int y = 0; y < 80; y += 2) {
      paint(world, floor, Rect{0, y + 1, 90, 1});
      world.place(0, y, id("sand"), {8, 0});
    }
    ASSERT_TRUE(settle(world));
    double distance = 0;
    for (const Place point : find_all(world, "sand")) distance += point.x / 40.0;
    const double kept = 0.85 * slipperiness;
    EXPECT_NEAR(distance, 8 * kept / (1 - kept), 2) << floor;
  }
}

TEST(Tossed, AThrownGrainRisesSlowsAndComesDown) {
  World world = make_world({.width = 5, .height = 100});
  world.place(2, 99, id("sand"), {0, -8});
  world.advance(8);
  EXPECT_EQ(only(world, "sand"), (Place{2, 99 - (8 * 9 / 2)}));
  ASSERT_TRUE(settle(world));
  EXPECT_EQ(only(world, "sand"), (Place{2, 99}));
}

TEST(Tossed, ABlockedAxisLosesItsSpeedAndTheOtherKeepsIt) {
  World world = make_world({.width = 6, .height = 100});
  world.place(2, 0, id("sand"), {9, 6});
  world.advance();
  const Place place = only(world, "sand");
  EXPECT_EQ(place.x, 5);
  EXPECT_EQ(world.cell(5, place.y).velocity.x, 0);
  EXPECT_GE(world.cell(5, place.y).velocity.y, 6);
}

TEST(Liquid, AClassicOneRunsAsFarAsItsSpreadOrAsItCanReach) {
  for (const auto& [name, spread] : {std::pair("water", 7), {"oil", 5}, {"acid", 2}}) {
    World world = make_world({.width = 100, .height = 1, .levelling = false});
    world.place(60, 0, sand::wall_id);
    world.place(61, 0, id(name));
    while (only(world, name).x == 61) world.advance();
    EXPECT_EQ(only(world, name).x, 61 + spread);
  }
  World world = make_world({.width = 4, .height = 1, .levelling = false});
  world.place(0, 0, id("water"));
  world.advance();
  EXPECT_EQ(only(world, "water").x, 3);
}

TEST(Liquid, SpreadsIntoAFlatPool) {
  World world = make_world({.width = 100, .height = 60});
  paint(world, "water", Rect{0, 10, 20, 50});
  ASSERT_TRUE(settle(world, 3000));
  EXPECT_EQ(count(world, "water", {0, 50, 100, 10}), 1000);
}

TEST(Liquid, LayersFormByDensity) {
  World world = make_world({.width = 30, .height = 40, .materials = with_tight_sand()});
  const std::vector<std::string> heaviest_first{"sand", "water", "oil"};
  for (int i = 0; i < 3; ++i) paint(world, heaviest_first[i], Rect{0, 10 + (10 * i), 30, 10});
  world.advance(1500);
  for (int i = 0; i < 3; ++i)
    EXPECT_GT(count(world, heaviest_first[i], {0, 30 - (10 * i), 30, 10}), 260)
        << heaviest_first[i];
}

TEST(Liquid, NoGrainHangsInTheMiddleOfAPool) {
  for (const char* grain : {"sand", "ash", "gunpowder"}) {
    for (const char* liquid : {"water", "oil"}) {
      World world = make_world({.width = 9, .height = 40});
      paint(world, liquid, whole(world));
      world.place(4, 20, id(grain));
      ASSERT_TRUE(settle(world));
      EXPECT_EQ(only(world, grain).y, 39) << grain << " in " << liquid;
    }
  }
}

TEST(Liquid, OilBesideWaterEndsUpLyingFlatOnIt) {
  for (const bool levelling : {false, true}) {
    World world = make_world({.width = 40, .height = 20, .levelling = levelling});
    paint(world, "water", Rect{0, 0, 20, 20});
    paint(world, "oil", Rect{20, 0, 20, 20});
    ASSERT_TRUE(settle(world));
    // A full, closed tank has no surface to level, and running may leave a step of one cell.
    const int rows = levelling ? 9 : 10;
    EXPECT_EQ(count(world, "oil", {0, 0, 40, rows}), 40 * rows);
  }
}

TEST(Gas, RisesAndDriftsThroughAirAndWater) {
  for (const char* medium : {"empty", "water"}) {
    World world = make_world({.width = 61,
                              .height = 50,
                              .materials = built_in_and("{ name = 'steam', reactions = [] }"),
                              .air = false});
    paint(world, medium, whole(world));
    paint(world, "steam", Rect{30, 30, 1, 20});
    world.advance(400);
    std::set<int> columns;
    for (const Place point : find_all(world, "steam", {0, 0, 61, 2})) columns.insert(point.x);
    EXPECT_EQ(count(world, "steam", {0, 0, 61, 2}), 20) << medium;
    EXPECT_GT(columns.size(), 10U) << medium;
  }
}

TEST(Edges, WhatLeavesAnOpenWorldOnAnySideIsGone) {
  for (const int width : {1, 63, 64, 65}) {
    // With levelling, a film of water would stay on the shelf.
    World world =
        make_world({.width = width, .height = 33, .edges = sand::Edges::open, .levelling = false});
    paint(world, "wall", Rect{0, 16, width, 1});
    paint(world, "water", Rect{0, 10, width, 6});
    paint(world, "steam", Rect{0, 2, width, 3});
    paint(world, "sand", Rect{0, 20, width, 5});
    world.place(0, 0, id("ash"), {0, -5});
    ASSERT_TRUE(settle(world, 1000)) << width;
    EXPECT_EQ(count(world, "empty"), width * 32);
    EXPECT_EQ(world.counts()[sand::empty_id], width * 32);
  }
}

}  // namespace
}  // namespace alluvium::test
