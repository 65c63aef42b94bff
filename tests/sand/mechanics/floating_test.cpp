#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

/// The row of the surface, at the left of the world.
double surface_of(const World& world, const char* liquid = "water") {
  return world.height() - (count(world, liquid, {0, 0, 4, world.height()}) / 4.0);
}

/// It is open at the top.
void paint_hull(World& world, const char* name, Rect rect, int thickness) {
  paint_loose(world, name, Rect{rect.x, rect.y, thickness, rect.height});
  paint_loose(world, name, Rect{rect.x + rect.width - thickness, rect.y, thickness, rect.height});
  paint_loose(world, name, Rect{rect.x, rect.y + rect.height - thickness, rect.width, thickness});
}

TEST(Floating, ABlocksDraughtIsArchimedesAndAllComesToRest) {
  struct Case {
    const char* solid;
    const char* liquid;
    double share;
    int width;
    int height;
    bool levelling = true;
  };
  for (const auto& [solid, liquid, share, width, height, levelling] :
       {Case{"wood", "water", 0.6, 50, 24}, Case{"wood", "water", 0.6, 30, 5},
        Case{"wax", "water", 0.9, 60, 30}, Case{"wood", "oil", 0.6 / 0.85, 41, 17},
        Case{"metal", "mercury", 7.8 / 13.5, 40, 20}, Case{"wood", "water", 0.6, 50, 24, false}}) {
    SCOPED_TRACE(testing::Message() << solid << " on " << liquid << ", " << width);
    World world = make_world({.width = 170, .height = 120, .levelling = levelling});
    paint(world, liquid, Rect{0, 60, 170, 60});
    paint_loose(world, solid, Rect{61, 55 - height, width, height});
    EXPECT_TRUE(settle(world, levelling ? 3000 : 600) || !levelling);
    ASSERT_EQ(world.body_count(), 1);
    EXPECT_NEAR(world.bodies()[0].y + (height / 2.0) - surface_of(world, liquid), share * height,
                1.5);
    EXPECT_EQ(count(world, liquid), 170 * 60);
  }
}

TEST(Floating, ALogRisesFromTheBedOfADeepLakeAndAStoneSinksToIt) {
  World world = make_world({.width = 120, .height = 400});
  paint(world, "water", Rect{0, 30, 120, 370});
  paint_loose(world, "wood", Rect{10, 390, 30, 10});
  paint_loose(world, "stone", sand::Circle{90, 15, 8});
  world.advance(500);
  EXPECT_EQ(count(world, "wood", {0, 0, 120, 50}), 300);
  EXPECT_EQ(count(world, "stone", {0, 380, 120, 20}), count(world, "stone"));
  EXPECT_LE(count(world, "empty", {0, 60, 120, 340}), 4);
}

TEST(Floating, AMetalHullOfOneCellRidesWavesDryAndSinksOnceItIsHoled) {
  World world = make_world({.width = 240, .height = 160});
  paint(world, "water", Rect{0, 80, 240, 80});
  paint(world, "water", Rect{0, 55, 40, 25});
  paint_hull(world, "metal", {110, 46, 70, 34}, 1);
  const int water = count(world, "water");
  double steepest = 0;
  while (!world.at_rest() && world.ticks() < 3000) {
    world.advance();
    ASSERT_EQ(world.body_count(), 1);
    steepest = std::max(steepest, std::abs(world.bodies()[0].angle));
  }
  EXPECT_TRUE(world.at_rest());
  EXPECT_GT(steepest, 3);
  const Rect hull = world.bodies()[0].bounds;
  EXPECT_LE(count(world, "water", sand::grown(hull, -3)), 20);
  EXPECT_NEAR(hull.y + hull.height - surface_of(world), 136 * 7.8 / 70, 2);

  world.paint({hull.x + 30, hull.y + hull.height - 4, 6, 6},
              {.spares = std::bitset<256>().set(id("water"))});
  world.advance(500);
  EXPECT_EQ(count(world, "metal", {0, 0, 240, 85}), 0);
  EXPECT_EQ(count(world, "water"), water);
}

TEST(Floating, ABoatWithALooseCargoSettlesAtTheDraughtOfBoth) {
  for (const char* cargo : {"stone", "sand"}) {
    World world = make_world({.width = 135, .height = 100});
    paint(world, "water", Rect{0, 64, 135, 36});
    paint_hull(world, "wood", {30, 40, 70, 24}, 2);
    paint_loose(world, cargo, Rect{50, 52, 30, 5});
    ASSERT_TRUE(settle(world, 800)) << cargo;
    const sand::BodyView boat = world.bodies()[0];
    EXPECT_EQ(boat.cells, 228);
    EXPECT_EQ(count(world, cargo, boat.bounds), 150) << cargo;
    EXPECT_NEAR(boat.y + 5.6 - surface_of(world), ((228 * 0.6) + (150 * 2.6)) / 70, 2) << cargo;
  }
}

TEST(Floating, OneThatCarriesWaterKeepsItAndShipsNoMore) {
  World world = make_world({.width = 120, .height = 100});
  paint(world, "water", Rect{0, 60, 120, 40});
  paint_hull(world, "wood", {25, 40, 70, 20}, 2);
  paint(world, "water", Rect{27, 52, 66, 6});
  ASSERT_TRUE(settle(world, 1200));
  const sand::BodyView boat = world.bodies()[0];
  EXPECT_NEAR(boat.y + 4.4 - surface_of(world), ((212 * 0.6) + 396) / 70, 1.5);
}

TEST(Floating, AThinPlankNeverDivesInALiquidOfManyTimesItsDensity) {
  for (const int thickness : {1, 2}) {
    World world = make_world({.width = 120, .height = 90});
    paint(world, "mercury", Rect{0, 50, 120, 40});
    paint_loose(world, "wood", Rect{35, 40, 50, thickness});
    for (; !world.at_rest() && world.ticks() < 1500; world.advance())
      ASSERT_EQ(count(world, "wood", {0, 0, 120, 60}), 50 * thickness);
    EXPECT_TRUE(world.at_rest());
  }
}

TEST(Floating, AThinCupKeepsItsWaterWhileItIsCarriedAndWhileItFalls) {
  World world = make_world({.width = 240, .height = 160});
  paint_hull(world, "metal", {20, 110, 41, 50}, 1);
  paint_loose(world, "metal", Rect{20, 110, 41, 1});
  paint(world, "water", Rect{21, 135, 39, 24});
  ASSERT_TRUE(world.grab(30, 110));
  for (int step = 0; step < 100; ++step, world.advance()) world.drag(30 + step, 110 - step);
  world.release();
  ASSERT_TRUE(settle(world, 3000));
  ASSERT_EQ(world.body_count(), 1);
  EXPECT_NEAR(world.pressure(static_cast<int>(world.bodies()[0].x), world.bodies()[0].bounds.y + 5),
              0, 0.15);
  EXPECT_GE(count(world, "water", sand::grown(world.bodies()[0].bounds, -1)), (39 * 24) - 4);
}

TEST(Floating, AFallingRockMakesAWaveThatTravels) {
  World world = make_world({.width = 300, .height = 140});
  paint(world, "water", Rect{0, 90, 300, 50});
  paint_loose(world, "stone", sand::Circle{60, 20, 14});
  int highest = 0;
  for (; world.ticks() < 90; world.advance())
    highest = std::max(highest, count(world, "water", {180, 0, 4, 90}) / 4);
  EXPECT_GE(highest, 5);  // The level rises by 2.
}

TEST(Floating, ACurrentTurnsAWheelAndSoDoesAFallingStream) {
  const auto turns = [](bool is_undershot) {
    World world = make_world({.width = 160, .height = 100, .edges = sand::Edges::open});
    paint_loose(world, "wood", sand::Line{50, 50, 110, 50, 3});
    paint_loose(world, "wood", sand::Line{80, 20, 80, 80, 3});
    world.add_pin({80, 50});
    if (is_undershot) {
      paint(world, "wall", Rect{0, 86, 160, 4});
      paint(world, "wall", Rect{0, 30, 2, 56});
      world.add_emitter({.material = id("water"), .rect = {2, 56, 14, 20}});
    } else {
      world.add_emitter({.material = id("water"), .rect = {98, 0, 6, 1}});
    }
    double turned = 0;
    for (double before = 0; world.ticks() < 400; before = world.bodies()[0].angle) {
      world.advance();
      turned += std::remainder(world.bodies()[0].angle - before, 360);
    }
    return turned / 360;
  };
  EXPECT_LT(turns(true), -2);
  EXPECT_GT(turns(false), 2);
}

TEST(Floating, ASleepingFloatFollowsTheLevelUpAndDown) {
  World world = make_world({.width = 100, .height = 120});
  paint(world, "water", Rect{0, 80, 100, 40});
  paint_loose(world, "wood", Rect{40, 68, 30, 12});
  ASSERT_TRUE(settle(world, 3000));
  world.add_emitter({.material = id("water"), .rect = {10, 0, 3, 1}, .until = world.ticks() + 800});
  for (const bool drains : {false, true}) {
    if (drains) world.paint({0, 100, 100, 20}, {});
    const double before = world.bodies()[0].y;
    ASSERT_TRUE(settle(world, 4000));
    EXPECT_GT(std::abs(world.bodies()[0].y - before), 10);
    EXPECT_NEAR(world.bodies()[0].y + 6 - surface_of(world), 7.2, 1.5);
  }
}

TEST(Pistons, OneSinksOnShutAirAsBoyleSaysAndFallsThroughIfThereIsNoAir) {
  const auto sunk = [](bool air) {
    World world = make_world({.width = 40, .height = 140, .air = air});
    paint(world, "wall", Rect{8, 10, 24, 130});
    paint(world, "empty", Rect{10, 10, 20, 128});
    paint_loose(world, "metal", Rect{10, 18, 20, 20});
    EXPECT_TRUE(settle(world, 1000));
    return world.bodies()[0].y - 28;
  };
  EXPECT_NEAR(sunk(true), 100 * (1 - (1000.0 / (1000 + (20 * 7.8)))), 2);
  EXPECT_NEAR(sunk(false), 100, 1);
}

TEST(Pistons, TheAirInTheRoomsOfALooseTowerNeverBlowsItApart) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Picker pick(seed);
    World world = make_world({.width = 300, .height = 200, .seed = seed});
    const int room = pick.between(10, 30);
    const int height = pick.between(10, 24);
    for (int floor = 0; floor < 3; ++floor) {
      const int y = 200 - height - (floor * (height + 8));
      for (const int x : {140, 148 + room}) paint_loose(world, "stone", Rect{x, y, 8, height});
      paint_loose(world, "wood", Rect{137, y - 7, room + 22, 6});
    }
    ASSERT_TRUE(settle(world, 600)) << seed;
    const int top = 200 - (3 * (height + 6));
    ASSERT_EQ(count(world, "wood", {130, top, 70, 6}), 6 * (room + 22)) << seed;
    paint_loose(world, "metal", sand::Circle{120, 200 - (height / 2) - 4, 5});
    world.launch(120, 200 - (height / 2) - 4, {1.0 * pick.between(6, 15), 0});
    for (int tick = 0; tick < 40; ++tick, world.advance())
      ASSERT_EQ(count(world, "wood", {0, 0, 300, top - 25}), 0) << seed;
  }
}

TEST(Pistons, ALightLidLandsOnItsJarAndStays) {
  World world = make_world({.width = 120, .height = 80});
  for (const int x : {30, 80}) paint(world, "stone", Rect{x, 60, 5, 20});
  paint_loose(world, "wood", Rect{27, 45, 61, 8});
  ASSERT_TRUE(settle(world, 60));
  EXPECT_EQ(count(world, "wood", {27, 52, 61, 8}), 61 * 8);
}

TEST(Pistons, SteamDrivesOneUp) {
  World world = make_world({.width = 60, .height = 200});
  paint(world, "wall", Rect{10, 10, 40, 190});
  paint(world, "empty", Rect{14, 10, 32, 186});
  paint_loose(world, "metal", Rect{14, 150, 32, 10});
  paint(world, "water", Rect{14, 186, 32, 10});
  ASSERT_TRUE(settle(world, 1000));
  const double before = world.bodies()[0].y;
  for (int tick = 0; tick < 12; ++tick, world.advance()) world.add_heat({14, 186, 32, 10}, 10);
  world.advance(10);
  EXPECT_LT(world.bodies()[0].y, before - 20);
}

TEST(Pistons, OneLiftsALoadThatWasAsleepOnIt) {
  World world = make_world({.width = 32, .height = 200});
  paint(world, "wall", Rect{0, 170, 4, 30});
  paint_loose(world, "metal", Rect{0, 160, 32, 10});
  paint_loose(world, "stone", Rect{6, 99, 20, 60});
  paint(world, "water", Rect{4, 190, 28, 10});
  ASSERT_TRUE(settle(world, 1000));
  const double before = world.bodies()[1].y;
  for (int tick = 0; tick < 12; ++tick, world.advance()) world.add_heat({4, 190, 28, 10}, 10);
  world.advance(10);
  EXPECT_LT(world.bodies()[1].y, before - 10);
}

TEST(Pistons, OneOnWaterLiftsTheWaterInTheOtherArm) {
  World world = make_world({.width = 70, .height = 160});
  paint(world, "wall", Rect{0, 0, 70, 160});
  for (const Rect room : {Rect{5, 0, 20, 155}, Rect{45, 0, 20, 155}, Rect{5, 135, 60, 20}}) {
    paint(world, "empty", room);
    paint(world, "water", intersection(room, {0, 80, 70, 80}));
  }
  paint_loose(world, "stone", Rect{5, 64, 20, 16});
  world.advance(1200);
  const Rect piston = world.bodies()[0].bounds;
  EXPECT_NEAR(count(world, "water", {45, 0, 20, piston.y + 16}) / 20.0, 16 * 2.6, 5);
  EXPECT_LE(count(world, "water", {5, 0, 20, piston.y}), 20);
}

TEST(Pistons, TwoOnShutWaterMakeAPress) {
  const auto lift = [](const char* left) {
    World world = make_world({.width = 70, .height = 160});
    paint(world, "wall", Rect{0, 0, 70, 160});
    for (const Rect room : {Rect{5, 0, 20, 155}, Rect{45, 0, 20, 155}, Rect{5, 135, 60, 20}}) {
      paint(world, "empty", room);
      paint(world, "water", intersection(room, {0, 80, 70, 80}));
    }
    paint_loose(world, left, Rect{5, 64, 20, 16});
    paint_loose(world, "wood", Rect{45, 64, 20, 16});
    EXPECT_TRUE(settle(world, 3000)) << left;
    const auto pistons = world.bodies();
    for (const sand::BodyView& piston : pistons)
      EXPECT_LE(count(world, "water", {piston.bounds.x, 0, 20, piston.bounds.y}), 60) << left;
    return pistons[0].y - pistons[1].y;
  };
  EXPECT_NEAR(lift("wood"), 0, 1);
  EXPECT_NEAR(lift("stone"), 32, 2) << "their weights differ by 32 rows of water";
}

TEST(Pistons, APressOfAnyBoresKeepsItsWaterAndBalancesByPascalsLaw) {
  for (int seed = 1; seed <= 10; ++seed) {
    Picker pick(seed);
    const std::array bores{Rect{5, 0, pick.between(10, 40), 195},
                           Rect{60, 0, pick.between(10, 70), 195}};
    SCOPED_TRACE(testing::Message() << seed << ": " << bores[0].width << ", " << bores[1].width);
    World world = make_world({.width = 140, .height = 200, .seed = static_cast<unsigned>(seed)});
    paint(world, "wall", whole(world));
    for (const Rect room : {bores[0], bores[1], Rect{5, 175, 55, 20}}) {
      paint(world, "empty", room);
      paint(world, "water", intersection(room, {0, 100, 140, 100}));
    }
    paint_loose(world, "stone", Rect{5, 84, bores[0].width, 16});
    paint_loose(world, "wood", Rect{60, 84, bores[1].width, 16});
    ASSERT_TRUE(settle(world, 3000));
    const auto pistons = world.bodies();
    for (const sand::BodyView& piston : pistons)
      EXPECT_EQ(count(world, "water", {piston.bounds.x, 0, piston.bounds.width, piston.bounds.y}),
                0);
    EXPECT_NEAR(pistons[0].y - pistons[1].y, 32, 4);
  }
}

TEST(Pistons, OneUnderWaterDoesNotSinkIntoTheWaterThatItShutsIn) {
  World world = make_world({.width = 40, .height = 160});
  paint(world, "wall", whole(world));
  paint(world, "empty", Rect{10, 0, 20, 155});
  paint(world, "water", Rect{10, 40, 20, 115});
  paint_loose(world, "stone", Rect{10, 64, 20, 16});
  EXPECT_TRUE(settle(world, 500));
  EXPECT_EQ(count(world, "water", {10, 80, 20, 75}), 20 * 75);
}

TEST(Pistons, OneThatFallsFarWithNoAirLandsOnTheWater) {
  for (const int level : {150, 155, 160}) {
    World world = make_world({.width = 20, .height = 200, .air = false});
    paint(world, "water", Rect{0, level, 20, 200 - level});
    paint_loose(world, "stone", Rect{0, 0, 20, 16});
    EXPECT_TRUE(settle(world, 500)) << level;
    EXPECT_EQ(count(world, "stone", {0, level - 16, 20, 16}), 20 * 16) << level;
  }
}

TEST(Pistons, AFlatOneThatBouncesOnAirDoesNotTurnInItsBore) {
  World world = make_world({.width = 81, .height = 190});
  paint(world, "water", Rect{0, 110, 81, 80});
  paint(world, "wall", Rect{31, 0, 19, 172});
  paint_loose(world, "metal", Rect{0, 72, 31, 8});
  paint_loose(world, "wood", Rect{50, 100, 31, 10});
  world.advance(600);
  ASSERT_EQ(world.body_count(), 2);
  for (const sand::BodyView& piston : world.bodies()) {
    EXPECT_NEAR(piston.angle, 0, 1);
    EXPECT_EQ(count(world, "water", {piston.bounds.x, 0, 31, piston.bounds.y}), 0);
  }
}

TEST(Pistons, AMotorCannotTurnOneInItsBore) {
  World world = make_world({.width = 20, .height = 60});
  paint_loose(world, "metal", Rect{0, 20, 20, 16});
  world.add_pin({10, 28, 5.0});
  world.advance(100);
  EXPECT_NEAR(world.bodies().at(0).angle, 0, 1);
  EXPECT_NEAR(world.bodies().at(0).y, 28, 1);
}

TEST(Pistons, GunpowderFiresABallOutOfItsBarrel) {
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    World world = make_world({.width = 60, .height = 200, .seed = seed});
    paint(world, "metal", Rect{20, 140, 20, 60});
    paint(world, "empty", Rect{24, 140, 12, 56});
    paint(world, "gunpowder", Rect{24, 176, 12, 20});
    paint_loose(world, "stone", sand::Circle{30, 170, 5});
    paint(world, "fire", Rect{29, 195, 2, 1});
    world.advance(14);
    EXPECT_EQ(count(world, "stone", {0, 0, 60, 90}), 81) << seed;
  }
}

TEST(Pistons, ABallLeavesASlantedBarrelWithMostOfItsSpeed) {
  for (const int rise : {8, 14, 20, 34}) {
    World world = make_world({.width = 200, .height = 120});
    paint(world, "wall", sand::Line{20, 100, 20 + 51, 100 - (rise * 3 / 2), 21});
    paint(world, "empty", sand::Line{20, 100, 20 + 68, 100 - (2 * rise), 13});
    paint_loose(world, "metal", sand::Circle{20, 100, 5});
    world.launch(20, 100, {34, -1.0 * rise});
    world.advance(7);
    const sand::BodyView ball = world.bodies()[0];
    EXPECT_GT(ball.velocity.x * std::hypot(34, rise) / 34, 9) << rise;
  }
}

TEST(Crowd, OfBodiesInWaterIsTheSameOnThreadsWithoutSleepAndResumed) {
  sand::Scene scene{.def = {.width = 130, .height = 100}};
  scene.coats.push_back({Rect{0, 30, 130, 70}, id("water")});
  for (int i = 0; i < 80; ++i) {
    scene.coats.push_back({Rect{3 + (i % 10 * 12) + (i % 3), 4 + (i / 10 * 11), 8, 8},
                           id(i % 3 == 0 ? "wood" : "glass"), 1, true});
  }
  World world = sand::build_world(scene, {.threads = 1});
  World shared = sand::build_world(scene, {.threads = 3, .sleep = false, .parallel_chunks = 0});
  for (int round = 0; round < 3; ++round) {
    World resumed = sand::build_world(sand::save(world), {.threads = 1, .simd = "scalar"});
    for (World* each : {&world, &shared, &resumed}) each->advance(12);
    ASSERT_EQ(shared.hash(), world.hash()) << round;
    ASSERT_EQ(resumed.hash(), world.hash()) << round;
  }
  EXPECT_GE(world.body_count(), 70);
}

TEST(Crowd, ARaftOfManyFloatsRidesASwellAndIsNeverThrown) {
  World world = make_world({.width = 900, .height = 220});
  paint(world, "water", Rect{0, 100, 900, 120});
  paint(world, "water", Rect{0, 70, 100, 30});
  constexpr int floats = 78;
  for (int i = 0; i < floats; ++i) {
    const int x = 120 + (i % 26 * 30) + static_cast<int>(mix(i) % 7);
    const int y = 84 + (i / 26 * 24);
    paint_loose(world, "wood",
                i % 2 == 0 ? sand::Shape(sand::Circle{x, y, 8}) : Rect{x - 9, y, 20, 10});
  }
  world.advance(120);
  for (int tick = 0; tick < 400; ++tick) {
    world.advance();
    for (const sand::BodyView& body : world.bodies())
      ASSERT_LT(std::hypot(body.velocity.x, body.velocity.y), 4) << world.ticks();
  }
  EXPECT_EQ(world.body_count(), floats);
}

TEST(Floating, AWheelThatAMotorTurnsOffCentreKeepsItsCourseInALargeSea) {
  World world = make_world({.width = 1200, .height = 260});
  paint(world, "water", Rect{0, 40, 1200, 220});
  paint_loose(world, "metal", sand::Circle{130, 160, 50});
  world.add_pin({130, 125, -3});
  world.advance(10);
  for (int tick = 0; tick < 400; ++tick) {
    world.advance();
    const sand::BodyView wheel = world.bodies().at(0);
    ASSERT_NEAR(std::hypot(wheel.velocity.x, wheel.velocity.y), 35 * 3 * std::numbers::pi / 180,
                0.3)
        << world.ticks();
  }
}

TEST(Displacing, LiquidsAndPowdersAreConservedToTheCellAmongTumblingBodies) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    Picker pick(seed);
    World world = make_world({.width = pick.between(90, 150),
                              .height = 100,
                              .seed = seed,
                              .materials = with_tight_sand(),
                              .levelling = seed % 4 != 0});
    paint(world, "oil", Rect{0, seed % 3 == 0 ? 0 : 40, 150, 100});
    paint(world, "water", Rect{0, 55, 150, 50});
    paint(world, "sand", Rect{0, 80, pick.between(30, 150), 20});
    paint(world, "rust", Rect{20, 10, 20, 20});
    for (int i = 0; i < 8; ++i) {
      const int x = pick.between(0, 80);
      const int y = pick.between(0, 70);
      if (i % 4 == 0) {
        paint_hull(world, "metal", {x, y, pick.between(8, 30), pick.between(8, 20)},
                   pick.between(1, 3));
      } else {
        paint_loose(world, "metal", Rect{x, y, pick.between(1, 20), pick.between(1, 12)});
      }
      world.launch(x, y, {1.0 * pick.between(-15, 15), 1.0 * pick.between(-15, 15)},
                   pick.between(-20, 20));
      if (i == 7) world.add_pin({x, y, 6});
    }
    world.make_bodies();
    const std::vector<std::int64_t> counts = world.counts();
    for (; world.ticks() < 150; world.advance(3)) {
      ASSERT_EQ(world.counts(), counts) << "seed " << seed << ", tick " << world.ticks();
      for (const char* name : {"oil", "water", "sand", "rust", "metal", "wall"})
        ASSERT_EQ(count(world, name), counts[id(name)]) << name << ", seed " << seed;
    }
  }
}

}  // namespace
}  // namespace alluvium::test
