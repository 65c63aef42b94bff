#include <gtest/gtest.h>

#include "core/text.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

using sand::Facing;

World world_with(const std::string& rows, int width = 100, int height = 60) {
  return make_world({.width = width, .height = height, .materials = built_in_and(rows)});
}

TEST(Likeness, WhatIsLikeWaterIsWaterToTheRulesOfOthers) {
  World world =
      world_with("{ name = 'potion', like = 'water' }, { name = 'brew', like = 'potion' }");
  paint(world, "lava", Rect{0, 50, 100, 10});
  paint(world, "brew", Rect{0, 30, 100, 20});
  world.advance(30);
  EXPECT_GT(count(world, "obsidian"), 80);
}

TEST(Likeness, AMaterialDoesNotTakeItselfForItsModel) {
  World world = world_with(
      "{ name = 'slime', like = 'water', reactions = [{ touching = 'water', other_becomes = "
      "'slime' }] }");
  paint(world, "slime", Rect{0, 50, 100, 10});
  EXPECT_TRUE(settle(world, 100));
}

TEST(Tags, AreInheritedAndAReactionCanBeAddedToThoseThatAreThere) {
  World world = world_with(
      "{ name = 'teak', like = 'wood' },"
      "{ name = 'salt', more_reactions = [{ touching = 'flammable', other_becomes = 'stone' }] }");
  paint(world, "teak", Rect{0, 59, 50, 1});
  paint(world, "ice", Rect{50, 59, 50, 1});
  paint(world, "salt", Rect{0, 58, 100, 1});
  world.advance(100);
  EXPECT_EQ(count(world, "stone"), 50);
  EXPECT_GT(count(world, "brine"), 10);
}

TEST(Density, AHeavyGasPoolsAndALightPowderRisesThroughWater) {
  World world = world_with(
      "{ name = 'co2', kind = 'gas', top_speed = 1, density = 5000, colour = [1, 2, 3] },"
      "{ name = 'float', like = 'ash', density = 200 }",
      160, 120);
  paint(world, "wall", Rect{78, 0, 4, 120});
  paint(world, "co2", Rect{20, 40, 30, 30});
  paint(world, "water", Rect{82, 40, 78, 80});
  paint(world, "float", Rect{105, 100, 24, 14});
  world.advance(1500);
  EXPECT_GT(count(world, "co2", {0, 90, 78, 30}), 800);
  EXPECT_EQ(count(world, "float", {82, 0, 78, 60}), 24 * 14);
  EXPECT_GT(count(world, "float", {82, 0, 78, 46}), 24 * 7) << "the raft spreads";
}

TEST(Density, AnyNumberOfLiquidsLieInOrder) {
  std::string rows;
  for (int i = 0; i < 30; ++i)
    rows += fmt::format("{{ name = 'l{}', like = 'water', density = {} }},", i, 3000 + i);
  World world = world_with(rows, 3, 64);
  for (int i = 0; i < 30; ++i) paint(world, fmt::format("l{}", 29 - i), Rect{0, 4 + (2 * i), 3, 2});
  ASSERT_TRUE(settle(world));
  for (int i = 0; i < 30; ++i)
    EXPECT_EQ(count(world, fmt::format("l{}", i), {0, 3 + (2 * i), 3, std::min(4, 61 - (2 * i))}),
              6)
        << i;
}

TEST(Viscosity, TheThickerSpreadsTheSlowerAndAllEndLevel) {
  int last = 1000;
  for (const int viscosity : {1, 4, 40}) {
    World world =
        world_with(fmt::format("{{ name = 'honey', viscosity = {} }}", viscosity), 200, 40);
    paint(world, "honey", Rect{90, 10, 20, 30});
    world.advance(120);
    const int width = count(world, "honey", {0, 39, 200, 1});
    EXPECT_LT(width, last) << viscosity;
    last = width;
    ASSERT_TRUE(settle(world, 200000));
    EXPECT_EQ(count(world, "honey", {0, 30, 200, 10}), 600);
  }
}

TEST(Conditions, APressureThatRisesFarAwayIsFeltByACellThatSleeps) {
  World world = world_with(
      "{ name = 'gauge', like = 'stone', reactions = [{ pressure_above = 0.1, becomes = 'glass' }] "
      "},"
      "{ name = 'yeast', like = 'stone', reactions = [{ gas = 500, becomes = 'stone' }] }",
      300, 30);
  paint(world, "wall", Rect{0, 19, 300, 1});
  paint(world, "gauge", Rect{299, 29, 1, 1});
  ASSERT_TRUE(settle(world, 20));
  paint(world, "yeast", Rect{0, 29, 1, 1});
  ASSERT_TRUE(settle(world));
  EXPECT_EQ(count(world, "glass"), 1);
}

TEST(Creatures, AWalkerGoesToAndFroBetweenWallsAndSlipsThroughNone) {
  World world = world_with(
      "{ name = 'beetle', kind = 'powder', colour = [9, 9, 9], top_speed = 4, faces = 'right', "
      "clings_to = 'solids', reactions = ["
      "{ touching = 'empty', toward = ['ahead', 'up_ahead'], swaps = true }, { unless = { ahead = "
      "'empty' }, turns = true }] }");
  paint(world, "wall", sand::Line{40, 59, 70, 29, 1});
  paint(world, "wall", sand::Line{70, 29, 99, 58, 1});
  paint(world, "beetle", Rect{45, 59, 5, 1});
  int furthest = 0;
  for (int tick = 0; tick < 2000; ++tick, world.advance()) {
    for (const Place place : find_all(world, "beetle")) {
      ASSERT_GT(place.y, 29 + std::abs(place.x - 70));
      furthest = std::max(furthest, place.x);
    }
  }
  EXPECT_GT(furthest, 90);
  EXPECT_EQ(count(world, "beetle"), 5);
}

TEST(Conveyor, CarriesSandTheWayThatItFacesAndThenSleeps) {
  for (const Facing facing : {Facing::left, Facing::right}) {
    World world = make_world({.width = 160, .height = 60});
    paint(world, "conveyor", {40, 30, 80, 2}, facing);
    paint(world, "sand", Rect{75, 24, 10, 6});
    ASSERT_TRUE(settle(world, 2000));
    EXPECT_EQ(count(world, "sand", {facing == Facing::left ? 0 : 110, 32, 50, 28}), 60);
  }
}

TEST(Conveyor, ClimbsASlope) {
  World ramp = make_world({.width = 200, .height = 100});
  paint(ramp, "conveyor", sand::Line{10, 90, 150, 66, 3});
  paint(ramp, "sand", Rect{40, 70, 5, 5});
  ramp.advance(900);
  EXPECT_GT(count(ramp, "sand", {145, 0, 55, 100}), 20);
}

TEST(Lava, ItsSpatterDoesNotHangInTheAir) {
  World world = make_world({.width = 120, .height = 120});
  paint(world, "ice", Rect{10, 75, 100, 45});
  paint(world, "lava", sand::Circle{60, 50, 18});
  world.advance(1500);
  int hanging = 0;
  for (const char* name : {"stone", "obsidian"}) {
    for (const Place place : find_all(world, name)) {
      const Rect around{place.x - 1, place.y - 1, 3, 3};
      hanging += int{place.x > 0 && place.y > 0 && place.x < 119 && place.y < 119 &&
                     count(world, "empty", around) + count(world, "steam", around) == 8};
    }
  }
  EXPECT_LE(hanging, 3);
}

TEST(CheckValve, LetsWaterFindItsLevelOneWayOnlyAndSleepsWhenBlocked) {
  for (const Facing facing : {Facing::left, Facing::right}) {
    World world = make_world({.width = 82, .height = 60});
    paint(world, "wall", Rect{40, 0, 2, 60});
    paint(world, "check valve", {40, 56, 2, 4}, facing);
    paint(world, "water", Rect{0, 20, 40, 40});
    ASSERT_TRUE(settle(world, 5000));
    EXPECT_EQ(count(world, "water"), 1600);
    EXPECT_NEAR(count(world, "water", {42, 0, 40, 60}), facing == Facing::right ? 800 : 0,
                facing == Facing::right ? 80 : 0);
  }
}

}  // namespace
}  // namespace alluvium::test
