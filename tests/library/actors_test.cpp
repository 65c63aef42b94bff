#include <random>

#include "library/game.hpp"

namespace alluvium::test {
namespace {

/// With a floor of stone from row 100 down.
SandWorld yard(const Execution& execution = {}) {
  SandWorld world({.width = 300, .height = 120}, execution);
  fill(world, Rect{0, 100, 300, 20}, "stone");
  return world;
}

SandActor walk(SandWorld& world, ActorId id, double dx, double dy, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    world.move_actor(id, dx, dy);
    world.step();
  }
  return world.actor(id);
}

TEST(Actors, OneThatWadesThroughAPondLeavesEveryCellOfIt) {
  for (const int depth : {4, 10, 40}) {
    SandWorld world = yard();
    fill(world, Rect{0, 100 - depth - 8, 300, depth + 8}, "stone");
    fill(world, Rect{60, 100 - depth - 8, 180, depth + 8}, "empty");
    fill(world, Rect{60, 100 - depth, 180, depth}, "water");
    const ActorId id = world.add_actor({.x = 30, .y = 20, .step_height = 60});
    double deepest = 0;
    for (int tick = 0; tick < 260; ++tick) {
      const SandActor actor = walk(world, id, 1, 1, 1);
      deepest = std::max(deepest, actor.immersion);
      ASSERT_EQ(count(world, "water"), 180 * depth);
      ASSERT_EQ(world.overlap(actor.cells)[0], 6 * 12) << "at tick " << tick;
    }
    EXPECT_GE(deepest, std::min(depth / 12.0, 1.0) - 0.1);
    EXPECT_EQ(world.actor(id).cells.x, 290);
    world.step(2000);
    // It has not been pushed up the bank either.
    EXPECT_GT(world.overlap(Rect{60, 0, 180, 100})[world.material("water")], 0.98 * 180 * depth);
  }
}

TEST(Actors, OneThatIsPutInWaterRaisesItAndFeelsItsPressure) {
  SandWorld world({.width = 40, .height = 100});
  fill(world, Rect{0, 50, 40, 50}, "water");
  const ActorId id = world.add_actor({.x = 10, .y = 70, .width = 20, .height = 20});
  world.step(1500);
  EXPECT_EQ(count(world, "water"), 2000);
  EXPECT_EQ(count(world, "wall"), 0);
  EXPECT_GT(world.overlap(Rect{0, 40, 40, 10})[world.material("water")], 385);
  EXPECT_TRUE(world.at_rest());
  EXPECT_NEAR(world.pressure(20, 95), world.pressure(2, 95), 1e-3);
  EXPECT_EQ(world.actor(id).immersion, 1);
  EXPECT_EQ(world.actor(id).touching, world.select({"water"}));
  world.remove_actor(id);
  world.step(1500);
  EXPECT_EQ(world.overlap(Rect{0, 0, 40, 48})[world.material("water")], 0);
}

TEST(Actors, WithNoRoomForWhatItDisplacesNothingIsLost) {
  SandWorld world({.width = 40, .height = 40});
  fill(world, world.bounds(), "water");
  const ActorId id = world.add_actor({.x = 5, .y = 5});
  walk(world, id, 1, 0.5, 20);
  EXPECT_EQ(count(world, "water"), 1600);
}

TEST(Actors, ItLandsSlidesClimbsLowLedgesAndStopsAtHighOnes) {
  SandWorld world = yard();
  fill(world, Rect{50, 97, 250, 3}, "stone");
  fill(world, Rect{100, 93, 200, 4}, "stone");
  const ActorId id = world.add_actor({.x = 10.25, .y = 0});
  SandActor actor = world.move_actor(id, 10.5, 500);
  EXPECT_EQ(actor.def.x, 20.75);
  EXPECT_EQ(actor.def.y, 88);
  EXPECT_TRUE(actor.on_ground);
  EXPECT_FALSE(actor.blocked_up || actor.blocked_left || actor.blocked_right);
  actor = walk(world, id, 0.7, 0.3, 200);
  EXPECT_EQ(actor.def.x, 94);
  EXPECT_EQ(actor.def.y, 85);
  EXPECT_TRUE(actor.blocked_right);
  EXPECT_EQ(world.move_actor(id, -0.25, 0).def.x, 93.75);
}

TEST(Actors, NoSpeedTakesItThroughAThinWall) {
  SandWorld world = yard();
  fill(world, Line{100, 0, 199, 99}, "stone");
  const ActorId id = world.add_actor({.x = 0, .y = 40, .step_height = 0});
  EXPECT_EQ(world.move_actor(id, 1000, 0).cells.x, 134);
}

TEST(Actors, ItStandsOnSandAndPloughsItOnlyIfItIsStrongEnough) {
  for (const int shove : {3, 1000}) {
    SandWorld world = yard();
    fill(world, Rect{100, 70, 60, 30}, "sand");
    world.step(400);
    const ActorId id = world.add_actor({.x = 20, .y = 88, .shove = shove});
    double highest = 88;
    for (int tick = 0; tick < 250; ++tick)
      highest = std::min(highest, walk(world, id, 1, 1, 1).def.y);
    EXPECT_EQ(count(world, "sand"), 1800);
    EXPECT_GT(world.actor(id).def.x, 200);
    EXPECT_EQ(highest < 75, shove == 3);
  }
}

TEST(Actors, SandHeapsUpOnItAndFallsWhenItGoes) {
  SandWorld world = yard();
  const ActorId id = world.add_actor({.x = 100, .y = 50, .width = 40, .height = 4});
  fill(world, Rect{115, 30, 10, 10}, "sand");
  world.step(300);
  EXPECT_EQ(world.overlap(Rect{100, 0, 40, 50})[world.material("sand")], 100);
  world.set_actor(id, {.x = 200, .y = 50});
  world.step(300);
  EXPECT_EQ(world.overlap(Rect{0, 80, 300, 20})[world.material("sand")], 100);
}

TEST(Actors, ItHoldsUpNoSolidButABodyRestsOnIt) {
  SandWorld world = yard();
  fill(world, Rect{100, 40, 2, 60}, "stone");
  fill(world, Rect{102, 40, 30, 4}, "wood");
  const ActorId id = world.add_actor({.x = 105, .y = 44, .width = 24});
  world.dig(Rect{100, 40, 2, 20});
  world.step(200);
  ASSERT_EQ(world.bodies().size(), 1);
  EXPECT_NEAR(world.bodies()[0].y, 42, 0.6);
  world.remove_actor(id);
  world.step(200);
  EXPECT_EQ(world.overlap(Rect{102, 0, 100, 70})[world.material("wood")], 0);
}

TEST(Actors, ItPushesALightCrateAndNotAHeavyOne) {
  for (const char* material : {"wood", "metal"}) {
    SandWorld world = yard();
    fill(world, Rect{50, 88, 16, 12}, material, true);
    const ActorId id = world.add_actor({.x = 30, .y = 88});
    walk(world, id, 1, 1, 100);
    ASSERT_EQ(world.bodies().size(), 1);
    if (material == std::string_view("wood")) {
      EXPECT_GT(world.bodies()[0].x, 68);
    } else {
      EXPECT_LT(world.bodies()[0].x, 60);
    }
  }
}

TEST(Actors, ARaftCarriesItThroughWaves) {
  SandWorld world = yard();
  fill(world, Rect{0, 60, 300, 40}, "water");
  fill(world, Rect{120, 52, 60, 8}, "wood", true);
  world.step(300);
  const ActorId id = world.add_actor({.x = world.bodies().at(0).x - 3, .y = 30});
  SandActor actor;
  for (int tick = 0; tick < 900; ++tick) {
    if (tick % 100 < 15 && tick < 600) world.stir(Rect{10, 60, 30, 30}, {2, 0});
    actor = walk(world, id, actor.ground_velocity.x, 0.5, 1);
  }
  EXPECT_LT(actor.def.y + 12, 60);
  EXPECT_TRUE(actor.touching[world.material("wood")]);
}

TEST(Actors, ItFeelsHeatAndNothingHarmsIt) {
  SandWorld world = yard();
  const ActorId id = world.add_actor({.x = 100, .y = 88});
  fill(world, Rect{80, 90, 50, 10}, "lava");
  world.step(5);
  EXPECT_GT(world.actor(id).heat, 200);
  world.explode(103, 94, 10);
  world.step(50);
  EXPECT_EQ(world.actor(id).cells, (Rect{100, 88, 6, 12}));
  EXPECT_LT(world.overlap(Rect{95, 100, 16, 4})[world.material("stone")], 40);
}

TEST(Actors, AnyPlayKeepsAllMatterAndGoesOnAlikeFromASave) {
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 dice(seed);
    const auto any = [&](int below) { return static_cast<int>(dice() % below); };
    SandWorld world({.width = 150, .height = 100, .seed = seed, .levelling = seed != 0},
                    {.threads = 1});
    for (int i = 0; i < 16; ++i)
      fill(world, Circle{any(150), 20 + any(80), 4.0 + any(14)},
           std::array{"wall", "gravel", "water", "oil"}[i % 4]);
    const std::vector<std::int64_t> before = world.counts();
    for (int i = 0; i < 4; ++i)
      world.add_actor(
          {1.0 * any(140), 1.0 * any(90), 1 + any(14), 1 + any(14), any(5), any(2) * 500});
    SandWorld twin = reopened(world);
    for (int tick = 0; tick < 300; ++tick) {
      if (tick % 37 == 0) twin = reopened(world, {.threads = 2});
      for (const ActorId id : world.actors()) {
        const double dx = tick % 100 < 60 ? (any(90) - 45) / 10.0 : 0;
        const double dy = tick % 100 < 60 ? (any(90) - 40) / 10.0 : 0;
        for (SandWorld* each : {&world, &twin}) each->move_actor(id, dx, dy);
      }
      for (SandWorld* each : {&world, &twin}) each->step();
      ASSERT_EQ(twin.hash(), world.hash()) << "at tick " << tick;
    }
    EXPECT_EQ(world.overlap(world.bounds()), before);
    EXPECT_EQ(world.counts(), before);
  }
}

TEST(Actors, BadOnesAndStaleHandlesAreRefused) {
  SandWorld world = yard();
  const ActorId id = world.add_actor({});
  const std::uint64_t hash = world.hash();
  EXPECT_TRUE(fails_with([&] { world.add_actor({.width = 0}); }, ErrorCode::bad_value));
  EXPECT_TRUE(fails_with([&] { world.set_actor(id, {.x = NAN}); }, ErrorCode::bad_value));
  EXPECT_TRUE(fails_with([&] { world.move_actor(id, NAN, 0); }, ErrorCode::bad_value));
  EXPECT_EQ(world.hash(), hash);
  world.remove_actor(id);
  EXPECT_NE(reopened(world).add_actor({}), id);
  EXPECT_TRUE(fails_with([&] { world.move_actor(id, 1, 0); }, ErrorCode::stale_handle));
}

}  // namespace
}  // namespace alluvium::test
