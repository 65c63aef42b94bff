#include <gtest/gtest.h>

#include <cmath>

#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

TEST(Heat, EachCellBecomesTheMeanOfFiveLessALittle) {
  for (const int heat : {255, 0}) {
    World world = make_world({.width = 130, .height = 40});
    world.set_heat(64, 16, heat);
    world.advance();
    const double expected = 20 + ((heat - 20) / 5.0 * 63 / 64);
    for (const Place p : {Place{64, 16}, {63, 16}, {65, 16}, {64, 15}, {64, 17}})
      EXPECT_NEAR(world.heat(p.x, p.y), expected, 0.04);
    EXPECT_EQ(world.heat(63, 15), 20);
  }
}

TEST(Heat, SourcesHoldTheirCellsWithoutOverflow) {
  for (const auto& [name, heat] : {std::pair("lava", 254), {"fire", 230}, {"ember", 180}}) {
    World world = make_world({.width = 9, .height = 9});
    paint(world, name, whole(world));
    world.advance(3);
    EXPECT_NEAR(world.heat(4, 4), 20 + ((heat - 20) * 63.0 / 64), 0.1) << name;
  }
}

// Steady beside a plane source: r + 1/r + 3 = 5 / (1 - e) gives the ratio r from cell to cell.
TEST(Heat, FallsOffFromLavaAsTheEquationSays) {
  World world = make_world({.width = 60, .height = 100});
  paint(world, "obsidian", whole(world));
  paint(world, "lava", Rect{0, 0, 10, 100});
  world.advance(600);
  const double half_sum = ((5 * 64.0 / 63) - 3) / 2;
  const double ratio = half_sum - std::sqrt((half_sum * half_sum) - 1);
  for (int cells = 1; cells <= 10; ++cells) {
    // Rounding toward ambient takes up to 1/32 a tick, against a loss of 1/64: up to 2 degrees.
    EXPECT_NEAR(world.heat(9 + cells, 50), 20 + (234 * std::pow(ratio, cells)) - 1, 1) << cells;
  }
  EXPECT_GT(world.heat(19, 50), 30);
  EXPECT_LT(world.heat(35, 50), 20.5);
}

TEST(Heat, HotAndColdBothReachAmbientExactlyAndSleep) {
  for (const int heat : {255, 0}) {
    World world = make_world({.width = 67, .height = 35});
    for (int i = 0; i < 67 * 35; ++i) world.set_heat(i % 67, i / 67, heat);
    ASSERT_TRUE(settle(world, 1000));
    for (int i = 0; i < 67 * 35; ++i) ASSERT_EQ(world.heat(i % 67, i / 67), 20);
  }
}

}  // namespace
}  // namespace alluvium::test
