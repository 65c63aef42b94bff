#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "support/pools.hpp"

namespace alluvium::test {
namespace {

/// Of three whole swings of the difference in depth between two places, each by at least a cell.
double swinging_period(World& world, Rect first, Rect second) {
  std::vector<std::int64_t> turns;
  for (int side = 1; turns.size() < 7 && world.ticks() < 2000; world.advance()) {
    if (side * (depth_in(world, first) - depth_in(world, second)) > -1) continue;
    turns.push_back(world.ticks());
    side = -side;
  }
  return turns.size() == 7 ? static_cast<double>(turns[6] - turns[0]) / 3 : 0;
}

TEST(Waves, ATankSloshesWithThePeriodOfTheory) {
  for (const auto& [width, depth] : {std::pair(300, 50), {160, 60}, {401, 77}}) {
    const int height = depth + 40;
    World world = make_world({.width = width, .height = height});
    const double k = std::numbers::pi / width;
    for (int x = 0; x < width; ++x) {
      const auto column = static_cast<int>(std::lround(depth + (8 * std::cos(k * (x + 0.5)))));
      paint(world, "water", Rect{x, height - column, 1, column});
    }
    const double theory = 2 * std::numbers::pi / std::sqrt(sand_gravity * k * std::tanh(k * depth));
    EXPECT_NEAR(swinging_period(world, {0, 0, width / 4, height},
                                {width - (width / 4), 0, width / 4, height}),
                theory, 0.05 * theory)
        << width;
  }
}

TEST(Waves, AUTubeSwingsWithThePeriodOfItsLength) {
  for (const int bore : {9, 16, 30}) {
    constexpr int gap = 60;
    constexpr int depth = 120;
    World world = make_world({.width = (2 * bore) + gap, .height = 200});
    paint(world, "water", Rect{0, 200 - depth + 25, world.width(), depth - 25});
    paint(world, "water", Rect{0, 200 - depth - 25, bore, 50});
    paint(world, "wall", Rect{bore, 0, gap, 200 - bore});
    // A square bend is as long as 0.56 of its bore.
    const double length = (2 * (depth - bore)) + gap + (2 * 0.56 * bore);
    const double theory = 2 * std::numbers::pi * std::sqrt(length / (2 * sand_gravity));
    EXPECT_NEAR(swinging_period(world, {0, 0, bore, 200}, {bore + gap, 0, bore, 200}), theory,
                0.1 * theory)
        << bore;
  }
}

TEST(Waves, ADamSurgesUpTheFarWallAndEndsLevelAndAsleep) {
  World world = make_world({.width = 612, .height = 384});
  paint(world, "water", Rect{0, 0, 306, 384});
  paint(world, "empty", Rect{0, 0, 100, 1});
  double highest = 0;
  for (; world.ticks() < 120; world.advance(4))
    highest = std::max(highest, depth_in(world, {592, 0, 20, 384}));
  EXPECT_GT(highest, 260);
  ASSERT_TRUE(settle(world, 2880));
  EXPECT_EQ(unevenness(world, whole(world)), 1);
  EXPECT_EQ(count(world, "water"), (306 * 384) - 100);
}

TEST(Waves, ABallOfWaterDigsACraterAndSendsWavesToTheWalls) {
  World world = make_world({.width = 300, .height = 200});
  paint(world, "water", Rect{0, 130, 300, 70});
  paint(world, "water", sand::Circle{150, 40, 20});
  double crater = 70;
  double wave = 70;
  for (; world.ticks() < 120; world.advance()) {
    crater = std::min(crater, depth_in(world, {140, 0, 20, 200}));
    wave = std::max(wave, depth_in(world, {0, 0, 10, 200}));
  }
  EXPECT_LT(crater, 55);
  EXPECT_GT(wave, 82);
  EXPECT_TRUE(settle(world, 3000));
}

/// What a hole in a wide tank's floor or side passes, as a share of Torricelli's flow.
double discharge(int width, int head, bool in_floor, int offset) {
  World world = make_world({.width = 900, .height = 170, .edges = sand::Edges::open});
  const int bottom = 130 + offset;
  const Rect tank{1, 0, 800 + offset, bottom};
  paint(world, "wall", Rect{0, 0, tank.width + 3, bottom + 2});
  paint(world, "empty", tank);
  const int hole_top = bottom - 10 - width;
  const double middle = in_floor ? bottom : hole_top + (width / 2.0);
  const int top = static_cast<int>(middle) - head;
  paint(world, "water", Rect{1, top, tank.width, bottom - top});
  paint(world, "empty",
        in_floor ? Rect{400 + offset, bottom, width, 2} : Rect{tank.width + 1, hole_top, 2, width});
  constexpr int ticks = 40;
  world.advance(30);
  // The surface dips toward the hole.
  const Rect near{in_floor ? 360 : 720, 0, 80, bottom};
  const double before = depth_in(world, tank);
  const double first_depth = depth_in(world, near);
  world.advance(ticks);
  const double after = depth_in(world, tank);
  const double mean_head = ((first_depth + depth_in(world, near)) / 2) - (bottom - middle);
  return (before - after) * tank.width / ticks / (width * std::sqrt(2 * sand_gravity * mean_head));
}

TEST(Holes, PassBetweenHalfAndAllOfTorricellisFlow) {
  for (const int width : {1, 2, 4, 7, 11, 16}) {
    for (const int head : {20, 100}) {
      for (const bool in_floor : {true, false}) {
        SCOPED_TRACE(testing::Message() << "width " << width << ", head " << head
                                        << (in_floor ? ", floor" : ", side"));
        double mean = 0;
        // It depends on where the hole lies among the nodes.
        for (int offset = 0; offset < 4; ++offset) {
          const double share = discharge(width, head, in_floor, offset);
          EXPECT_NEAR(share, 0.85, 0.55) << offset;
          mean += share / 4;
        }
        EXPECT_NEAR(mean, 0.75, 0.25);
      }
    }
  }
}

TEST(Liquids, OilRisesThroughWaterInBlobsAndLiesOnIt) {
  World world = make_world({.width = 200, .height = 160});
  paint(world, "water", Rect{0, 40, 200, 120});
  paint(world, "oil", Rect{70, 120, 60, 40});
  world.advance(50);
  int inner = 0;
  for (const auto [x, y] : find_all(world, "oil"))
    inner += count(world, "oil", intersection({x - 1, y - 1, 3, 3}, whole(world))) == 9 ? 1 : 0;
  EXPECT_GT(inner, 1200);
  EXPECT_LT(top_of(world, "oil", whole(world)), 100);
  ASSERT_TRUE(settle(world, 5000));
  EXPECT_EQ(count(world, "oil", {0, 0, 200, 57}), 2400);
}

TEST(Liquids, TwoThatFillAClosedSpaceChangePlacesAndSleep) {
  for (const int wall : {0, 4, 5, 6, 7}) {
    World world = make_world({.width = 60 + (2 * wall), .height = 60 + (2 * wall)});
    paint(world, "wall", whole(world));
    paint(world, "mercury", Rect{wall, wall, 60, 30});
    paint(world, "oil", Rect{wall, wall + 30, 60, 30});
    EXPECT_TRUE(settle(world, 5000)) << wall;
    EXPECT_EQ(count(world, "mercury", {wall, wall, 60, 27}), 0) << wall;
  }
}

TEST(Liquids, SandPouredIntoALakeRaisesItAndNoWaterClimbsTheStream) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    World world =
        make_world({.width = 200, .height = 200, .seed = seed, .materials = with_tight_sand()});
    paint(world, "water", Rect{0, 140, 200, 60});
    world.add_emitter({.material = id("sand"), .rect = {94, 10, 13, 13}, .until = 500});
    for (; world.ticks() < 600; world.advance(2)) {
      // The level at which the water would stand, around the sand that has landed.
      int level = 200;
      for (int water = 12000; water > 0 && level > 0;)
        water -= 200 - count(world, "sand", {0, --level, 200, 1});
      ASSERT_LT(count(world, "water", {0, 0, 200, std::max(level - 12, 0)}), 20)  // Spray.
          << "seed " << seed << ", tick " << world.ticks();
    }
    EXPECT_EQ(count(world, "water"), 12000);
    EXPECT_LT(top_of(world, "water", whole(world)), 120);
  }
}

TEST(Liquids, AThinStreamOfSandNeitherDrillsADeepLakeNorWhipsUpItsWaves) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    World world = make_world({.width = 400, .height = 400, .seed = seed});
    paint(world, "water", Rect{0, 120, 400, 280});
    paint(world, "water", Rect{280, 90, 120, 30});  // A swell.
    world.add_emitter({.material = id("sand"), .rect = {100, 10, 8, 2}, .rate = 0.5});
    for (world.advance(150); world.ticks() < 400; world.advance(10)) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", tick " << world.ticks());
      ASSERT_LT(count(world, "empty", {0, 160, 400, 240}), 150);
      ASSERT_LT(count(world, "water", {0, 0, 400, 75}), 100);
    }
  }
}

TEST(Liquids, AThickStreamOfSandLeavesAPoolCalmWhenItReachesTheFloor) {
  World world = make_world({.width = 300, .height = 400});
  paint(world, "water", Rect{0, 200, 300, 200});
  world.add_emitter({.material = id("sand"), .rect = {140, 10, 16, 2}});
  for (world.advance(300); world.ticks() < 800; world.advance(20)) {
    int highest = 400;
    int lowest = 0;
    for (const int x : {0, 30, 60, 90, 210, 240, 270, 296}) {
      highest = std::min(highest, top_of(world, "water", {x, 0, 4, 400}));
      lowest = std::max(lowest, top_of(world, "water", {x, 0, 4, 400}));
    }
    ASSERT_LT(lowest - highest, 20) << world.ticks();
  }
  EXPECT_GT(count(world, "sand", {0, 380, 300, 20}), 1000);
}

TEST(Liquids, AWideMassOfGrainsUnderWaterSinksWithNoAir) {
  World world = make_world({.width = 240, .height = 240});
  paint(world, "water", Rect{0, 30, 240, 210});
  paint(world, "gravel", Rect{40, 80, 160, 60});
  for (; world.ticks() < 60; world.advance(5))
    ASSERT_EQ(count(world, "empty", {0, 45, 240, 195}), 0) << world.ticks();
  EXPECT_GT(count(world, "gravel", {0, 140, 240, 100}), 1000);
}

TEST(Liquids, GrainsThatPlungeIntoATopLayerLeaveThoseBelowItThere) {
  struct Layer {
    const char* liquid;
    int depth;
  };
  for (const std::vector<Layer>& layers : {std::vector<Layer>{{"water", 60}, {"honey", 100}},
                                           {{"oil", 60}, {"water", 100}},
                                           {{"oil", 100}, {"water", 60}},
                                           {{"oil", 60}, {"water", 30}, {"mercury", 90}},
                                           {{"oil", 60}, {"water", 90}, {"mercury", 30}}}) {
    World world = make_world({.width = 300, .height = 260});
    for (int top = 80; const auto& [liquid, depth] : layers) {
      paint(world, liquid, Rect{0, top, 300, 260 - top});
      top += depth;
    }
    paint(world, "gravel", Rect{130, 10, 40, 40});
    for (; world.ticks() <= 50; world.advance(5)) {
      for (const Layer& layer : std::span(layers).subspan(1)) {
        SCOPED_TRACE(testing::Message() << layer.liquid << " under " << layers[0].liquid
                                        << ", tick " << world.ticks());
        ASSERT_EQ(count(world, layer.liquid, {0, 0, 110, 110}), 0);
        ASSERT_EQ(count(world, layer.liquid, {190, 0, 110, 110}), 0);
        // A little climbs among the grains, by changing places with them.
        ASSERT_LT(count(world, layer.liquid, {0, 0, 300, 95}), 60);
      }
    }
    EXPECT_GT(count(world, "gravel", {0, 95, 300, 165}), 800);
  }
}

TEST(Liquids, ACurrentScoursABedAndCarriesItDownstream) {
  World world = make_world({.width = 400, .height = 120});
  paint(world, "wall", Rect{0, 110, 400, 10});
  paint(world, "sand", Rect{100, 110, 40, 10});
  paint(world, "water", Rect{0, 10, 80, 100});
  world.advance(40);
  EXPECT_GT(count(world, "sand", {140, 0, 260, 120}), 40);
  EXPECT_EQ(count(world, "sand"), 400);
}

TEST(Liquids, WaterInAPorousBedSleeps) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    World world = make_world({.width = 200, .height = 100, .seed = seed});
    paint(world, "water", Rect{0, 0, 200, 30});
    paint(world, "wall", Rect{0, 50, 200, 50}, 0.3);
    EXPECT_TRUE(settle(world, 6000)) << seed;
    EXPECT_EQ(count(world, "water"), 6000);
  }
}

}  // namespace
}  // namespace alluvium::test
