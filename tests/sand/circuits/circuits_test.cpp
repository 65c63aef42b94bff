#include <gtest/gtest.h>

#include <cmath>

#include "support/seeds.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

using sand::Facing;
using sand::Line;

/// A battery, and a wire along row 20 that leads to a lamp at x = 100 through the part at x = 50.
World bench(std::string_view part, Facing facing = Facing::right) {
  World world = make_world({.width = 120, .height = 40, .collapse = false});
  paint(world, "battery", Rect{0, 19, 3, 3});
  paint(world, "wire", Rect{3, 20, 97, 1});
  paint(world, "lamp", Rect{100, 19, 3, 3});
  paint(world, part, {48, 18, 5, 5}, facing);
  return world;
}

bool is_lit(const World& world) { return world.cell(101, 20).charged; }

/// With a battery beside it.
void wire_up(World& world, std::string_view part, Rect rect, Facing facing = Facing::either) {
  paint(world, part, rect, facing);
  paint(world, "battery", Rect{rect.x, rect.y - 1, 1, 1});
}

TEST(Charge, ALongLiveWireSleepsAndIsDeadSoonAfterItIsCut) {
  World world = make_world({.width = 4000, .height = 200, .collapse = false});
  paint(world, "battery", Rect{0, 0, 2, 2});
  paint(world, "wire", Line{2, 1, 3999, 199, 1});
  ASSERT_TRUE(settle(world, 10));
  EXPECT_EQ(world.awake_chunks(), 0);
  EXPECT_TRUE(world.cell(3999, 199).charged);
  paint(world, "empty", Rect{2000, 0, 1, 200});
  world.advance();
  EXPECT_FALSE(world.cell(3999, 199).charged);
  EXPECT_TRUE(world.cell(2, 1).charged);
}

TEST(Charge, MetalsAndBrineConductAndStayWhatTheyAreAndGlow) {
  for (const auto& [name, conducts] : {std::pair("metal", true),
                                       {"molten metal", true},
                                       {"mercury", true},
                                       {"brine", true},
                                       {"water", false},
                                       {"stone", false}}) {
    World world = make_world({.width = 40, .height = 3});
    paint(world, name, whole(world));
    paint(world, "battery", Rect{0, 0, 1, 3});
    const auto glow = [&] {
      sand::Look look;
      world.read_looks(39, 1, {&look, 1});
      return sand::Palette(world.materials()).table().at(look.shade, look.material);
    };
    const Colour before = glow();
    world.advance(2);
    EXPECT_EQ(world.cell(39, 1).charged, conducts) << name;
    EXPECT_EQ(glow() != before, conducts) << name;
    EXPECT_EQ(glow().a > 0, conducts) << name;
    EXPECT_EQ(count(world, name), 39 * 3);
  }
}

TEST(Wire, IsInsulatedFromBrine) {
  World world = make_world({.width = 40, .height = 9});
  paint(world, "brine", whole(world));
  paint(world, "wall", Rect{0, 0, 3, 9});
  paint(world, "wire", Rect{1, 4, 30, 1});
  paint(world, "battery", Rect{0, 4, 1, 1});
  world.advance(2);
  EXPECT_TRUE(world.cell(30, 4).charged);
  EXPECT_FALSE(world.cell(30, 5).charged);
}

TEST(Wire, TwoThatCrossDoNotJoinButATDoes) {
  for (const int width : {1, 2, 5, 15}) {
    for (const int top : {0, 20}) {
      World world = bench("wire");
      paint(world, "wire", Rect{3, 20, 97, (width + 1) / 2});
      paint(world, "wire", Rect{62, top, width, 40});
      world.advance();
      EXPECT_TRUE(is_lit(world));
      EXPECT_EQ(world.cell(62, 39).charged, top != 0) << width;
      paint(world, "battery", Rect{62, 39, 1, 1});
      paint(world, "empty", Rect{0, 0, 3, 40});
      world.advance();
      EXPECT_TRUE(world.cell(62, top).charged);
      EXPECT_EQ(is_lit(world), top != 0) << width;
    }
  }
}

TEST(Switch, AClickFlipsIt) {
  World world = bench("switch");
  for (const bool is_on : {false, true, false}) {
    world.advance();
    EXPECT_EQ(is_lit(world), is_on);
    EXPECT_TRUE(world.click(49, 18));
  }
  EXPECT_FALSE(world.click(10, 20));
}

TEST(Sensor, GivesChargeWhileAnythingLooseTouchesIt) {
  for (const char* name : {"sand", "water", "wood"}) {
    World world = bench("sensor");
    paint(world, "wall", Rect{47, 14, 1, 4});
    paint(world, "wall", Rect{53, 14, 1, 4});
    world.advance(3);
    EXPECT_FALSE(is_lit(world));
    paint_loose(world, name, Rect{49, 12, 3, 3});
    world.advance(60);
    EXPECT_TRUE(is_lit(world)) << name;
    paint(world, "empty", Rect{40, 0, 20, 18});
    paint(world, "empty", Rect{40, 18, 8, 2});
    paint(world, "empty", Rect{53, 18, 8, 2});
    world.advance();
    EXPECT_FALSE(is_lit(world)) << name;
  }
}

TEST(Diode, PassesChargeOnlyTheWayThatItFaces) {
  for (const Facing facing : {Facing::left, Facing::right, Facing::up, Facing::down}) {
    World world = bench("diode", facing);
    world.advance();
    EXPECT_EQ(is_lit(world), facing == Facing::right);
  }
}

TEST(Inverter, GivesChargeWhileItGetsNone) {
  World world = bench("inverter");
  ASSERT_TRUE(settle(world, 20));
  EXPECT_FALSE(is_lit(world));
  paint(world, "empty", Rect{0, 0, 3, 40});
  ASSERT_TRUE(settle(world, 20));
  EXPECT_TRUE(is_lit(world));
  EXPECT_FALSE(world.cell(47, 20).charged);
}

TEST(Delay, GivesEvenAShortPulseHalfASecondLater) {
  World world = bench("delay");
  world.advance();
  paint(world, "empty", Rect{0, 0, 3, 40});
  for (; world.ticks() < 90; world.advance())
    ASSERT_EQ(is_lit(world), world.ticks() > 30 && world.ticks() <= 60) << world.ticks();
}

TEST(Circuit, ALatchOfTwoInvertersPicksASideAndRemembersWhatItIsTold) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    World world = make_world({.width = 40, .height = 20, .seed = seed, .collapse = false});
    for (const Rect rect : {Rect{5, 5, 30, 1}, {5, 15, 30, 1}, {5, 5, 1, 11}, {34, 5, 1, 11}})
      paint(world, "wire", rect);
    paint(world, "inverter", {20, 5, 1, 1}, Facing::right);
    paint(world, "inverter", {20, 15, 1, 1}, Facing::left);
    ASSERT_TRUE(settle(world, 100));
    EXPECT_NE(world.cell(5, 10).charged, world.cell(34, 10).charged);
    for (const int x : {4, 35, 4}) {
      world.place(x, 10, id("battery"));
      world.advance(5);
      world.place(x, 10, sand::empty_id);
      ASSERT_TRUE(settle(world, 100));
      world = sand::build_world(sand::save(world), {.threads = 1});
      world.advance(100);
      EXPECT_EQ(world.cell(5, 10).charged, x == 4);
      EXPECT_EQ(world.cell(34, 10).charged, x != 4);
    }
  }
}

TEST(Heater, LightsFuelAndPowderOnlyWhileItIsCharged) {
  for (const char* fuel : {"wood", "oil", "coal", "gunpowder", "fuse"}) {
    for (const bool is_wired : {false, true}) {
      World world = make_world({.width = 30, .height = 40});
      paint(world, "heater", Rect{0, 37, 30, 3});
      paint(world, fuel, Rect{0, 36, 30, 1});
      if (is_wired) world.place(0, 39, id("battery"));
      world.advance(300);
      EXPECT_EQ(count(world, fuel) < 15, is_wired) << fuel;
    }
  }
}

TEST(Cooler, FreezesWaterAndAThermostatSwitchesWithHeat) {
  World world = make_world({.width = 30, .height = 40});
  paint(world, "water", Rect{0, 20, 30, 17});
  wire_up(world, "cooler", {0, 37, 30, 3});
  world.advance(900);
  EXPECT_GT(count(world, "ice"), 90);

  World room = bench("thermostat");
  room.add_heat({48, 18, 5, 5}, 60);
  room.advance(5);
  EXPECT_TRUE(is_lit(room));
  ASSERT_TRUE(settle(room));
  EXPECT_FALSE(is_lit(room));
}

TEST(Fan, BlowsSmokeAndSnowTheWayThatItFaces) {
  for (const Facing facing : {Facing::left, Facing::right}) {
    World world = make_world({.width = 240, .height = 60});
    const int way = facing == Facing::left ? -1 : 1;
    wire_up(world, "fan", {118, 46, 4, 14}, facing);
    paint(world, "snow", Rect{115 + (25 * way), 54, 10, 6});
    world.advance(400);
    EXPECT_GT(count(world, "snow", {way < 0 ? 0 : 170, 0, 70, 60}), 30);
  }
}

TEST(Pump, ASensorStartsItAndItLiftsWaterUntilTheSensorIsDry) {
  World world = make_world({.width = 120, .height = 120});
  paint(world, "wall", Rect{50, 30, 2, 90});
  paint(world, "wall", Rect{42, 20, 2, 94});
  paint(world, "wall", Rect{48, 30, 2, 84});
  paint(world, "pump", {44, 111, 4, 3}, Facing::up);
  paint(world, "wire", Rect{42, 100, 2, 12});
  paint(world, "sensor", Rect{41, 99, 2, 1});
  paint(world, "water", Rect{0, 114, 50, 6});
  ASSERT_TRUE(settle(world, 500));
  EXPECT_EQ(count(world, "water", {44, 0, 76, 111}), 0);

  paint(world, "water", Rect{0, 60, 41, 54});
  const int water = count(world, "water");
  ASSERT_TRUE(settle(world));
  EXPECT_EQ(count(world, "water"), water);
  EXPECT_GT(count(world, "water", {52, 0, 68, 120}), 900);
  EXPECT_GT(count(world, "water", {0, 100, 42, 20}), 600);
}

TEST(Valve, LetsWaterAndSandThroughOnlyWhileItIsCharged) {
  for (const char* name : {"water", "sand"}) {
    World world = make_world({.width = 12, .height = 60});
    paint(world, "valve", Rect{0, 30, 12, 3});
    paint(world, name, Rect{0, 20, 12, 10});
    ASSERT_TRUE(settle(world));
    EXPECT_EQ(count(world, name, {0, 33, 12, 27}), 0);
    world.place(0, 31, id("battery"));
    ASSERT_TRUE(settle(world));
    EXPECT_GT(count(world, name, {0, 33, 12, 27}), 115) << name;
  }
}

TEST(Electrode, SplitsWater) {
  World world = make_world({.width = 30, .height = 40});
  paint(world, "water", Rect{0, 20, 30, 17});
  wire_up(world, "electrode", {0, 37, 30, 3});
  world.advance(200);
  EXPECT_GT(count(world, "hydrogen"), 30);
}

TEST(Motor, APinBesideItTurnsOnlyWhileItIsCharged) {
  World world = make_world({.width = 100, .height = 100});
  paint_loose(world, "wood", Rect{30, 48, 41, 5});
  paint(world, "motor", Rect{48, 74, 5, 26});
  world.add_pin({50, 50, 1.0});
  ASSERT_TRUE(settle(world, 500));
  EXPECT_NEAR(world.bodies().front().angle, 0, 2);
  world.place(47, 99, id("battery"));
  world.advance(90);
  world.place(47, 99, sand::empty_id);
  ASSERT_TRUE(settle(world, 500));
  EXPECT_NEAR(world.bodies().front().angle, 90, 8);
}

// The usual random scenes have too few parts to join any.
TEST(Circuit, ARandomTangleRunsTheSameAsleepAwakeThreadedAndResumed) {
  const std::vector<std::string> parts{"wire",     "wire",     "wire",  "battery", "inverter",
                                       "inverter", "delay",    "diode", "sensor",  "metal",
                                       "brine",    "sand",     "pump",  "valve",   "heater",
                                       "fan",      "conveyor", "ant",   "empty"};
  for (int seed = 1; seed <= seeds_or(10); ++seed) {
    Picker pick(seed);
    sand::Scene scene{
        .def = {.width = 150, .height = 70, .seed = static_cast<std::uint64_t>(seed)}};
    for (int left = 120; left > 0; --left) {
      const bool is_flat = pick.between(0, 1) == 0;
      scene.coats.push_back(
          {.area = Rect{pick.between(0, 150), pick.between(0, 70),
                        pick.between(1, is_flat ? 40 : 3), pick.between(1, is_flat ? 3 : 25)},
           .material = id(parts[pick.between(0, static_cast<int>(parts.size()) - 1)]),
           .facing = static_cast<Facing>(pick.between(0, 3))});
    }
    World world = sand::build_world(scene, {.threads = 1});
    World awake = sand::build_world(scene, {.threads = 3, .sleep = false, .parallel_chunks = 0});
    for (int round = 0; round < 5; ++round) {
      const sand::Snapshot before = world.snapshot();
      World resumed = sand::build_world(sand::save(world), {.threads = 1});
      for (World* each : {&world, &awake, &resumed}) each->advance(37);
      ASSERT_EQ(awake.hash(), world.hash()) << seed;
      ASSERT_EQ(resumed.hash(), world.hash()) << seed;
      world.restore(before);
      world.advance(37);
      ASSERT_EQ(resumed.hash(), world.hash()) << seed;
    }
  }
}

}  // namespace
}  // namespace alluvium::test
