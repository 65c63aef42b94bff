#include <gtest/gtest.h>

#include <cmath>

#include "support/pools.hpp"

namespace alluvium::test {
namespace {

/// A cup, mouth down, with that much water over its top.
World diving_bell(int depth, int thickness, bool air = true) {
  World world = make_world({.width = 160, .height = depth + 110, .air = air});
  paint(world, "water", Rect{0, 20, 160, depth + 90});
  paint(world, "metal",
        Rect{53 - thickness, depth + 20 - thickness, 54 + (2 * thickness), 60 + thickness});
  paint(world, "empty", Rect{53, depth + 20, 54, 60});
  return world;
}

TEST(Pockets, ADivingBellKeepsTheAirThatBoylesLawLeavesIt) {
  for (const auto& [depth, thickness] : {std::pair(30, 3), {31, 1}, {300, 2}, {700, 1}}) {
    World world = diving_bell(depth, thickness);
    ASSERT_TRUE(settle(world, 4000)) << depth;
    const double left = depth_in(world, {53, depth + 20, 54, 60}, "empty");
    const double head = depth + 20 + left - top_of(world, "water", whole(world));
    const double boyle = 60 * 1000 / (1000 + head);
    EXPECT_NEAR(left, boyle, 0.05 * boyle) << depth;
    EXPECT_NEAR(world.pressure(80, depth + 21), head / 1000, 0.015) << depth;
  }
}

TEST(Pockets, WithNoAirADivingBellFloods) {
  World world = diving_bell(30, 3, false);
  ASSERT_TRUE(settle(world, 4000));
  EXPECT_LT(count(world, "empty", {53, 50, 54, 60}), 54);
}

TEST(Pockets, AnUpturnedBottleEmptiesInGulpsAndSlowerThanAVentedOne) {
  std::vector<std::int64_t> times;
  for (const bool is_vented : {true, false}) {
    World world = make_world({.width = 120, .height = 200, .edges = sand::Edges::open});
    paint(world, "wall", Rect{28, 18, 64, 104});
    paint(world, "wall", Rect{50, 120, 20, 20});
    paint(world, "empty", Rect{30, 20, 60, 100});
    paint(world, "water", Rect{30, 40, 60, 80});
    paint(world, "water", Rect{52, 120, 16, 20});
    if (is_vented) paint(world, "empty", Rect{50, 18, 8, 2});
    while (count(world, "water", {30, 20, 60, 100}) > 600 && world.ticks() < 4000) world.advance(2);
    times.push_back(world.ticks());
  }
  EXPECT_GT(times[1], 3 * times[0]);
  EXPECT_LT(times[1], 4000);
}

TEST(Pockets, ASealedHourglassStillRuns) {
  World world = make_world({.width = 60, .height = 120});
  paint(world, "wall", whole(world));
  paint(world, "empty", Rect{1, 60, 58, 59});
  paint(world, "sand", Rect{26, 1, 8, 58});
  paint(world, "sand", Rect{29, 59, 2, 1});
  ASSERT_TRUE(settle(world));
  EXPECT_GT(count(world, "sand", {0, 60, 60, 60}), 440);
}

TEST(Pockets, ABoilerBurstsAtItsWeakestPlaceUnlessItIsVented) {
  for (const bool is_vented : {false, true}) {
    World world = make_world({.width = 160, .height = 120, .collapse = false});
    paint(world, "wall", Rect{40, 100, 80, 20});
    paint(world, "lava", Rect{44, 100, 72, 16});
    paint(world, "metal", Rect{50, 40, 60, 60});
    paint(world, "glass", Rect{108, 44, 2, 16});
    paint(world, "empty", Rect{52, 42, 56, 54});
    paint(world, "water", Rect{52, 66, 56, 30});
    if (is_vented) paint(world, "empty", Rect{70, 40, 6, 2});
    const int metal = count(world, "metal");
    world.advance(1200);
    EXPECT_EQ(count(world, "glass", {108, 44, 2, 16}) == 32, is_vented);
    EXPECT_EQ(count(world, "metal"), metal);
  }
}

TEST(Pockets, EachNewCellOfGasAddsItsExpansionAndTakesItAwayAgain) {
  const auto materials = sand::Materials::built_in()->with_pack(
      "material = [{name='puff', like='steam', expansion=100, life=[50,50], leaves='empty',"
      "reactions=[]},"
      "{name='fizz', like='sand', life=[20,20], leaves='puff'}]",
      "pack");
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    World world = make_world({.width = 40, .height = 40, .seed = seed, .materials = materials});
    paint(world, "wall", whole(world));
    paint(world, "empty", Rect{10, 10, 20, 20});
    paint(world, "fizz", Rect{20, 29, 1, 1});
    world.advance(40);
    EXPECT_NEAR(world.pressure(12, 12), 100.0 / 400, 0.01) << seed;
    ASSERT_TRUE(settle(world, 1000));
    EXPECT_NEAR(world.pressure(12, 12), 0, 0.01) << seed;
  }
}

TEST(Wind, GoesOnAfterAStirAndThenDiesAwayAltogether) {
  World world = make_world({.width = 300, .height = 200});
  for (int tick = 0; tick < 30; ++tick, world.advance())
    world.stir({100 + tick, 90, 20, 20}, {8, 0});
  world.advance(10);
  EXPECT_GT(world.flow(160, 100).x, 1);
  ASSERT_TRUE(settle(world, 600));
  World still = make_world(world.def());
  still.advance(world.ticks());
  EXPECT_EQ(world.hash(), still.hash());
}

TEST(Wind, DoesNotPassAOneCellWall) {
  for (const int wall : {100, 101, 103}) {
    World world = make_world({.width = 200, .height = 100});
    paint(world, "wall", Rect{wall, 0, 1, 100});
    for (int tick = 0; tick < 40; ++tick, world.advance()) world.stir({70, 40, 20, 20}, {12, 0});
    EXPECT_GT(std::abs(world.flow(94, 30).y), 0.5);
    for (int y = 0; y < 100; ++y)
      ASSERT_LT(std::hypot(world.flow(106, y).x, world.flow(106, y).y), 0.25) << wall << ", " << y;
  }
}

TEST(Wind, BlowsSnowAwayButNotSand) {
  const auto blown = [](const char* name) {
    World world = make_world({.width = 300, .height = 80});
    paint(world, name, Rect{100, 70, 30, 10});
    settle(world);
    for (int tick = 0; tick < 200; ++tick, world.advance()) world.stir({40, 56, 50, 24}, {7, 0});
    return 300 - count(world, name, {80, 0, 90, 80});
  };
  EXPECT_GT(blown("snow"), 50);
  EXPECT_LT(blown("sand"), 10);
}

TEST(Wind, APlumeSwaysAndWidensAsItRises) {
  World world = make_world({.width = 300, .height = 300, .edges = sand::Edges::open});
  world.add_emitter({id("steam"), {144, 280, 12, 3}, 0.6});
  world.advance(300);
  double leftmost = 300;
  double rightmost = 0;
  for (; world.ticks() < 900; world.advance(10)) {
    const auto cells = find_all(world, "steam", {0, 230, 300, 10});
    double middle = 0;
    for (const Place cell : cells) middle += cell.x / static_cast<double>(cells.size());
    if (cells.size() < 30) continue;
    leftmost = std::min(leftmost, middle);
    rightmost = std::max(rightmost, middle);
  }
  EXPECT_GT(rightmost - leftmost, 12);
  EXPECT_GT(count(world, "steam", {0, 0, 125, 200}) + count(world, "steam", {175, 0, 125, 200}),
            300);
}

TEST(Wind, AChimneyDrawsAirInAtItsHearth) {
  World world = make_world({.width = 160, .height = 120, .edges = sand::Edges::open});
  paint(world, "wall", Rect{0, 116, 160, 4});
  paint(world, "wall", Rect{60, 30, 30, 86});
  paint(world, "empty", Rect{70, 30, 10, 70});
  paint(world, "empty", Rect{60, 98, 26, 18});
  world.add_emitter({id("fire"), {70, 112, 12, 2}, 0.15});
  world.advance(200);
  double inward = 0;
  double upward = 0;
  for (int tick = 0; tick < 100; ++tick, world.advance()) {
    for (int y = 98; y < 116; ++y) inward += world.flow(61, y).x / (18 * 100);
    upward -= world.flow(74, 50).y / 100;
  }
  EXPECT_GT(inward, 0.15);
  EXPECT_GT(upward, 0.4);
}

TEST(Gases, FillARoomFromWallToWallAndLieInLayersByDensity) {
  const auto materials = sand::Materials::built_in()->with_pack(
      "[[material]]\nname='heavy'\nkind='gas'\ntop_speed=1\ndensity=5\ncolour=[1,2,3]", "pack");
  World world = make_world({.width = 160, .height = 120, .materials = materials});
  paint(world, "heavy", Rect{20, 10, 30, 30});
  paint(world, "methane", Rect{20, 80, 30, 30});
  world.advance(2000);
  EXPECT_GT(count(world, "heavy", {0, 80, 160, 40}), 800);
  EXPECT_GT(count(world, "methane", {0, 0, 160, 50}), 700);
  for (const char* name : {"heavy", "methane"}) {
    int sum = 0;  // Over a while, since they slosh.
    for (int look = 0; look < 5; ++look, world.advance(150))
      sum += count(world, name, {80, 0, 80, 120});
    EXPECT_NEAR(sum / 5.0, 450, 150) << name;
  }
}

}  // namespace
}  // namespace alluvium::test
