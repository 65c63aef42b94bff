// The captions of the gallery's machines and waterworks. gallery_test.cpp has the rest.

#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "support/gallery.hpp"

namespace alluvium::test {
namespace {

TEST(GalleryCaption, SteamEngineTurnsItsWheelAndWorksItsExhaustWhileTheHeatIsOn) {
  constexpr Place axle{240, 70};
  constexpr Rect shutter{316, 190, 3, 7};
  World world = open_scene("steam-engine");
  world.advance(100);
  EXPECT_GT(std::abs(turns_in(world, 200, axle)), 2);
  for (int stroke = 0; stroke < 3; ++stroke) {
    EXPECT_TRUE(comes_to_pass(world, 150, [&] { return count(world, "shutter", shutter) > 15; }));
    EXPECT_TRUE(comes_to_pass(world, 150, [&] { return count(world, "shutter", shutter) == 0; }));
  }
  EXPECT_GT(count(world, "steam", {396, 0, 84, 190}), 10) << "from the chimney";

  ASSERT_TRUE(world.click(124, 250));
  world.advance(600);
  EXPECT_LT(std::abs(turns_in(world, 200, axle)), 1);

  ASSERT_TRUE(world.click(124, 250));
  world.advance(300);
  EXPECT_GT(std::abs(turns_in(world, 200, axle)), 2);
}

TEST(GalleryCaption, MillGrindsGrainAndItsWheelStopsWhenTheSluiceIsShut) {
  constexpr Place wheel{180, 172};
  constexpr Place millstone{258, 172};
  World world = open_scene("mill");
  world.advance(200);
  EXPECT_LT(turns_in(world, 200, wheel), -0.5);
  EXPECT_GT(turns_in(world, 200, millstone), 1);
  EXPECT_GT(count(world, "flour", {233, 215, 170, 50}), 200);
  EXPECT_LT(count(world, "grain", {233, 215, 170, 50}), 20);

  ASSERT_TRUE(world.click(95, 45));
  world.advance(700);
  EXPECT_NEAR(turns_in(world, 200, wheel), 0, 0.25);
  EXPECT_EQ(count(world, "water", {100, 60, 30, 30}), 0) << "past the sluice";
}

TEST(GalleryCaption, DistilleryDripsSpiritWhileItsWashBoils) {
  constexpr Rect jar{302, 208, 56, 44};
  World world = open_scene("distillery");
  const int wash = count(world, "wash");
  EXPECT_TRUE(comes_to_pass(world, 1500, [&] { return count(world, "spirit", jar) > 150; }));
  EXPECT_LT(count(world, "wash"), wash - 300);
  EXPECT_GT(count(world, "vapour"), 100);
  EXPECT_EQ(count(world, "wash", jar), 0);

  ASSERT_TRUE(world.click(34, 248));
  world.advance(600);
  const int spirit = count(world, "spirit", jar);
  world.advance(300);
  EXPECT_LT(count(world, "spirit", jar) - spirit, 40);
}

/// The water in the middle of the submarine's tank, which lies under its light.
int ballast(const World& world, std::string_view light) {
  const Place at = middle_of(world, light);
  return count(world, "water", {at.x - 13, at.y + 20, 20, 16});
}

TEST(GalleryCaption, SubmarineFloodsItsTankToDiveAndPumpsItDryToSurface) {
  World world = open_scene("submarine");
  EXPECT_EQ(ballast(world, "dive"), 0);
  ASSERT_TRUE(comes_to_pass(world, 700, [&] { return middle_of(world, "hull").y > 180; }));
  EXPECT_GT(ballast(world, "dive"), 250);
  ASSERT_TRUE(comes_to_pass(world, 1000, [&] { return middle_of(world, "hull").y < 95; }));
  EXPECT_LT(ballast(world, "surface"), 50);
}

TEST(GalleryCaption, SubmarineAnswersAClickOnItsLight) {
  World world = open_scene("submarine");
  world.advance(100);
  const Place light = middle_of(world, "dive");
  ASSERT_TRUE(world.click(light.x, light.y));
  EXPECT_FALSE(comes_to_pass(world, 500, [&] { return middle_of(world, "hull").y > 120; }));
  EXPECT_LT(ballast(world, "surface"), 50);
}

/// The number that the counter's lamps show.
int counted(const World& world) {
  int number = 0;
  for (int bit = 0; bit < 4; ++bit) number += world.cell(360 - 98 * bit, 69).charged ? 1 << bit : 0;
  return number;
}

TEST(GalleryCaption, CounterCountsDripsInBinaryAndItsSwitchClearsIt) {
  constexpr int between_drips = 91;
  World world = open_scene("counter");
  world.advance(80);
  for (int drips = 0; drips <= 18; ++drips) {
    EXPECT_EQ(counted(world), drips % 16);
    world.advance(between_drips);
  }
  ASSERT_TRUE(world.click(212, 70));
  world.advance(between_drips);
  EXPECT_EQ(counted(world), 0);
  ASSERT_TRUE(world.click(212, 70));
  world.advance(between_drips);
  EXPECT_EQ(counted(world), 1);
}

TEST(GalleryCaption, FoundrySmeltsRustAndCastsTheMetal) {
  constexpr Rect mould{156, 138, 80, 30};
  World world = open_scene("foundry");
  EXPECT_EQ(count(world, "metal") + count(world, "molten metal"), 0);
  EXPECT_TRUE(comes_to_pass(world, 2000, [&] { return count(world, "metal", mould) > 50; }));
  EXPECT_GT(count(world, "molten metal", mould), 100);
  EXPECT_GT(count(world, "cinder"), 200);
}

TEST(GalleryCaption, HourglassRunsEachOfItsGlassesSteadilyUntilOneIsBroken) {
  World world = open_scene("hourglass");
  const auto fallen = [&] {
    return std::array{count(world, "sand", {190, 140, 100, 110}),
                      count(world, "water", {45, 178, 80, 75}),
                      count(world, "honey", {355, 178, 80, 75})};
  };
  world.advance(400);
  const std::array half = fallen();
  world.advance(400);
  for (int glass = 0; glass < 3; ++glass) {
    EXPECT_GT(half.at(glass), 100) << glass;
    EXPECT_NEAR(fallen().at(glass), 2 * half.at(glass), 0.75 * half.at(glass)) << glass;
  }

  const int water = count(world, "water", {45, 85, 80, 76});
  paint(world, "empty", Rect{50, 140, 16, 14});
  world.advance(200);
  EXPECT_LT(count(world, "water", {45, 85, 80, 76}), water / 2);
}

TEST(GalleryCaption, SiphonLiftsItsTankOverTheRimAndItsHolesShowTheDepth) {
  constexpr Rect tank{24, 70, 165, 100};
  World world = open_scene("siphon");
  const int water = count(world, "water", tank);
  world.advance(400);
  EXPECT_LT(count(world, "water", tank), water - 800);
  EXPECT_GT(count(world, "water", {243, 186, 58, 53}), 1500);

  const auto runs = [&](int hole) {
    return comes_to_pass(world, 50, [&] { return count(world, "water", {304, hole, 2, 1}) > 0; });
  };
  EXPECT_EQ((std::array{runs(206), runs(219), runs(232)}), (std::array{true, true, true}));

  // Without the siphon, the holes stop from the top down.
  paint(world, "wall", Rect{220, 44, 8, 9});
  ASSERT_TRUE(
      comes_to_pass(world, 1500, [&] { return count(world, "water", {243, 186, 58, 24}) < 20; }));
  EXPECT_EQ((std::array{runs(206), runs(232)}), (std::array{false, true}));
}

TEST(GalleryCaption, WaterTowerFeedsItsFountainThroughThePipe) {
  constexpr Rect over_the_nozzle{285, 100, 40, 72};
  World world = open_scene("water-tower");
  const auto plays = [&] { return count(world, "water", over_the_nozzle) > 20; };
  world.advance(300);
  EXPECT_TRUE(comes_to_pass(world, 100, plays));
  paint(world, "wall", Rect{120, 246, 8, 14});
  world.advance(200);
  EXPECT_FALSE(comes_to_pass(world, 100, plays));
}

TEST(GalleryCaption, WaterWorksTurnsItsWheelAndLiftsItsOil) {
  constexpr Rect top_of_tank{314, 150, 126, 60};
  World world = open_scene("water-works");
  EXPECT_EQ(count(world, "oil", top_of_tank), 0);
  EXPECT_LT(turns_in(world, 600, {188, 194}), -1);
  EXPECT_TRUE(comes_to_pass(world, 800, [&] { return count(world, "oil", top_of_tank) > 1500; }));
}

}  // namespace
}  // namespace alluvium::test
