#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "sand/field/field.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

constexpr double gravity = sand::field_gravity;

sand::BodyView only_body(const World& world) {
  EXPECT_EQ(world.body_count(), 1);
  return world.body_count() > 0 ? world.bodies()[0] : sand::BodyView();
}

TEST(Contacts, ABodyFallsAsGalileoSays) {
  World world = make_world({.width = 60, .height = 300});
  paint_loose(world, "metal", Rect{20, 10, 10, 10});
  world.advance(16);
  EXPECT_NEAR(only_body(world).y - 15, gravity * 16 * 16 / 2, 2);
}

TEST(Contacts, APendulumHasItsPeriodAndComesToRest) {
  for (const int length : {30, 60, 140}) {
    World world = make_world({.width = 200, .height = 170});
    paint_loose(world, "wood", Rect{99, 10, 3, length});
    world.add_pin({100, 10});
    const double arm = (length - 1) / 2.0;
    const double inertia = (arm * arm) + (((length * length) + 9) / 12.0);
    const double period = 2 * std::numbers::pi * std::sqrt(inertia / (gravity * arm));
    const double spin = 0.2 * 2 * std::numbers::pi / period;
    world.launch(100, 10, {-spin * arm, 0}, spin * 180 / std::numbers::pi);
    for (int crossings = 0; crossings < 10 && world.ticks() < 2000;) {
      const double before = only_body(world).angle;
      world.advance();
      crossings += int{before * only_body(world).angle < 0};
    }
    EXPECT_NEAR(static_cast<double>(world.ticks()) / 5 / period, 1, 0.02) << length;
    EXPECT_TRUE(settle(world, 8000)) << length;
  }
}

TEST(Contacts, TenStackedCratesStandAndSleepUntilOneIsTakenAway) {
  for (const auto& [width, height, gap] :
       {std::array{10, 10, 1}, std::array{16, 12, 2}, std::array{20, 8, 4}}) {
    World world = make_world({.width = 160, .height = 160});
    for (int i = 0; i < 10; ++i)
      paint_loose(world, "wood",
                  Rect{70 + (i % gap), 160 - height - (i * (height + gap)), width, height});
    ASSERT_TRUE(settle(world, 600)) << width;
    EXPECT_EQ(world.body_count(), 10);
    EXPECT_EQ(count(world, "wood", {66, 160 - (10 * height), width + 12, 10 * height}),
              10 * width * height);
    world.paint({0, 160 - height, 160, height}, {});
    world.advance(12);
    EXPECT_EQ(count(world, "wood", {0, 0, 160, 158 - (9 * height)}), 0);
  }
}

TEST(Contacts, NoBodyAtTopSpeedPassesAWallOfOneCell) {
  for (std::uint64_t seed = 1; seed <= 60; ++seed) {
    Picker pick(seed);
    World world = make_world({.width = 160, .height = 160});
    // It is level, upright, or anything between, and the body starts above it and to its right.
    const std::array<sand::Line, 4> lines{
        {{0, 120, 159, 120}, {40, 0, 40, 159}, {0, 0, 159, 159}, {0, 70, 159, 140}}};
    const sand::Line line = lines[seed % 4];
    paint(world, "wall", line);
    const Rect rect{pick.between(100, 120), pick.between(10, 40),
                    pick.between(1, seed % 3 == 0 ? 30 : 4), pick.between(1, 20)};
    paint_loose(world, "metal", rect);
    if (seed % 5 == 0) paint_loose(world, "metal", sand::Circle{140, 12, 6});
    world.launch(140, 12, {-10, 11});
    world.launch(rect.x, rect.y, {seed % 4 == 0 ? 0.0 : -15.0, seed % 4 == 1 ? -2.0 : 15.0},
                 pick.between(-30, 30));
    for (; world.ticks() < 40; world.advance()) {
      for (const auto& [x, y] : find_all(world, "metal")) {
        ASSERT_LT(((line.x1 - line.x0) * (y - line.y0)) - ((line.y1 - line.y0) * (x - line.x0)), 0)
            << "seed " << seed << ", tick " << world.ticks();
      }
    }
  }
}

TEST(Contacts, NorDoesOneThatSkimsTheGroundIntoAFence) {
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    Picker pick(seed);
    World world = make_world({.width = 120, .height = 60});
    paint(world, "wall", sand::Line{0, 50, 119, 50 - pick.between(0, 20), 2});
    paint(world, "wall", Rect{70, 0, 1, 60});
    const int height = pick.between(1, 5);
    paint_loose(world, "metal", Rect{10, 45 - height, pick.between(1, 9), height});
    world.launch(10, 44, {15, 0.5 * pick.between(0, 6)}, pick.between(-20, 20));
    for (; world.ticks() < 12; world.advance())
      ASSERT_EQ(count(world, "metal", {70, 0, 50, 60}), 0) << seed;
  }
}

TEST(Contacts, NorDoesALightOneThatAHeavyOneLandsOn) {
  for (const int fall : {2, 28, 90}) {
    World world = make_world({.width = 100, .height = 160});
    paint(world, "wall", Rect{0, 140, 100, 1});
    paint_loose(world, "wood", Rect{35, 138, 30, 2});
    paint_loose(world, "metal", Rect{30, 98 - fall, 40, 40});
    for (; world.ticks() < 60; world.advance())
      ASSERT_EQ(count(world, "empty", {0, 141, 100, 19}), 1900) << fall;
    EXPECT_EQ(world.bodies()[0].cells, 1600) << fall;
  }
}

TEST(Contacts, ABodyWithAHollowInItStandsStill) {
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    Picker pick(seed);
    World world = make_world({.width = 160, .height = 90});
    paint(world, "stone", Rect{0, 80, 160, 10});
    const int width = pick.between(14, 50);
    const int height = pick.between(14, 45);
    paint_loose(world, "wood", Rect{50, 80 - height, width, height});
    paint_loose(world, "metal", Rect{50 + pick.between(0, width - 4), 80 - height, 4, 4});
    paint(world, "empty",
          Rect{52 + pick.between(0, width - 12), 85 - height, pick.between(1, 8),
               pick.between(1, 6)});
    world.advance();
    const double x = only_body(world).x;
    EXPECT_TRUE(settle(world, 100)) << seed;
    EXPECT_NEAR(only_body(world).x, x, 0.2) << seed;
  }
}

TEST(Contacts, ABlockSlidesAsFarAsItsFrictionSays) {
  const auto distance = [](const char* name) {
    World world = make_world({.width = 400, .height = 40});
    paint(world, name, Rect{0, 36, 400, 4});
    paint_loose(world, name, Rect{10, 30, 20, 6});
    world.launch(12, 32, {3, 0});
    EXPECT_TRUE(settle(world));
    return only_body(world).x - 20;
  };
  EXPECT_NEAR(distance("stone"), 9 / (2 * gravity * 0.594), 1);
  EXPECT_NEAR(distance("ice"), 9 / (2 * gravity * 0.066), 10);
}

TEST(Contacts, ABallRollsDownASlopeOnWhichABlockStays) {
  World world = make_world({.width = 300, .height = 160});
  paint(world, "stone", sand::Line{0, 40, 299, 150, 3});
  paint_loose(world, "stone", Rect{10, 34, 20, 8});
  paint_loose(world, "stone", sand::Circle{70, 52, 10});
  world.advance(20);
  const sand::BodyView ball = world.bodies()[1];
  EXPECT_GT(ball.velocity.x, 1.5);
  EXPECT_NEAR(
      ball.spin * std::numbers::pi / 180 * 10.4 / std::hypot(ball.velocity.x, ball.velocity.y), 1,
      0.25);
  world.advance(100);
  EXPECT_LT(world.bodies()[0].x, 30);
}

TEST(Contacts, ACollisionKeepsMomentum) {
  World world = make_world({.width = 300, .height = 300, .edges = sand::Edges::open});
  paint_loose(world, "metal", Rect{60, 20, 10, 10});
  paint_loose(world, "wood", Rect{100, 10, 30, 40});
  world.launch(60, 20, {8, 0});
  world.advance(8);
  const auto bodies = world.bodies();
  ASSERT_EQ(bodies.size(), 2);
  EXPECT_GT(bodies[0].velocity.x, 2);
  EXPECT_NEAR((720 * bodies[0].velocity.x) + (780 * bodies[1].velocity.x), 780 * 8, 150);
}

/// Empty cells with the body on all four sides.
int count_holes(const World& world, Rect rect) {
  return static_cast<int>(std::ranges::count_if(find_all(world, "empty", rect), [&](Place place) {
    return std::ranges::none_of(sand::sides, [&](sand::Point side) {
      return world.cell(place.x + side.x, place.y + side.y).material == sand::empty_id;
    });
  }));
}

TEST(Contacts, AMotorKeepsItsSpeedAndTenThousandTicksOfItLoseNoCellAndShowNoHole) {
  World world = make_world({.width = 48, .height = 48});
  paint_loose(world, "wood", Rect{10, 18, 29, 11});
  paint_loose(world, "metal", sand::Circle{26, 22, 9});
  world.add_pin({24, 24, 3.7});
  const int wood = count(world, "wood");
  const int metal = count(world, "metal");
  double turned = 0;
  while (world.ticks() < 10000) {
    const double before = only_body(world).angle;
    world.advance();
    turned += std::remainder(only_body(world).angle - before, 360);
    if (world.ticks() > 1000 && world.ticks() % 20 != 0) continue;
    ASSERT_EQ(count(world, "wood"), wood);
    ASSERT_EQ(count(world, "metal"), metal);
    ASSERT_EQ(count_holes(world, whole(world)), 0) << "tick " << world.ticks();
  }
  EXPECT_NEAR(turned / 37000, 1, 0.002);
}

TEST(Contacts, TheHandLiftsABodyThrowsItAndLetsGoWhenItIsForgotten) {
  World world = make_world({.width = 400, .height = 200});
  paint_loose(world, "metal", Rect{20, 180, 20, 20});
  EXPECT_FALSE(world.grab(100, 100));
  ASSERT_TRUE(world.grab(30, 182));
  world.drag(50, 60);
  world.advance(60);
  EXPECT_NEAR(only_body(world).x, 50, 3);
  EXPECT_NEAR(only_body(world).y, 68, 3);
  for (int x = 50; x < 150; x += 8, world.advance()) world.drag(x, 60);
  world.release();
  world.advance(5);
  EXPECT_NEAR(only_body(world).velocity.x, 8, 1.5);
  ASSERT_TRUE(settle(world, 1000));
  ASSERT_TRUE(world.grab(static_cast<int>(only_body(world).x), 190));
  world.drag(200, 20);
  ASSERT_TRUE(settle(world, 1000));
  EXPECT_GT(only_body(world).y, 185);
}

TEST(Contacts, WhatLeavesAnOpenWorldIsGone) {
  World world = make_world({.width = 60, .height = 60, .edges = sand::Edges::open});
  paint_loose(world, "wood", sand::Line{10, 10, 40, 30, 5});
  ASSERT_TRUE(settle(world, 100));
  EXPECT_EQ(world.body_count(), 0);
  EXPECT_EQ(world.counts()[sand::empty_id], 3600);
}

TEST(Grains, ABodyRestsOnSandPloughsIntoItWhenFastAndFollowsItDown) {
  const auto depth = [](const char* bed, int fall) {
    World world = make_world({.width = 160, .height = 200});
    paint(world, bed, Rect{0, 140, 160, 60});
    paint_loose(world, "concrete", Rect{70, 124 - fall, 20, 16});
    EXPECT_TRUE(settle(world, 1500)) << bed << fall;
    EXPECT_EQ(count(world, bed), 160 * 60);
    const double sunk = only_body(world).y - 132;
    world.paint({0, 190, 160, 10}, {});
    EXPECT_TRUE(settle(world, 1500)) << bed << fall;
    EXPECT_GT(only_body(world).y - 132, std::min(sunk + 7, 55.0));
    return sunk;
  };
  EXPECT_NEAR(depth("sand", 0), 0, 1.5);
  EXPECT_GT(depth("sand", 110), 4);
  EXPECT_LT(depth("sand", 110), 30);
  EXPECT_GT(depth("snow", 0), 20);
}

TEST(Grains, ABodyThatHoldsThemFallsAsFastAsOneThatDoesNot) {
  World world = make_world({.width = 150, .height = 200});
  for (const int x : {10, 60, 110}) paint_loose(world, "wood", Rect{x, 40, 30, 2});
  paint(world, "sand", Rect{60, 30, 30, 10});
  paint_loose(world, "wood", Rect{110, 12, 30, 28});
  paint(world, "sand", Rect{112, 14, 26, 26});
  world.advance(8);
  ASSERT_EQ(world.body_count(), 3);
  for (const sand::BodyView& body : world.bodies()) EXPECT_NEAR(body.velocity.y, 8 * gravity, 0.5);
}

TEST(Grains, TheyBuryABodyAndWeighOnIt) {
  World world = make_world({.width = 200, .height = 120});
  paint_loose(world, "wood", Rect{20, 110, 14, 10});
  paint(world, "sand", Rect{0, 40, 60, 40});
  paint_loose(world, "wood", Rect{110, 60, 81, 5});
  world.add_pin({150, 62});
  paint(world, "sand", Rect{175, 56, 10, 4});
  world.advance(15);
  EXPECT_GT(world.body_at(150, 62).value_or(sand::BodyView()).angle, 5);
  world.advance(200);
  EXPECT_EQ(count(world, "wood", {18, 109, 18, 11}), 140);
  EXPECT_EQ(count(world, "sand", {20, 100, 14, 8}), 14 * 8);
}

}  // namespace
}  // namespace alluvium::test
