#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

constexpr int boxes = 2000;

/// Many small boxes of wall, each holding `upper` on `lower`, for measuring a chance.
World boxed_pairs(std::string_view upper, std::string_view lower) {
  World world = make_world({.width = 200, .height = 60});
  paint(world, "wall", whole(world));
  for (int i = 0; i < boxes; ++i) {
    world.place(2 * (i % 100), 3 * (i / 100), id(upper));
    world.place(2 * (i % 100), (3 * (i / 100)) + 1, id(lower));
  }
  return world;
}

void expect_share(int changed, double chance, int ticks) {
  const double share = 1 - std::pow(1 - chance, ticks);
  EXPECT_NEAR(changed, boxes * share, 4 * std::sqrt(boxes * share * (1 - share)));
}

TEST(Reactions, ContactsHappenAtTheirStatedChance) {
  struct Case {
    const char* agent;
    const char* victim;
    int one_in;
  };
  for (const Case c : {Case{"fire", "wood", 4},
                       {"ember", "wood", 4},
                       {"lava", "wood", 8},
                       {"fire", "oil", 12},
                       {"ember", "oil", 12},
                       {"lava", "oil", 12},
                       {"lava", "sand", 10},
                       {"lava", "ash", 1},
                       {"acid", "ash", 1},
                       {"acid", "gunpowder", 3},
                       {"acid", "sand", 5},
                       {"acid", "ice", 8},
                       {"acid", "wood", 10},
                       {"acid", "oil", 12},
                       {"acid", "stone", 20},
                       {"acid", "obsidian", 40}}) {
    SCOPED_TRACE(std::string(c.agent) + " on " + c.victim);
    World world = boxed_pairs(c.agent, c.victim);
    world.advance(2);
    expect_share(boxes - count(world, c.victim), 1.0 / c.one_in, 2);
  }
}

TEST(Reactions, AChanceDoesNotGrowWithTheNumberOfContacts) {
  World world = boxed_pairs("fire", "wood");
  for (const Place point : find_all(world, "wood")) world.place(point.x + 1, point.y, id("fire"));
  world.advance();
  expect_share(boxes - count(world, "wood"), 0.25, 1);
}

TEST(Reactions, CornersDoNotTouch) {
  World world = make_world({.width = 2, .height = 2});
  paint(world, "wall", whole(world));
  world.place(0, 0, id("acid"));
  world.place(1, 1, id("ash"));
  world.advance(50);
  EXPECT_EQ(count(world, "ash"), 1);
}

TEST(Wall, NothingAffectsIt) {
  for (const char* name : {"lava", "acid", "fire", "water"}) {
    World world = boxed_pairs(name, "wall");
    world.advance(30);
    EXPECT_EQ(count(world, "wall"), (200 * 60) - boxes) << name;
  }
}

TEST(Stone, MeltsRarelyAndOnlyWhenHot) {
  World world = make_world({.width = 200, .height = 60});
  for (int y = 0; y < 30; y += 6) {
    paint(world, "lava", Rect{0, y, 200, 2});
    paint(world, "concrete", Rect{0, y + 2, 200, 4});
    paint(world, "stone", Rect{0, y + 3, 200, 2});
  }
  paint(world, "stone", Rect{0, 45, 200, 15});
  const int hot = count(world, "stone", {0, 0, 200, 30});
  world.advance(900);
  const int melted = count(world, "lava") - 2000;
  EXPECT_GT(melted, 8);
  EXPECT_LT(melted, hot / 10);
  EXPECT_EQ(count(world, "stone", {0, 45, 200, 15}), 3000);
}

TEST(Lava, APoolSinksIntoRockOverMinutesNotSeconds) {
  World world = make_world({.width = 40, .height = 40});
  paint(world, "lava", Rect{0, 0, 40, 10});
  paint(world, "stone", Rect{0, 10, 40, 30});
  world.advance(std::int64_t{40} * sand::ticks_per_second);
  const double rows = (1200 - count(world, "stone")) / 40.0;
  EXPECT_GT(rows, 0.5);
  EXPECT_LT(rows, 5);
}

TEST(Lava, AndWaterMakeObsidianAndSteam) {
  World world = make_world({.width = 3, .height = 3});
  paint(world, "water", Rect{0, 1, 3, 2});
  paint(world, "wall", Rect{0, 0, 3, 1});
  world.place(1, 0, id("lava"));
  world.advance();
  EXPECT_EQ(world.cell(1, 0).material, id("obsidian"));
  EXPECT_EQ(count(world, "steam"), 4);
  EXPECT_EQ(count(world, "water"), 2);
}

TEST(Lava, GivesOffEmbersAndSmoke) {
  World world = boxed_pairs("empty", "lava");
  world.advance(18);
  const int embers = count(world, "ember");
  const int smoke = count(world, "smoke");
  expect_share(embers + smoke, (1.0 / 500) + (1.0 / 200), 18);
  EXPECT_NEAR(static_cast<double>(embers) / (embers + smoke), 2.0 / 7, 0.1);
}

TEST(Water, BoilsNearLavaWithoutTouchingItAndNotFarAway) {
  World world = make_world({.width = 60, .height = 30});
  paint(world, "concrete", whole(world));
  paint(world, "lava", Rect{0, 0, 10, 30});
  paint(world, "water", Rect{14, 0, 1, 30});
  paint(world, "water", Rect{26, 0, 1, 30});
  world.advance(500);
  EXPECT_GT(count(world, "steam", {14, 0, 1, 30}), 26);
  EXPECT_EQ(count(world, "water", {26, 0, 1, 30}), 30);
}

TEST(Water, PutsFireAndEmbersOut) {
  for (const char* name : {"fire", "ember"}) {
    World world = boxed_pairs(name, "water");
    world.advance();
    EXPECT_EQ(count(world, name), 0);
  }
}

TEST(Ice, FreezesTheWaterThatItTouches) {
  World world = boxed_pairs("water", "ice");
  world.advance(50);
  expect_share(count(world, "ice") - boxes, 1.0 / 200, 50);
}

TEST(Ice, MeltsAboveThirtyAndThenFreezesNothing) {
  for (const int heat : {30, 31}) {
    World world = boxed_pairs("wall", "ice");
    for (int tick = 0; tick < 10; ++tick) {
      for (const Place point : find_all(world, "ice")) world.set_heat(point.x, point.y, heat);
      world.advance();
    }
    expect_share(count(world, "water"), heat > 30 ? 1.0 / 50 : 0, 10);
  }
  World world = boxed_pairs("water", "ice");
  const auto ice = find_all(world, "ice");
  for (const Place point : ice) world.set_heat(point.x, point.y, 40);
  world.advance();
  for (const Place point : ice) ASSERT_EQ(world.cell(point.x, point.y - 1).material, id("water"));
}

TEST(Lifetimes, EachMortalLivesWithinItsRange) {
  struct Case {
    const char* name;
    int shortest;
    int longest;
  };
  for (const Case c :
       {Case{"fire", 20, 180}, {"ember", 20, 70}, {"smoke", 80, 143}, {"steam", 1600, 4100}}) {
    World world = boxed_pairs(c.name, "wall");
    const auto alive_at = [&](int tick) {
      world.advance(tick - world.ticks());
      return world.counts()[id(c.name)];
    };
    EXPECT_EQ(alive_at(c.shortest - 1), boxes) << c.name;
    EXPECT_NEAR(alive_at((c.shortest + c.longest) / 2), boxes / 2.0, boxes / 10.0) << c.name;
    EXPECT_EQ(alive_at(c.longest), 0) << c.name;
  }
}

TEST(Lifetimes, EachMortalLeavesItsRemains) {
  World fire = boxed_pairs("fire", "wall");
  fire.advance(180);
  expect_share(count(fire, "ash"), 0.1, 1);

  World steam = boxed_pairs("steam", "wall");
  steam.advance(4100);
  EXPECT_EQ(count(steam, "water"), boxes);

  World ember = boxed_pairs("ember", "wall");
  ember.advance(39);  // Some have died, but none of the fires that they left.
  const int fires = count(ember, "fire");
  EXPECT_EQ(count(ember, "ember") + fires + count(ember, "smoke"), boxes);
  EXPECT_NEAR(static_cast<double>(fires) / (fires + count(ember, "smoke")), 0.25, 0.06);
}

TEST(Fire, ClingsToFuelAndOtherwiseRises) {
  for (const char* floor : {"wood", "wall"}) {
    World world = make_world({.width = 200, .height = 30});
    paint(world, floor, Rect{0, 29, 200, 1});
    paint(world, "fire", Rect{0, 28, 200, 1});
    world.advance(4);
    int stayed = 0;
    const auto standing = find_all(world, floor, {0, 29, 200, 1});
    for (const Place point : standing)
      stayed += world.cell(point.x, 28).material == id("fire") ? 1 : 0;
    if (id(floor) == id("wood")) {
      EXPECT_EQ(stayed, std::ssize(standing));
    } else {
      EXPECT_LT(stayed, 110);
    }
  }
}

TEST(Fire, BurnsALogAwayToSmokeAndAshAndThenAllSleeps) {
  World world = make_world({.width = 90, .height = 60});
  paint(world, "wood", Rect{20, 45, 50, 15});
  paint(world, "fire", Rect{20, 44, 50, 1});
  world.advance(90);
  EXPECT_GT(count(world, "smoke"), 50);
  ASSERT_TRUE(settle(world));
  EXPECT_LT(count(world, "wood"), 30);
  EXPECT_NEAR(count(world, "ash"), 80, 30);
}

TEST(Acid, KeepsEatingAPileThatWouldOtherwiseSleep) {
  World world = make_world({.width = 1, .height = 40});
  paint(world, "obsidian", whole(world));
  world.place(0, 0, id("acid"));
  ASSERT_TRUE(settle(world));
  EXPECT_EQ(count(world, "obsidian"), 0);
}

}  // namespace
}  // namespace alluvium::test
