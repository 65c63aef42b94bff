#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

constexpr int boxes = 2000;

/// Many small boxes of wall, each holding `upper` on `lower`, for measuring a chance.
World boxed_pairs(std::string_view upper, std::string_view lower) {
  static const auto materials = built_in_and("{ name = 'steam', reactions = [] }");
  World world = make_world({.width = 200, .height = 60, .materials = materials});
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
  for (const Case c : {Case{"fire", "sawdust", 4},
                       {"ember", "sawdust", 4},
                       {"fire", "oil", 24},
                       {"ember", "oil", 24},
                       {"lava", "oil", 24},
                       {"lava", "ash", 1},
                       {"acid", "ash", 3},
                       {"acid", "gunpowder", 3},
                       {"acid", "sand", 6},
                       {"acid", "ice", 6},
                       {"acid", "wood", 10},
                       {"acid", "oil", 10},
                       {"acid", "stone", 25},
                       {"acid", "obsidian", 25}}) {
    SCOPED_TRACE(std::string(c.agent) + " on " + c.victim);
    World world = boxed_pairs(c.agent, c.victim);
    world.advance(2);
    expect_share(boxes - count(world, c.victim), 1.0 / c.one_in, 2);
  }
}

TEST(Reactions, AChanceDoesNotGrowWithTheNumberOfContacts) {
  World world = boxed_pairs("fire", "plant");
  for (const Place point : find_all(world, "plant")) world.place(point.x + 1, point.y, id("fire"));
  world.advance();
  expect_share(boxes - count(world, "plant"), 0.2, 1);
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
  expect_share(embers + smoke, (1.0 / 1500) + (1.0 / 600), 18);
  EXPECT_NEAR(static_cast<double>(embers) / (embers + smoke), 2.0 / 7, 0.15);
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

TEST(Lifetimes, EachMortalLivesWithinItsRange) {
  struct Case {
    const char* name;
    int shortest;
    int longest;
  };
  for (const Case c :
       {Case{"fire", 12, 70}, {"ember", 20, 70}, {"smoke", 120, 250}, {"steam", 1600, 4100}}) {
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
  fire.advance(70);
  expect_share(count(fire, "ash"), 0.01, 1);
  expect_share(count(fire, "smoke"), 0.125, 1);

  World steam = boxed_pairs("steam", "wall");
  steam.advance(4100);
  EXPECT_EQ(count(steam, "water"), boxes);

  World ember = boxed_pairs("ember", "wall");
  ember.advance(31);  // Some have died, but none of the fires that they left.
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

TEST(Fire, ALogCharsGlowsAndSmokesForTenSecondsAndThenAllSleeps) {
  World world = make_world({.width = 90, .height = 90});
  paint(world, "wood", Rect{20, 82, 40, 8});
  paint(world, "fire", Rect{20, 81, 40, 1});
  world.advance(660);
  EXPECT_GT(count(world, "burning wood"), 20);
  EXPECT_GT(count(world, "charcoal"), 20);
  EXPECT_GT(count(world, "smoke"), 30);
  ASSERT_TRUE(settle(world));
  EXPECT_LT(count(world, "wood") + count(world, "charcoal"), 80);
  EXPECT_GT(count(world, "ash"), 15);
}

TEST(Fire, GoesOutInASealedRoomButNotInOneWithAVent) {
  for (const char* fuel : {"wood", "coal", "oil"}) {
    const auto left_after = [&](bool is_sealed) {
      World world = make_world({.width = 70, .height = 80});
      paint(world, "wall", Rect{0, 30, is_sealed ? 70 : 40, 2});
      paint(world, fuel, Rect{0, 68, 70, 12});
      paint(world, "fire", Rect{10, 66, 50, 2});
      EXPECT_TRUE(settle(world, 40000)) << fuel;
      return count(world, fuel) + count(world, "charcoal");
    };
    const int in_the_open = left_after(false);
    EXPECT_LT(in_the_open, 840 / 2) << fuel;
    EXPECT_GT(left_after(true), in_the_open + (840 / 4)) << fuel;
  }
}

TEST(Fire, CoalSmokes) {
  World world = make_world({.width = 60, .height = 90});
  paint(world, "coal", Rect{0, 82, 60, 8});
  paint(world, "fire", Rect{0, 80, 60, 2});
  world.advance(900);
  EXPECT_GT(count(world, "smoke"), 60);
}

TEST(Acid, IsSpentAsItEatsAFewCellsForEach) {
  World world = make_world({.width = 98, .height = 120});
  paint(world, "stone", Rect{0, 60, 98, 60});
  paint(world, "acid", Rect{45, 50, 10, 10});
  ASSERT_TRUE(settle(world));
  EXPECT_EQ(count(world, "acid"), 0);
  EXPECT_NEAR((98 * 60) - count(world, "stone"), 400, 140);
}

}  // namespace
}  // namespace alluvium::test
