#include <gtest/gtest.h>

#include <alluvium/sand.hpp>
#include <limits>

#include "support/errors.hpp"

namespace alluvium::test {
namespace {

/// In atmospheres: the weight of a cell of water.
constexpr double water_cell = 0.001;

void lay(SandWorld& world, std::string_view material, Rect rect) {
  world.paint(rect, {.material = world.material(material)});
}

/// 128 by 96, with water from row 36 down.
SandWorld make_pond(SandDef def = {}) {
  def.width = 128;
  def.height = 96;
  SandWorld world(def, {.threads = 1});
  lay(world, "water", {0, 36, 128, 60});
  return world;
}

TEST(LibraryPressure, InAPoolAtRestIsTheWeightOfAllTheLiquidsAbove) {
  SandWorld world = make_pond();
  lay(world, "brine", {0, 76, 128, 20});
  world.step(100);
  ASSERT_TRUE(world.at_rest());
  EXPECT_EQ(world.pressure(50, 35), 0);
  EXPECT_NEAR(world.pressure(50, 36), 0.5 * water_cell, 1e-6);
  EXPECT_NEAR(world.pressure(50, 66), 30.5 * water_cell, 1e-6);
  EXPECT_NEAR(world.pressure(50, 95), (40 + (1.2 * 19.5)) * water_cell, 1e-6);
  EXPECT_EQ(world.pressure(-1, 95), 0);
  EXPECT_EQ(world.pressure(50, std::numeric_limits<int>::max()), 0);
}

TEST(LibraryPressure, UnderARoofOrABubbleIsThatOfTheOpenWaterAtTheSameDepth) {
  SandWorld world = make_pond();
  lay(world, "wall", {0, 50, 100, 3});
  lay(world, "empty", {20, 53, 3, 2});
  for (const int x : {0, 21, 60, 120})
    EXPECT_NEAR(world.pressure(x, 80), 44.5 * water_cell, 1e-6) << x;
}

TEST(LibraryPressure, IsBelowTheAirsInAnUpturnedGlassAndStartsFromNothingInAFullTank) {
  SandWorld world = make_pond();
  lay(world, "wall", {40, 10, 20, 40});
  lay(world, "water", {42, 12, 16, 38});
  EXPECT_NEAR(world.pressure(50, 12), -23.5 * water_cell, 1e-6);
  lay(world, "wall", {40, 50, 20, 2});
  EXPECT_NEAR(world.pressure(50, 42), 30.5 * water_cell, 1e-6);
}

TEST(LibraryPressure, OfTheAirInADivingBellIsThatOfTheWaterAtItsMouth) {
  SandWorld world = make_pond();
  lay(world, "wall", {40, 50, 48, 32});
  lay(world, "empty", {44, 54, 40, 28});
  world.step(20);
  // Also in the cells that a ripple has only just left.
  for (int tick = 0; tick < 80; ++tick, world.step()) {
    for (int x = 44; x < 84; ++x) {
      for (int y = 60; y < 82 && world.cell(x, y).material == 0; ++y)
        ASSERT_GT(world.pressure(x, y), 0) << x << ',' << y << " at tick " << world.ticks();
    }
  }
  world.step(1500);
  EXPECT_NEAR(world.pressure(64, 60), 44 * water_cell, 8 * water_cell);
  EXPECT_NEAR(world.pressure(64, 90), world.pressure(10, 90), 8 * water_cell);
}

TEST(LibraryPressure, HardlyChangesWhenAPoolIsWoken) {
  SandWorld world = make_pond();
  world.stir(Circle{20, 60, 6}, {1, 0});
  world.step(10);
  ASSERT_FALSE(world.at_rest());
  for (int y = 44; y < 92; ++y)
    EXPECT_NEAR(world.pressure(100, y), (y - 35.5) * water_cell, 3 * water_cell) << y;
}

TEST(LibraryStir, SetsLiquidAndAirMovingItsWayForAWhileWithNothingLost) {
  SandWorld world = make_pond();
  const auto counts = world.counts();
  for (int tick = 0; tick < 20; ++tick) {
    world.stir(Circle{64, 66, 8}, {-3, 0});
    world.stir(Rect{56, 8, 16, 12}, {3, 0});
    world.step();
  }
  EXPECT_LT(world.flow(64, 66).x, -1);
  EXPECT_GT(world.flow(64, 14).x, 1);
  EXPECT_GT(world.flow(80, 14).x, 0.3) << "the wind goes on beyond the fan";
  world.step(3000);
  EXPECT_NEAR(world.flow(64, 66).x, 0, 0.1);
  EXPECT_NEAR(world.flow(64, 14).x, 0, 1);
  EXPECT_EQ(world.counts(), counts);
}

TEST(LibraryStir, MovesNothingWithoutLevellingAndAir) {
  SandWorld world = make_pond({.levelling = false, .air = false});
  const std::uint64_t hash = world.hash();
  world.stir(world.bounds(), {5, -5});
  EXPECT_EQ(world.hash(), hash);
  EXPECT_EQ(world.pressure(64, 90), 0);
}

TEST(LibraryStir, RefusesBadArgumentsAndHoldsAHugeSpeedToTheLimit) {
  SandWorld world = make_pond();
  const std::uint64_t hash = world.hash();
  for (const double bad :
       {std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::infinity()}) {
    for (const Area& area : {Area(world.bounds()), Area(Rect{-50, -50, 5, 5})}) {
      EXPECT_TRUE(fails_with([&] { world.stir(area, {1, bad}); }, ErrorCode::bad_value,
                             {"velocity", "finite"}));
    }
    EXPECT_TRUE(fails_with([&] { world.stir(Circle{5, 5, bad}, {1, 0}); }, ErrorCode::bad_value,
                           {"radius"}));
  }
  EXPECT_EQ(world.hash(), hash);
  world.stir(world.bounds(), {1e300, 0});
  EXPECT_GT(world.flow(64, 66).x, 7.5);
  EXPECT_LE(world.flow(64, 66).x, 15);
}

TEST(LibraryFlow, OfFallingLiquidIsItsOwnVelocityAndOfAWallNothing) {
  SandWorld world = make_pond();
  world.paint(Rect{10, 5, 1, 1}, {.material = world.material("water"), .velocity = {0, 6}});
  lay(world, "wall", {12, 5, 1, 1});
  world.stir(Rect{8, 0, 8, 8}, {4, 0});
  EXPECT_EQ(world.flow(10, 5).y, 6);
  EXPECT_EQ(world.flow(12, 5).x, 0);
  EXPECT_EQ(world.flow(-3, 5).x, 0);
}

TEST(LibraryFlow, ARectangleReadsAsItsCellsDoAndMustFitItsBuffer) {
  SandWorld world = make_pond();
  lay(world, "wall", {60, 30, 2, 66});
  world.stir(Circle{54, 36, 10}, {2, -1});
  world.step(3);
  constexpr Rect rect{48, 30, 20, 20};
  constexpr std::size_t stride = 41;
  std::vector<float> pressures(20 * stride, 7);
  std::vector<float> flows = pressures;
  world.read_pressure(rect, pressures, stride);
  world.read_flow(rect, flows, stride);
  for (std::size_t row = 0; row < 20; ++row) {
    for (std::size_t column = 0; column < 20; ++column) {
      const int x = rect.x + static_cast<int>(column);
      const int y = rect.y + static_cast<int>(row);
      ASSERT_NEAR(pressures[(row * stride) + column], world.pressure(x, y), 2 * water_cell);
      ASSERT_FLOAT_EQ(flows[(row * stride) + (2 * column)], world.flow(x, y).x);
      ASSERT_FLOAT_EQ(flows[(row * stride) + (2 * column) + 1], world.flow(x, y).y);
    }
  }
  EXPECT_EQ(flows[stride - 1], 7);
  EXPECT_TRUE(fails_with([&] { world.read_flow(rect, std::span(flows).first(400)); },
                         ErrorCode::bad_value, {"cannot hold"}));
  EXPECT_TRUE(fails_with([&] { world.read_pressure({120, 0, 20, 1}, pressures); },
                         ErrorCode::bad_value, {"not all inside"}));
}

}  // namespace
}  // namespace alluvium::test
