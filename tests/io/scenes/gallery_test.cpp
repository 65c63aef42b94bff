// Each sand scene of the gallery does what its caption says. The margins are wide enough for any
// seed. gallery_machines_test.cpp has the machines and waterworks.

#include "support/gallery.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text.hpp"

namespace alluvium::test {
namespace {

TEST(GalleryCaption, EveryOneHasATestThatStartsWithTheNameOfItsScene) {
  const testing::TestSuite& suite = *testing::UnitTest::GetInstance()->current_test_suite();
  for (const std::string& name : io::built_in_scene_names()) {
    const io::Scene scene = io::built_in_scene(name);
    const auto* of_sand = std::get_if<sand::Scene>(&scene);
    if (of_sand == nullptr || of_sand->about.find("Timed over") != std::string::npos) continue;
    bool tested = false;
    for (int test = 0; test < suite.total_test_count(); ++test)
      tested |= lower_case(suite.GetTestInfo(test)->name()).starts_with(replace_all(name, "-", ""));
    EXPECT_TRUE(tested) << name;
  }
}

TEST(GalleryCaption, ValleyStillTurnsItsWheelAndKeepsItsLakeAfterTwoMinutes) {
  World world = open_scene("valley");
  const int leaves = count(world, "leaf");
  world.advance(7200);
  EXPECT_LT(turns_in(world, 300, {116, 164}), -1);
  EXPECT_GT(count(world, "water", {60, 210, 120, 40}), 3500);
  EXPECT_LT(count(world, "water", {60, 170, 280, 20}), 500) << "the valley is flooded";
  EXPECT_GT(count(world, "leaf"), leaves + 200);
  EXPECT_GT(count(world, "fish"), 5);
}

TEST(GalleryCaption, ValleyHasASwitchForEachOfItsLamps) {
  World world = open_scene("valley");
  const auto lit = [&] {
    world.advance(5);
    return std::pair(world.cell(442, 81).charged, world.cell(376, 174).charged);
  };
  EXPECT_EQ(lit(), std::pair(true, false));
  ASSERT_TRUE(world.click(398, 190));
  EXPECT_EQ(lit(), std::pair(true, true));
  ASSERT_TRUE(world.click(415, 174));
  EXPECT_EQ(lit(), std::pair(false, true));
}

TEST(GalleryCaption, HarbourSheltersItsBoatsFromWhatTossesTheShip) {
  World world = open_scene("harbour");
  std::vector<double> ship;
  std::vector<double> boats;
  for (int glance = 0; glance < 120; ++glance) {
    world.advance(5);
    for (const sand::BodyView& body : world.bodies()) {
      if (body.x < 100 || body.cells < 200) continue;  // The wave maker, or a splinter.
      (body.x < 310 ? ship : boats).push_back(body.y);
      EXPECT_LT(std::abs(body.angle), 80) << "it has capsized";
    }
  }
  ASSERT_EQ(std::pair(ship.size(), boats.size()), std::pair(std::size_t{120}, std::size_t{240}));
  const auto heave = [](const auto& heights) {
    return std::ranges::max(heights) - std::ranges::min(heights);
  };
  EXPECT_GT(heave(ship), 25);
  EXPECT_LT(heave(boats), 0.6 * heave(ship));
}

constexpr Rect flooded_village{252, 150, 170, 82};

TEST(GalleryCaption, FloodBreaksTheDamTwiceAndFloatsTheHousesAway) {
  World world = open_scene("flood");
  const Place houses = middle_of(world, "plaster");
  const int charges = count(world, "dynamite");
  world.advance(300);
  EXPECT_EQ(count(world, "water", flooded_village), 0) << "there is time to cut the fuses";
  EXPECT_TRUE(
      comes_to_pass(world, 2000, [&] { return middle_of(world, "plaster").y < houses.y - 15; }));
  EXPECT_GT(count(world, "water", flooded_village), 3000);
  EXPECT_LT(count(world, "dynamite"), charges);
  EXPECT_TRUE(comes_to_pass(world, 1500, [&] { return count(world, "dynamite") == 0; }));
}

TEST(GalleryCaption, FloodSparesTheVillageIfTheFusesAreCut) {
  World world = open_scene("flood");
  const int charges = count(world, "dynamite");
  paint(world, "empty", Rect{182, 62, 4, 8});
  paint(world, "empty", Rect{50, 203, 8, 5});
  world.advance(700);
  EXPECT_EQ(count(world, "spark"), 0);
  EXPECT_EQ(count(world, "dynamite"), charges);
  EXPECT_EQ(count(world, "water", flooded_village), 0);
}

TEST(GalleryCaption, SiegeFiresThreeCannonsInTurnAndThenAMine) {
  constexpr auto charges = std::to_array<Rect>(
      {{110, 170, 50, 35}, {50, 120, 50, 35}, {0, 65, 50, 35}, {344, 227, 20, 18}});
  World world = open_scene("siege");
  const int castle = middle_of(world, "masonry").y;
  for (std::size_t next = 0; next < charges.size(); ++next) {
    ASSERT_TRUE(comes_to_pass(world, 1200, [&] {
      return count(world, "gunpowder", charges[next]) < 20;
    })) << next;
    world.advance(150);
    for (std::size_t later = next + 1; later < charges.size(); ++later)
      EXPECT_GT(count(world, "gunpowder", charges[later]), 300) << next << " and " << later;
    if (next == 2) {
      EXPECT_GT(middle_of(world, "masonry").y, castle + 6) << "the shots have told";
    }
  }
  EXPECT_GT(middle_of(world, "masonry").y, castle + 15);
}

TEST(GalleryCaption, PowderKegBringsTheCastleDownUnlessItsFuseIsCut) {
  constexpr Rect castle{268, 0, 212, 234};
  constexpr Rect towers{268, 36, 175, 60};
  World world = open_scene("powder-keg");
  const int stone = count(world, "stone", towers);
  const int powder = count(world, "gunpowder", castle);
  world.advance(300);
  const sand::Snapshot burning = world.snapshot();
  EXPECT_TRUE(
      comes_to_pass(world, 2400, [&] { return count(world, "stone", towers) < 0.75 * stone; }));
  EXPECT_LT(count(world, "gunpowder", castle), powder / 2);

  world.restore(burning);
  paint(world, "empty", Rect{250, 168, 50, 8});
  EXPECT_TRUE(comes_to_pass(world, 2000, [&] { return count(world, "spark") == 0; }));
  EXPECT_EQ(count(world, "gunpowder", castle), powder);
}

TEST(GalleryCaption, ForestGrowsIsBurntByLightningAndGrowsAgain) {
  World world = open_scene("forest");
  const auto leaves = [&] { return count(world, "leaf"); };
  EXPECT_EQ(leaves(), 0);
  ASSERT_TRUE(comes_to_pass(world, 2400, [&] { return count(world, "lightning") > 0; }));
  const int grown = leaves();
  EXPECT_GT(grown, 1500);
  EXPECT_EQ(count(world, "fire"), 0);
  ASSERT_TRUE(comes_to_pass(world, 1500, [&] { return leaves() < grown / 2; }));
  EXPECT_GT(count(world, "ash"), 10);
  world.advance(3600 - world.ticks());
  const int spared = leaves();
  EXPECT_TRUE(comes_to_pass(world, 2000, [&] { return leaves() > spared + 700; }));
}

TEST(GalleryCaption, GardenComesUpInTheRainAndItsBeesMakeHoney) {
  World world = open_scene("garden");
  EXPECT_EQ(count(world, "mud") + count(world, "flower") + count(world, "honey"), 0);
  EXPECT_TRUE(comes_to_pass(world, 3000, [&] { return count(world, "honey") > 10; }));
  EXPECT_GT(count(world, "mud"), 5);
  EXPECT_GT(count(world, "flower"), 50);
}

TEST(GalleryCaption, VolcanoSendsLavaToTheVillageAndTheSea) {
  constexpr Rect village{400, 140, 80, 70};
  constexpr Rect shore{60, 190, 70, 60};
  World world = open_scene("volcano");
  const int houses = count(world, "wood", village);
  EXPECT_TRUE(comes_to_pass(world, 2000, [&] {
    return count(world, "lava", {380, 150, 100, 70}) > 30 && count(world, "lava", shore) > 30;
  }));
  EXPECT_GT(count(world, "steam", {0, 100, 160, 150}), 30);
  EXPECT_TRUE(comes_to_pass(world, 900, [&] { return count(world, "wood", village) < houses; }));
}

TEST(GalleryCaption, GlacierMeltsUnderLavaAndSteamsOverItsSpring) {
  constexpr Rect flank{60, 80, 110, 100};
  World world = open_scene("glacier");
  const int ice = count(world, "ice", flank);
  world.advance(800);
  EXPECT_LT(count(world, "ice", flank), ice - 300);
  EXPECT_GT(count(world, "lava", flank), 20);
  EXPECT_GT(count(world, "steam", {175, 150, 50, 70}), 10);
}

TEST(GalleryCaption, OilFireBurnsOnTheSeaAndRunsAlongTheRopeToTheShip) {
  World world = open_scene("oil-fire");
  const int sails = count(world, "sail");
  EXPECT_TRUE(
      comes_to_pass(world, 400, [&] { return count(world, "fire", {110, 180, 100, 15}) > 10; }));
  EXPECT_TRUE(
      comes_to_pass(world, 800, [&] { return count(world, "wood", {90, 40, 150, 36}) < 50; }));
  EXPECT_TRUE(comes_to_pass(world, 1200, [&] { return count(world, "sail") < sails - 500; }));
}

TEST(GalleryCaption, AcidBathEatsTheBustAndThenTheFloors) {
  constexpr Rect bust{200, 30, 80, 106};
  constexpr Rect under_the_stone{0, 210, 480, 60};
  World world = open_scene("acid-bath");
  const int stone = count(world, "stone", bust);
  world.advance(600);
  EXPECT_LT(count(world, "stone", bust), stone - 200);
  EXPECT_EQ(count(world, "acid", under_the_stone), 0);
  EXPECT_TRUE(
      comes_to_pass(world, 2400, [&] { return count(world, "acid", under_the_stone) > 100; }));
}

TEST(GalleryCaption, SugarDuneRisesFromTheTableUnderTheSieve) {
  World world = open_scene("sugar-dune");
  EXPECT_EQ(count(world, "sand", {0, 130, 480, 122}), 0);
  world.advance(1600);
  EXPECT_GT(count(world, "sand", {0, 130, 480, 122}), 6000);
  EXPECT_GT(count(world, "sand", {215, 205, 40, 47}), 1500) << "a dune as high as the cup";
}

}  // namespace
}  // namespace alluvium::test
