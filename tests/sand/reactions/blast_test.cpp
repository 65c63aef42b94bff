#include <gtest/gtest.h>

#include <cmath>

#include "support/pools.hpp"

namespace alluvium::test {
namespace {

TEST(Blast, OneGrainOfGunpowderClearsARadiusOfAboutFive) {
  for (const char* spark : {"fire", "ember", "lava"}) {
    World world = make_world({.width = 31, .height = 31});
    paint(world, "stone", whole(world));
    world.place(15, 15, id("gunpowder"));
    world.place(15, 14, id(spark));
    world.advance();
    for (int i = 0; i < 31 * 31; ++i) {
      const double distance = std::hypot((i % 31) - 15, (i / 31) - 15);
      if (std::abs(distance - 5) < 1.5) continue;
      ASSERT_EQ(world.cell(i % 31, i / 31).material == id("stone"), distance > 5) << spark;
    }
    EXPECT_GT(count(world, "fire"), 5);
  }
}

TEST(Blast, LightsTheWoodAroundIt) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    World world = make_world({.width = 80, .height = 80, .seed = seed});
    paint(world, "wood", Rect{0, 30, 80, 40});
    paint(world, "gunpowder", Rect{38, 30, 5, 8});
    world.place(40, 29, id("fire"));
    world.advance(500);
    EXPECT_LT(count(world, "wood"), 2850) << seed;  // The crater leaves about 2980.
    EXPECT_GT(count(world, "burning wood"), 30) << seed;
  }
}

TEST(Blast, ALargerChargeReachesFurtherBeyondItself) {
  std::vector<int> reaches;
  for (const int side : {2, 40}) {
    World world = make_world({.width = 240, .height = 240});
    paint(world, "stone", whole(world));
    paint(world, "dynamite", Rect{100, 100, side, side});
    world.place(99, 100 + (side / 2), id("spark"));
    world.advance(60);
    int top = 0;
    while (count(world, "stone", {0, top, 240, 1}) == 240) ++top;
    reaches.push_back(100 - top);
  }
  EXPECT_GT(reaches[0], 4);
  EXPECT_GT(reaches[1], reaches[0] + 8);
}

TEST(Blast, AChargeThatIsLitAllOverMakesOneCraterOfFourCellsForEachOfItsOwn) {
  World world = make_world({.width = 400, .height = 400});
  paint(world, "stone", whole(world));
  const Rect keg{150, 150, 100, 100};
  paint(world, "gunpowder", keg);
  paint(world, "fire", keg, 0.05);
  const int charge = count(world, "gunpowder");
  world.advance();
  EXPECT_LT(count(world, "gunpowder"), charge / 100);
  EXPECT_NEAR(((400.0 * 400) - count(world, "stone")) / (4 * charge), 1, 0.1);
}

TEST(Blast, ABarrelChannelsIt) {
  const auto thrown_high = [](bool has_barrel) {
    World world = make_world({.width = 120, .height = 200});
    paint(world, "metal", has_barrel ? Rect{20, 140, 20, 60} : Rect{20, 196, 20, 4});
    paint(world, "empty", Rect{24, 140, 12, 56});
    paint(world, "gunpowder", Rect{24, 176, 12, 20});
    paint(world, "sand", Rect{24, 168, 12, 8});
    paint(world, "fire", Rect{29, 195, 2, 1});
    int most = 0;
    for (; world.ticks() < 80; world.advance())
      most = std::max(most, count(world, "sand", {0, 0, 120, 80}));
    return most;
  };
  EXPECT_GT(thrown_high(true), 48);
  EXPECT_LT(thrown_high(false), thrown_high(true));
}

TEST(Blast, InALakeItRaisesAPlumeAndAWaveAndLosesNoWaterButToSteam) {
  World world = make_world({.width = 400, .height = 200});
  paint(world, "water", Rect{0, 120, 400, 80});
  paint(world, "wood", Rect{186, 172, 28, 28});
  paint(world, "gunpowder", Rect{190, 176, 20, 20});
  paint(world, "fire", Rect{199, 185, 2, 2});
  const int water = count(world, "water");
  int plume = 120;
  double wave = 0;
  for (; world.ticks() < 120; world.advance()) {
    plume = std::min(plume, top_of(world, "water", whole(world)));
    wave = std::max(wave, depth_in(world, {0, 0, 20, 200}));
  }
  EXPECT_LT(plume, 80);
  EXPECT_GT(wave, 84);
  EXPECT_EQ(count(world, "water") + count(world, "steam"), water);
}

TEST(Gunpowder, ObsidianAndWallStandAndShelterWhatIsBehind) {
  for (const char* shield : {"obsidian", "wall"}) {
    World world = make_world({.width = 20, .height = 20});
    paint(world, "stone", whole(world));
    paint(world, shield, Rect{12, 0, 1, 20});
    world.place(10, 10, id("gunpowder"));
    world.place(10, 9, id("fire"));
    world.advance();
    EXPECT_EQ(count(world, "gunpowder"), 0);
    EXPECT_EQ(count(world, shield), 20);
    EXPECT_EQ(count(world, "stone", {13, 0, 7, 20}), 140);
  }
}

TEST(Gunpowder, AKegGoesUpWholeAndThrowsSandOutward) {
  World world = make_world({.width = 160, .height = 100});
  paint(world, "sand", Rect{0, 80, 160, 20});
  paint(world, "gunpowder", Rect{70, 80, 20, 14});
  paint(world, "fire", Rect{79, 79, 2, 1});
  const int sand = count(world, "sand");
  world.advance(12);
  EXPECT_GT(count(world, "sand", {0, 0, 68, 76}), 5);
  EXPECT_GT(count(world, "sand", {92, 0, 68, 76}), 5);
  EXPECT_EQ(count(world, "sand"), sand);
  for (const char* name : {"fire", "smoke", "ash"}) EXPECT_GT(count(world, name), 0) << name;
  world.advance(100);
  EXPECT_EQ(count(world, "gunpowder"), 0);
}

TEST(Gunpowder, AThinTrailBurnsToItsEnd) {
  World world = make_world({.width = 200, .height = 20});
  paint(world, "gunpowder", Rect{1, 19, 199, 1});
  world.place(0, 19, id("fire"));
  world.advance(150);
  EXPECT_EQ(count(world, "gunpowder"), 0);
}

}  // namespace
}  // namespace alluvium::test
