#include <gtest/gtest.h>

#include <alluvium/sand.hpp>
#include <limits>

#include "support/errors.hpp"

namespace alluvium::test {
namespace {

/// 160 by 100, with a crate of 10 by 10 in the air.
SandWorld with_crate() {
  SandWorld world({.width = 160, .height = 100}, {.threads = 1});
  world.paint(Rect{20, 20, 10, 10}, {.material = world.material("wood"), .loose = true});
  return world;
}

TEST(LibraryBodies, WhatIsPaintedLooseFallsWholeAndSleeps) {
  SandWorld world = with_crate();
  world.make_bodies();
  EXPECT_EQ(world.body_at(20, 20).value_or(SandBody()).bounds, (Rect{20, 20, 10, 10}));
  EXPECT_FALSE(world.body_at(19, 20));
  world.step(200);
  ASSERT_EQ(world.bodies().size(), 1);
  const SandBody crate = world.bodies().front();
  EXPECT_EQ(crate.cells, 100);
  EXPECT_NEAR(crate.y, 95, 1);
  EXPECT_TRUE(crate.asleep);
}

TEST(LibraryBodies, WhatIsCutOffFallsOnlyWithCollapseAndWhatIsLoosenedAlways) {
  for (const bool collapse : {true, false}) {
    SandWorld world({.width = 60, .height = 60, .collapse = collapse}, {.threads = 1});
    world.paint(Rect{20, 10, 6, 50}, {.material = world.material("wood")});
    world.paint(Rect{0, 40, 60, 5}, {});
    world.make_bodies();
    EXPECT_EQ(world.bodies().size(), collapse ? 1 : 0);
    world.loosen(Circle{23, 55, 20});
    world.make_bodies();
    EXPECT_TRUE(world.body_at(23, 55));
  }
}

TEST(LibraryBodies, AMotorTurnsItsBodyUntilThePinIsRemoved) {
  SandWorld world = with_crate();
  const SandPin motor{.x = 25, .y = 25, .spin = -3};
  world.add_pin(motor);
  world.step(20);
  EXPECT_EQ(world.pins(), std::vector{motor});
  EXPECT_NEAR(world.bodies().at(0).spin, -3, 0.1);
  EXPECT_NEAR(world.bodies().at(0).angle, -60, 5);
  world.remove_pins(world.bounds());
  world.step(60);
  EXPECT_GT(world.bodies().at(0).y, 85);
}

TEST(LibraryBodies, AreCarriedAndThrownAndGoOnAlikeFromASnapshot) {
  SandWorld world = with_crate();
  EXPECT_FALSE(world.grab(100, 20));
  ASSERT_TRUE(world.grab(25, 25));
  world.drag(80, 30);
  const SandSnapshot held = world.snapshot();
  world.step(60);
  EXPECT_NEAR(world.bodies().at(0).x, 80, 2);
  const std::uint64_t carried = world.hash();
  world.restore(held);
  world.step(60);
  EXPECT_EQ(world.hash(), carried);

  world.release();
  EXPECT_FALSE(world.launch(5, 5, {3, 0}));
  ASSERT_TRUE(world.launch(80, 30, {3, -2}, 5));
  world.step(5);
  EXPECT_NEAR(world.bodies().at(0).velocity.x, 3, 0.2);
  EXPECT_NEAR(world.bodies().at(0).spin, 5, 0.2);
}

TEST(LibraryBodies, BadArgumentsAreRefusedAndChangeNothing) {
  SandWorld world = with_crate();
  const std::uint64_t before = world.hash();
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  constexpr int far = std::numeric_limits<int>::max();
  const auto refuses = [](const auto& call) { return fails_with(call, ErrorCode::bad_value, {}); };
  EXPECT_TRUE(refuses([&] { world.add_pin({25, 25, 46}); }));
  EXPECT_TRUE(refuses([&] { world.add_pin({25, 25, nan}); }));
  EXPECT_TRUE(refuses([&] { world.add_pin({far, 25}); }));
  EXPECT_TRUE(refuses([&] { world.grab(far, 0); }));
  EXPECT_TRUE(refuses([&] { world.drag(0, far); }));
  EXPECT_TRUE(refuses([&] { world.launch(25, 25, {nan, 0}); }));
  EXPECT_TRUE(refuses([&] { world.launch(25, 25, {}, nan); }));
  EXPECT_TRUE(refuses([&] { world.loosen(Rect{0, 0, -1, 5}); }));
  EXPECT_FALSE(world.body_at(far, -far));
  EXPECT_EQ(world.hash(), before);
}

}  // namespace
}  // namespace alluvium::test
