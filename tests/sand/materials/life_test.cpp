#include <gtest/gtest.h>

#include <algorithm>

#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

World meadow(std::uint64_t seed = 1) {
  World world = make_world({.width = 140, .height = 130, .seed = seed});
  paint(world, "soil", Rect{0, 110, 140, 20});
  return world;
}

int width_of(const std::vector<Place>& places) {
  return places.empty() ? 0
                        : std::ranges::max(places, {}, &Place::x).x -
                              std::ranges::min(places, {}, &Place::x).x + 1;
}

TEST(Life, AnAcornGrowsIntoATreeThatBranches) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    World world = meadow(seed);
    world.place(70, 109, id("acorn"));
    world.advance(2400);
    EXPECT_GT(width_of(find_all(world, "wood", {0, 0, 140, 100})), 9) << seed;
    EXPECT_GT(count(world, "leaf"), 60) << seed;
    EXPECT_EQ(world.body_count(), 0);
  }
}

TEST(Life, GrassCoversSoilAndNotStoneAndAVineHangsDown) {
  World world = meadow();
  paint(world, "stone", Rect{100, 110, 40, 20});
  paint(world, "stone", Rect{110, 20, 20, 2});
  paint(world, "vine", Rect{110, 22, 20, 1});
  world.place(50, 109, id("grass"));
  world.advance(4000);
  EXPECT_GT(count(world, "grass", {0, 109, 100, 1}), 90);
  EXPECT_EQ(count(world, "grass", {102, 0, 38, 130}), 0);
  EXPECT_GT(count(world, "vine", {110, 30, 20, 80}), 100);
}

TEST(Life, FishSwimAllOverAPoolAndDieOnLand) {
  World world = make_world({.width = 160, .height = 60});
  paint(world, "wall", Rect{100, 0, 2, 60});
  paint(world, "water", Rect{0, 20, 100, 40});
  paint(world, "fish", Rect{48, 40, 4, 5});
  paint(world, "fish", Rect{128, 55, 4, 5});
  world.advance(5000);
  EXPECT_EQ(count(world, "fish"), 20);
  EXPECT_GT(width_of(find_all(world, "fish")), 60);
  EXPECT_GT(count(world, "fish", {0, 21, 100, 36}), 10);
  EXPECT_EQ(count(world, "water"), 4000 - 20);
}

TEST(Life, AntsClimbAWallToReachHoney) {
  World world = meadow();
  paint(world, "stone", Rect{60, 95, 3, 35});
  paint(world, "honey", Rect{100, 108, 20, 2});
  paint(world, "ant", Rect{20, 109, 20, 1});
  world.advance(8000);
  EXPECT_LT(count(world, "honey"), 20);
  EXPECT_GT(count(world, "ant", {63, 0, 77, 130}), 0);
}

TEST(Life, BeesMakeHoneyFromFlowersAndFrogsHopAndEatAnts) {
  World hive = make_world({.width = 60, .height = 40});
  paint(hive, "flower", Rect{0, 20, 60, 1}, 0.3);
  paint(hive, "bee", Rect{20, 10, 10, 1});
  hive.advance(2000);
  EXPECT_GT(count(hive, "honey"), 3);

  World pen = make_world({.width = 60, .height = 40});
  paint(pen, "ant", Rect{30, 39, 20, 1});
  paint(pen, "frog", Rect{2, 39, 4, 1});
  pen.advance(3000);
  EXPECT_LT(count(pen, "ant"), 15);
  EXPECT_EQ(count(pen, "frog"), 4);
}

}  // namespace
}  // namespace alluvium::test
