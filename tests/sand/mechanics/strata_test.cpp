#include <gtest/gtest.h>

#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

World layered(std::uint64_t seed, int depth, bool levelling = true) {
  World world =
      make_world({.width = 200, .height = 90 + (3 * depth), .seed = seed, .levelling = levelling});
  for (int top = 90; const char* const liquid : {"oil", "water", "mercury"}) {
    paint(world, liquid, Rect{0, top, 200, depth});
    top += depth;
  }
  return world;
}

TEST(Strata, ABodyThatPlungesThroughThemPutsNoneOfTheLowestOnTop) {
  for (const sand::Shape& shape :
       {sand::Shape(Rect{80, 10, 40, 30}), {sand::Circle{100, 30, 20}}}) {
    World world = layered(1, 50);
    paint_loose(world, "metal", shape);
    const auto before = world.counts();
    for (; world.ticks() < 45; world.advance())
      ASSERT_EQ(count(world, "mercury", {0, 0, 200, 130}), 0) << world.ticks();
    EXPECT_GT(world.bodies().at(0).y, 185);
    for (const char* const liquid : {"oil", "water", "mercury"})
      EXPECT_EQ(count(world, liquid), before[id(liquid)]);
  }
}

TEST(Strata, ABodyThatRisesOutOfOneBringsNoneOfTheTopDown) {
  for (const bool levelling : {true, false}) {
    World world = layered(1, 50, levelling);
    paint_loose(world, "stone", Rect{80, 195, 40, 30});
    for (; world.ticks() < 40; world.advance())
      ASSERT_EQ(count(world, "oil", {0, 165, 200, 75}), 0) << levelling << ", " << world.ticks();
    EXPECT_LT(world.bodies().at(0).y, 195) << levelling;
  }
}

TEST(Strata, ABodyComesToRestBetweenTwoAtTheDraughtOfArchimedes) {
  for (const auto& [solid, density] : {std::pair("stone", 2.6), std::pair("metal", 7.8)}) {
    World world = layered(1, 40);
    paint_loose(world, solid, Rect{80, 150, 40, 20});
    while (!world.at_rest() && world.ticks() < 3000) {
      world.advance();
      ASSERT_GT(world.bodies().at(0).y, 155) << solid << ", " << world.ticks();
    }
    EXPECT_TRUE(world.at_rest()) << solid;
    const double boundary = 210 - (count(world, "mercury", {0, 0, 10, 210}) / 10.0);
    EXPECT_NEAR(world.bodies()[0].y + 10 - boundary, 20 * (density - 1) / (13.5 - 1), 1.5) << solid;
  }
}

TEST(Strata, AJetFromTheLowestBringsNoneOfTheOthers) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    World world = make_world({.width = 300, .height = 240, .seed = seed});
    for (int top = 20; const char* const liquid : {"oil", "water", "mercury"}) {
      paint(world, liquid, Rect{0, top, 300, 40});
      top += 40;
    }
    paint(world, "wall", Rect{0, 140, 300, 4});
    paint(world, "empty", Rect{140, 140, 12, 4});
    world.advance(110);
    constexpr Rect below{0, 144, 300, 96};
    EXPECT_GT(count(world, "mercury", below), 3000) << seed;
    EXPECT_EQ(count(world, "oil", below) + count(world, "water", below), 0) << seed;
  }
}

TEST(Strata, TheBubblesOfADrainLeaveNoneOfTheTopAtTheBottom) {
  World world = layered(1, 60);
  paint(world, "drain", Rect{90, 267, 20, 3});
  for (; world.ticks() < 200; world.advance())
    ASSERT_EQ(count(world, "oil", {0, 200, 200, 70}), 0) << world.ticks();
  EXPECT_LT(count(world, "mercury"), 200 * 50);
}

}  // namespace
}  // namespace alluvium::test
