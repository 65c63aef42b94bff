#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/pools.hpp"
#include "support/seeds.hpp"

namespace alluvium::test {
namespace {

/// Two arms, 40 wide, joined at the floor by a pipe of that bore. The left is 200 deep.
World u_tube(int bore, std::string_view liquid = "water", bool levelling = true) {
  World world = make_world({.width = 120, .height = 260, .levelling = levelling});
  paint(world, "wall", Rect{40, 0, 40, 260 - bore});
  paint(world, liquid, Rect{0, 60, 40, 200});
  return world;
}
constexpr Rect left_arm{0, 0, 40, 260};
constexpr Rect right_arm{80, 0, 40, 260};

// Over a sharp weir, the flow is 2/3 c sqrt(2g) h^1.5, with a discharge c of 5/8 and g of 3/4.
TEST(Levelling, AFedTankStandsOverItsRimAsTheWeirFormulaSays) {
  for (const int tap : {8, 24}) {
    World world = make_world({.width = 300, .height = 120, .edges = sand::Edges::open});
    paint(world, "wall", Rect{0, 0, 3, 100});
    paint(world, "wall", Rect{0, 80, 200, 20});
    paint(world, "wall", Rect{197, 70, 3, 10});
    paint(world, "water", Rect{3, 70, 194, 10});
    for (int tick = 0; tick < 1200; ++tick, world.advance())
      paint(world, "water", Rect{20 + (tick % 4 * 30), 10, tap, 1});
    const double head = depth_in(world, {150, 0, 30, 70});
    const double expected = std::pow(tap / (2.0 / 3 * 0.625 * std::sqrt(1.5)), 2.0 / 3);
    EXPECT_NEAR(head, expected, 1 + (0.25 * expected)) << tap;
  }
}

TEST(Levelling, APlungingWeirDoesNotCrossADiagonalWall) {
  World world = make_world({.width = 200, .height = 200});
  paint(world, "wall", Rect{0, 90, 90, 3});
  paint(world, "wall", sand::Line{0, 199, 199, 0});
  paint(world, "water", Rect{0, 10, 90, 80});
  world.advance(100);
  ASSERT_GT(count(world, "water", {0, 93, 200, 107}), 500);
  for (const Place cell : find_all(world, "water")) ASSERT_LT(cell.x + cell.y, 199);
}

TEST(Levelling, WaterClimbsTheFarArmOfAUTubeUnlessItIsClassic) {
  for (const int bore : {4, 16, 40}) {
    World world = u_tube(bore);
    world.advance(1000);
    EXPECT_NEAR(depth_in(world, left_arm), depth_in(world, right_arm), 1) << bore;
    EXPECT_LE(std::max(unevenness(world, left_arm), unevenness(world, right_arm)), 1) << bore;
    EXPECT_EQ(count(world, "water"), 40 * 200);
    EXPECT_TRUE(settle(world, 100)) << bore;
  }
  World classic = u_tube(16, "water", false);
  classic.advance(1000);
  EXPECT_LE(depth_in(classic, right_arm), 17);

  sand::WorldDef def = classic.def();
  def.levelling = true;
  classic.reshape(def);
  classic.advance(1000);
  EXPECT_NEAR(depth_in(classic, left_arm), depth_in(classic, right_arm), 1);
}

TEST(Levelling, ANarrowPipeCarriesLessThanAWideOne) {
  std::vector<int> carried;
  for (const int bore : {1, 2, 4}) {
    World world = u_tube(bore);
    paint(world, "water", Rect{40, 260 - bore, 40, bore});
    paint(world, "water", Rect{80, 240, 40, 20});
    world.advance(60);
    carried.push_back(count(world, "water", right_arm) - 800);
  }
  EXPECT_GT(carried[0], 100);
  EXPECT_NEAR(carried[1], 2 * carried[0], 0.3 * carried[0]);
  EXPECT_NEAR(carried[2], 4 * carried[0], 0.6 * carried[0]);
}

TEST(Levelling, LavaAndAcidCreepToTheirLevelWhereWaterOvershoots) {
  for (const std::string_view liquid : {"water", "lava", "acid"}) {
    World world = u_tube(16, liquid);
    const auto gap = [&] {
      return depth_in(world, left_arm, liquid) - depth_in(world, right_arm, liquid);
    };
    double least = 200;
    for (; world.ticks() < 100; world.advance(4)) least = std::min(least, gap());
    EXPECT_EQ(least > 30, liquid != "water") << liquid << ": " << least;
    EXPECT_EQ(least < -10, liquid == "water") << liquid << ": " << least;
    world.advance(1900);
    EXPECT_NEAR(gap(), 0, 2) << liquid;
  }
}

TEST(Levelling, OilLiesOnWaterAndWeighsOnItByItsDensity) {
  World world = u_tube(16);
  ASSERT_TRUE(settle(world, 3000));
  paint(world, "oil", Rect{0, top_of(world, "water", left_arm) - 41, 40, 40});
  ASSERT_TRUE(settle(world, 3000));
  EXPECT_EQ(count(world, "oil", left_arm), 40 * 40);
  EXPECT_LE(unevenness(world, left_arm), 2);
  EXPECT_NEAR(depth_in(world, right_arm) - depth_in(world, left_arm), 40 * 0.85, 1.5);
}

/// A tank on a shelf, and a full pipe over its rim that ends at row 170.
World siphon(int bore, int lower_pool) {
  World world = make_world({.width = 260, .height = 260});
  paint(world, "wall", Rect{0, 50, 84, 84});
  paint(world, "empty", Rect{0, 50, 80, 80});
  paint(world, "water", Rect{0, 60, 80, 70});
  paint(world, "wall", Rect{80, 134, 4, 126});
  paint(world, "water", Rect{84, 260 - lower_pool, 176, lower_pool});
  for (const int rim : {1, 0}) {
    const char* const name = rim == 1 ? "wall" : "water";
    paint(world, name, Rect{60 - rim, 20 - rim, bore + (2 * rim), 100 + rim});
    paint(world, name, Rect{60 - rim, 20 - rim, 60 + (2 * rim), bore + (2 * rim)});
    paint(world, name, Rect{120 - bore - rim, 20 - rim, bore + (2 * rim), 150 + rim});
  }
  return world;
}

TEST(Levelling, APrimedSiphonStaysFullAndDrainsATankIntoAirOrWater) {
  for (const int bore : {1, 3, 8}) {
    for (const int lower_pool : {0, 75, 100}) {
      SCOPED_TRACE(testing::Message() << "bore " << bore << ", pool " << lower_pool);
      World world = siphon(bore, lower_pool);
      const int water = count(world, "water");
      constexpr Rect tank{0, 50, 59, 80};
      while (depth_in(world, tank) > 14 && world.ticks() < 4000) {
        ASSERT_GE(count(world, "water", {60, 20, 60, bore}), 50 * bore) << world.ticks();
        world.advance(5);
      }
      EXPECT_LE(depth_in(world, tank), 14);
      EXPECT_TRUE(settle(world, 3000));
      EXPECT_EQ(count(world, "water"), water);
    }
  }
}

TEST(Levelling, ASiphonThatIsNotPrimedDoesNothing) {
  World world = siphon(3, 0);
  paint(world, "empty", Rect{60, 20, 3, 40});
  paint(world, "empty", Rect{60, 20, 60, 3});
  paint(world, "empty", Rect{117, 20, 3, 150});
  ASSERT_TRUE(settle(world, 100));
  EXPECT_EQ(count(world, "water", {84, 0, 176, 260}), 0);
}

TEST(Levelling, AJetsSpeedGrowsAsTheRootOfItsHeadSoADeeperHoleJetsFurther) {
  std::vector<double> reaches;
  for (const int head : {6, 16, 32, 100}) {
    World world = make_world({.width = 560, .height = 190, .edges = sand::Edges::open});
    paint(world, "wall", Rect{0, 0, 404, 130});
    paint(world, "empty", Rect{1, 0, 400, 129});
    paint(world, "water", Rect{1, 120 - head, 400, head + 9});
    paint(world, "empty", Rect{401, 120, 3, 2});
    world.advance(25);
    double fastest = 0;
    double reach = 0;
    int landed = 0;
    for (int tick = 0; tick < 30; ++tick, world.advance()) {
      for (const Place drop : find_all(world, "water", {404, 0, 156, 190})) {
        fastest = std::max(fastest, world.cell(drop.x, drop.y).velocity.x);
        reach += drop.y >= 180 ? drop.x - 404 : 0;
        landed += drop.y >= 180 ? 1 : 0;
      }
    }
    EXPECT_NEAR(fastest / std::sqrt(2 * sand_gravity * head), 0.85, 0.15) << head;
    ASSERT_GT(landed, 20);
    reaches.push_back(reach / landed);
  }
  for (int i = 1; i < 4; ++i) EXPECT_GT(reaches[i], 1.08 * reaches[i - 1]) << i;
}

TEST(Levelling, AFountainPlaysButNotAboveItsSource) {
  World world = make_world({.width = 420, .height = 120});
  paint(world, "wall", Rect{300, 0, 4, 100});
  paint(world, "wall", Rect{300, 100, 120, 20});
  paint(world, "wall", Rect{358, 90, 7, 10});
  paint(world, "water", Rect{0, 50, 300, 70});
  paint(world, "water", Rect{300, 114, 63, 4});
  paint(world, "water", Rect{360, 90, 3, 28});
  int highest = 120;
  for (int tick = 0; tick < 100; ++tick, world.advance()) {
    for (const Place drop : find_all(world, "water", {304, 0, 116, 120}))
      highest = std::min(highest, drop.y);
  }
  EXPECT_LT(highest, 66);
  EXPECT_GE(highest, 48);
}

TEST(Levelling, AFountainUnderARainFedTankNeitherStopsNorChokes) {
  World world = make_world({.width = 300, .height = 200});
  paint(world, "wall", Rect{150, 0, 4, 180});
  paint(world, "wall", Rect{150, 180, 150, 20});
  paint(world, "drain", Rect{154, 179, 146, 1});
  paint(world, "wall", Rect{219, 140, 13, 40});
  paint(world, "water", Rect{0, 40, 150, 160});
  paint(world, "water", Rect{150, 186, 79, 8});
  paint(world, "water", Rect{222, 140, 7, 50});
  world.add_emitter({id("water"), {20, 0, 100, 1}, 0.1});
  for (int round = 0; round < 30; ++round) {
    world.advance(20);
    EXPECT_GT(count(world, "water", {154, 100, 146, 36}), 60) << world.ticks();
  }
}

TEST(Levelling, ABallOfWaterFallsInOnePieceAndAStreamAsItDoesWithout) {
  std::vector<std::vector<Place>> streams;
  for (const bool levelling : {false, true}) {
    World world = make_world({.width = 300, .height = 400, .levelling = levelling});
    paint(world, "water", sand::Circle{60, 30, 20});
    const int ball = count(world, "water");
    world.add_emitter({id("water"), {250, 0, 6, 2}, 0.8});
    world.advance(18);
    streams.push_back(find_all(world, "water", {200, 0, 100, 400}));
    const int fallen = static_cast<int>(sand_gravity * 18 * 19 / 2);
    if (levelling) {
      EXPECT_GT(count(world, "water", {35, 5 + fallen, 50, 50}), 0.95 * ball);
    }
  }
  EXPECT_TRUE(streams[0] == streams[1]);
}

TEST(Levelling, APoolRisesFromItsOwnSurfaceAndNeverBehindAWall) {
  World world = make_world({.width = 200, .height = 160});
  paint(world, "wall", sand::Line{130, 159, 199, 90});
  paint(world, "wall", Rect{60, 0, 4, 130});
  paint(world, "water", Rect{0, 10, 60, 150});
  for (int tick = 0; tick < 400; ++tick, world.advance()) {
    for (const Place cell : find_all(world, "water", {100, 0, 100, 160})) {
      ASSERT_LT(cell.x + cell.y, 289);
      // Whatever is still has something under it, or has only just run over an edge.
      if (tick > 100 && world.cell(cell.x, cell.y).velocity.y == 0) {
        const Rect under = intersection({cell.x - 8, cell.y + 1, 17, 2}, whole(world));
        ASSERT_TRUE(under.empty() || count(world, "empty", under) < under.width * under.height);
      }
    }
  }
  EXPECT_TRUE(settle(world, 1000));
}

TEST(Levelling, ASlotBesideAWallFillsWhileLiquidIsFastElsewhere) {
  for (const int wall : {25, 29, 33, 37}) {
    World world = make_world({.width = 200, .height = 200});
    paint(world, "wall", Rect{wall, 0, 1, 200});
    paint(world, "water", Rect{0, 160, wall - 1, 40});
    paint(world, "water", Rect{80, 10, 60, 40});
    world.advance(12);
    EXPECT_GE(count(world, "water", {wall - 1, 160, 1, 40}), 36) << wall;
  }
}

TEST(Levelling, WhatLandsHardInAPoolSplashesAndWhatIsSetDownDoesNot) {
  const auto spray = [](int from) {
    World world = make_world({.width = 100, .height = 160});
    paint(world, "water", Rect{0, 130, 100, 30});
    paint(world, "sand", Rect{49, from, 3, 1});
    int highest = 130;
    while (!world.at_rest() && world.ticks() < 2000) {
      world.advance();
      highest = std::min(highest, find_all(world, "water").front().y);
    }
    EXPECT_TRUE(world.at_rest());
    return 130 - highest;
  };
  EXPECT_GE(spray(0), 5);
  EXPECT_LE(spray(127), 1);
}

/// Tanks, pipes and holes at random, with liquids that do not react.
sand::Scene random_plumbing(std::uint64_t seed) {
  Picker pick(seed);
  sand::Scene scene{.def = {.width = pick.between(60, 220),
                            .height = pick.between(50, 130),
                            .seed = seed,
                            .edges = seed % 5 == 0 ? sand::Edges::open : sand::Edges::wall}};
  scene.def.materials = with_tight_sand();
  const auto add = [&](const char* name, int times, int width, int height) {
    for (; times > 0; --times) {
      scene.coats.push_back(
          {Rect{pick.between(-9, scene.def.width), pick.between(-9, scene.def.height),
                pick.between(1, width), pick.between(1, height)},
           id(name)});
    }
  };
  add("water", 5, 120, 90);
  add("oil", 2, 60, 30);
  add("mercury", 1, 30, 30);
  add("sand", 1, 20, 20);
  add("wall", 10, 6, 110);
  add("wall", 10, 150, 6);
  add("empty", 12, 12, 4);
  return scene;
}

TEST(Levelling, AnyPlumbingKeepsItsCellsComesToRestAndIsTheSameAsleepThreadedOrResumed) {
  for (int seed = 1; seed <= seeds_or(30); ++seed) {
    const sand::Scene scene = random_plumbing(seed);
    World world = sand::build_world(scene, {.threads = 2, .parallel_chunks = 0});
    World awake = sand::build_world(scene, {.threads = 1, .sleep = false});
    const std::vector<std::int64_t> counts = world.counts();
    for (int round = 0; round < 8; ++round) {
      World resumed = sand::build_world(sand::save(world), {.threads = 1});
      for (World* each : {&world, &awake, &resumed}) each->advance(51);
      ASSERT_EQ(world.hash(), awake.hash()) << seed << " at " << world.ticks();
      ASSERT_EQ(world.hash(), resumed.hash()) << seed << " at " << world.ticks();
    }
    EXPECT_TRUE(settle(world, 20000)) << seed;
    for (const char* name : {"water", "oil", "mercury", "sand", "wall"}) {
      EXPECT_EQ(count(world, name), world.counts()[id(name)]) << seed;
      if (scene.def.edges == sand::Edges::wall) {
        EXPECT_EQ(count(world, name), counts[id(name)]) << seed;
      }
    }
  }
}

}  // namespace
}  // namespace alluvium::test
