#include <gtest/gtest.h>

#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

void erase(World& world, Rect rect) { world.paint(rect, {}); }

/// A slab on a post, which stands on that.
World make_table(const char* footing, int footing_row, sand::WorldDef def = {}) {
  def.width = 150;
  def.height = 100;
  World world = make_world(def);
  paint(world, footing, Rect{58, footing_row, 12, 4});
  paint(world, "wood", Rect{62, 50, 4, footing_row - 50});
  paint(world, "stone", Rect{34, 40, 60, 10});
  return world;
}

TEST(Collapse, WhatWasDrawnStaysEvenInMidAir) {
  World world = make_table("stone", 70);
  ASSERT_TRUE(settle(world, 10));
  EXPECT_EQ(world.body_count(), 0);
  EXPECT_EQ(count(world, "stone", {34, 40, 60, 10}), 600);
}

TEST(Collapse, APartThatNoLongerReachesTheEdgeOrWallFallsHoweverLargeItIs) {
  for (const auto& [footing, row] : {std::pair("stone", 96), std::pair("wall", 70)}) {
    World world = make_table(footing, row);
    erase(world, {62, 56, 4, 8});
    world.advance(6);
    ASSERT_EQ(world.body_count(), 1) << footing;
    EXPECT_EQ(world.bodies()[0].cells, 600 + 24);
    EXPECT_GT(world.bodies()[0].bounds.y, 45);
    EXPECT_EQ(count(world, footing, {58, row, 12, 4}), 48);
  }
}

TEST(Collapse, OfAPieceThatNothingHeldTheLargestPartStays) {
  World world = make_table("stone", 70);
  erase(world, {62, 56, 4, 8});
  ASSERT_TRUE(settle(world, 500));
  EXPECT_EQ(count(world, "stone", {34, 40, 60, 10}), 600);
  EXPECT_EQ(count(world, "stone", {0, 84, 150, 16}), 48);
}

TEST(Collapse, ErasingTheWallThatHeldAPieceLetsAllOfItFall) {
  World world = make_table("wall", 70);
  erase(world, {58, 70, 12, 4});
  world.advance();
  ASSERT_EQ(world.body_count(), 1);
  EXPECT_EQ(world.bodies()[0].cells, 600 + 80);
}

TEST(Collapse, ACornerIsEnoughToHoldAndACutThatIsMendedInTimeIsNone) {
  World world = make_table("stone", 96);
  erase(world, {63, 60, 3, 1});
  erase(world, {62, 61, 1, 1});
  world.advance();
  erase(world, {62, 70, 4, 3});
  paint(world, "metal", Rect{62, 70, 1, 3});
  world.advance();
  EXPECT_EQ(world.body_count(), 0);
}

TEST(Collapse, NothingFallsWhenItIsOff) {
  World world = make_table("stone", 96, {.collapse = false});
  erase(world, {62, 56, 4, 8});
  ASSERT_TRUE(settle(world, 10));
  EXPECT_EQ(count(world, "stone", {34, 40, 60, 10}), 600);
}

TEST(Collapse, FireAcidAndABlastEachCutAPost) {
  for (const char* means : {"fire", "acid", "gunpowder"}) {
    World world = make_table("wall", 96);
    paint(world, "wall", Rect{50, 80, 2, 20});
    paint(world, "wall", Rect{76, 80, 2, 20});
    paint(world, means, Rect{52, 86, 10, 10});
    if (id(means) == id("gunpowder")) paint(world, "fire", Rect{60, 85, 2, 1});
    for (; world.ticks() < 1500 && world.body_count() == 0;) world.advance();
    EXPECT_TRUE(std::ranges::any_of(world.bodies(), [](const auto& body) {
      return body.cells >= 600;
    })) << means;
  }
}

TEST(Collapse, ACrumbBecomesRubbleAndOneThatHasNoRubbleIsKept) {
  for (const auto& [name, left] : {std::pair("stone", "sand"), std::pair("wax", "wax")}) {
    World world = make_world({.width = 40, .height = 40});
    paint(world, name, Rect{20, 0, 1, 8});
    erase(world, {20, 0, 1, 2});
    ASSERT_TRUE(settle(world, 500));
    EXPECT_EQ(count(world, left, {0, 30, 40, 10}), 6) << name;
  }
}

TEST(Collapse, APieceThatIsTooLargeForABodyStays) {
  World world = make_world({.width = 1000, .height = 400});
  paint(world, "stone", Rect{10, 10, 900, 300});
  paint(world, "stone", Rect{400, 0, 4, 10});
  erase(world, {400, 4, 4, 2});
  ASSERT_TRUE(settle(world, 10));
  EXPECT_EQ(world.body_count(), 0);
}

TEST(Collapse, VeryManyPiecesDegradeToRubbleAndNoCellIsLost) {
  World world = make_world({.width = 300, .height = 200});
  paint(world, "concrete", whole(world));
  for (int x = 0; x < 300; x += 5) erase(world, {x, 0, 1, 200});
  for (int y = 0; y < 200; y += 5) erase(world, {0, y, 300, 1});
  const int cells = count(world, "concrete");
  world.advance(10);
  EXPECT_GT(world.body_count(), 100);
  EXPECT_LE(world.body_count(), sand::max_bodies);
  EXPECT_GT(count(world, "sand"), cells / 3);
  EXPECT_EQ(count(world, "concrete") + count(world, "sand"), cells);
}

/// The solids that a plain search reaches from the world's edges.
int count_held(const World& world) {
  std::vector<Place> stack;
  std::vector<bool> seen(std::size_t{1} * world.width() * world.height());
  const auto reach = [&](int x, int y) {
    if (!world.bounds().contains(x, y) || world.cell(x, y).material != id("wax") ||
        seen[(y * world.width()) + x])
      return;
    seen[(y * world.width()) + x] = true;
    stack.push_back({x, y});
  };
  for (const auto& [x, y] : find_all(world, "wax")) {
    if (x == 0 || y == 0 || x == world.width() - 1 || y == world.height() - 1) reach(x, y);
  }
  while (!stack.empty()) {
    const Place place = stack.back();
    stack.pop_back();
    for (const sand::Point step : sand::ring) reach(place.x + step.x, place.y + step.y);
  }
  return static_cast<int>(std::ranges::count(seen, true));
}

TEST(Collapse, JustWhatAPlainSearchFindsCutOffComesLoose) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    Picker pick(seed);
    World world = make_world({.width = pick.between(60, 140), .height = 40, .seed = seed});
    paint(world, "wax", whole(world));
    // Holes that cut nothing off are made first, so that the later cuts meet a ragged piece.
    for (std::uint64_t round = 0; world.body_count() == 0; ++round) {
      world.paint(whole(world), {.fill = seed % 2 == 0 ? 0.03 : 0.55, .layer = round});
      const int loose = count(world, "wax") - count_held(world);
      world.make_bodies();
      int in_bodies = 0;
      for (const sand::BodyView& body : world.bodies()) in_bodies += body.cells;
      ASSERT_EQ(in_bodies, loose) << "seed " << seed << ", round " << round;
    }
  }
}

TEST(Bodies, LooseSolidsThatTouchAreOneBodyAndLaterFixedPaintCoversThem) {
  sand::Scene scene{.def = {.width = 100, .height = 60}};
  scene.coats = {{.area = Rect{10, 10, 10, 10}, .material = id("wood"), .loose = true},
                 {.area = Rect{20, 20, 10, 10}, .material = id("metal"), .loose = true},
                 {.area = Rect{50, 10, 30, 4}, .material = id("wood"), .loose = true},
                 {.area = Rect{60, 0, 5, 20}, .material = id("stone")}};
  const World world = sand::build_world(scene);
  EXPECT_EQ(world.body_count(), 3);
  EXPECT_EQ(world.body_at(12, 12).value_or(sand::BodyView()).cells, 200);
  EXPECT_FALSE(world.body_at(62, 12));
}

TEST(Bodies, OneThatIsCutInTwoIsTwoAndItsPinStaysWithItsCell) {
  World world = make_world({.width = 120, .height = 120});
  paint_loose(world, "wood", Rect{58, 10, 4, 50});
  world.add_pin({60, 12});
  ASSERT_TRUE(settle(world, 3000));
  erase(world, {40, 30, 40, 2});
  world.advance(40);
  ASSERT_EQ(world.body_count(), 2);
  EXPECT_NEAR(world.body_at(60, 12).value_or(sand::BodyView()).cells, 80, 4);
  EXPECT_NEAR(count(world, "wood", {0, 85, 120, 35}), 112, 4);
  erase(world, {55, 8, 10, 8});
  world.advance();
  EXPECT_TRUE(world.pins().empty());
}

TEST(Bodies, TheyBurnMeltAndCarryTheirHeat) {
  World world = make_world({.width = 200, .height = 200});
  paint_loose(world, "metal", Rect{20, 10, 20, 20});
  world.add_heat({20, 10, 20, 20}, 200);
  paint_loose(world, "ice", Rect{80, 10, 12, 12});
  world.add_heat({70, 0, 32, 32}, 200);
  paint_loose(world, "wood", Rect{150, 170, 20, 10});
  paint(world, "fire", Rect{150, 180, 20, 20});
  world.advance(12);
  const std::vector<Place> metal = find_all(world, "metal");
  EXPECT_GT(metal.front().y, 50);
  EXPECT_GT(world.heat(metal[210].x, metal[210].y), 150);
  EXPECT_LT(world.heat(30, 20), 60);
  EXPECT_LT(count(world, "ice"), 144 - 10);
  world.advance(2000);
  EXPECT_LT(count(world, "wood"), 20);
}

TEST(Bodies, IceThatGrowsOnFloatingIceJoinsIt) {
  World world =
      make_world({.width = 120,
                  .height = 120,
                  .materials = built_in_and("{ name = 'ice', reactions = [{ touching = 'water', "
                                            "chance = '1/200', other_becomes = 'ice' }] },"
                                            "{ name = 'water', reactions = [] }")});
  paint(world, "water", Rect{0, 30, 120, 90});
  paint_loose(world, "ice", Rect{45, 95, 30, 20});
  world.advance(300);
  ASSERT_EQ(world.body_count(), 1);
  EXPECT_GT(count(world, "ice"), 630);
  EXPECT_GE(world.bodies()[0].cells, count(world, "ice") - 10);
  EXPECT_LT(world.bodies()[0].bounds.y, 33);
}

TEST(Bodies, ALogIsSetInCementWhereItFloated) {
  World world = make_world({.width = 80, .height = 60});
  paint(world, "wet cement", Rect{0, 35, 80, 25});
  paint_loose(world, "wood", Rect{25, 24, 30, 10});
  world.advance(1000);
  const int top = find_all(world, "wood").front().y;
  ASSERT_TRUE(settle(world, 1000));
  EXPECT_EQ(world.body_count(), 0);
  EXPECT_NEAR(find_all(world, "wood").front().y, top, 2);
}

TEST(Bodies, GlassShattersOnAFallThatMetalAndWoodSurvive) {
  const auto pieces = [](const char* name, int fall) {
    World world = make_world({.width = 120, .height = 140});
    paint_loose(world, name, Rect{45, 120 - fall, 30, 20});
    EXPECT_TRUE(settle(world, 2000)) << name;
    EXPECT_EQ(world.counts()[sand::empty_id], (120 * 140) - 600);
    return world.body_count();
  };
  EXPECT_EQ(pieces("glass", 8), 1);
  EXPECT_GE(pieces("glass", 60), 4);
  EXPECT_EQ(pieces("wood", 60), 1);
  EXPECT_EQ(pieces("metal", 118), 1);
}

TEST(Bodies, ATankOnBurningLegsFallsBreaksAndSpills) {
  int spilt = 0;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    World world = make_world({.width = 160, .height = 116, .seed = seed});
    paint(world, "stone", Rect{50, 30, 60, 40});
    paint(world, "empty", Rect{54, 30, 52, 36});
    paint(world, "water", Rect{54, 40, 52, 26});
    for (const int x : {55, 100}) paint(world, "wood", Rect{x, 70, 5, 46});
    world.add_emitter({.material = id("fire"), .rect = {52, 70, 3, 46}, .until = 30});
    world.add_emitter({.material = id("fire"), .rect = {105, 110, 3, 6}, .until = 30});
    while (count(world, "stone", {0, 0, 160, 55}) > 0 && world.ticks() < 2000) world.advance(20);
    EXPECT_LT(world.ticks(), 2000) << seed;
    world.advance(100);
    spilt += int{count(world, "water") - count(world, "water", {45, 0, 70, 116}) > 200};
  }
  EXPECT_GE(spilt, 5);
}

TEST(Bodies, ACellThatIsRecastStaysInItsBodyAndChangesItsWeight) {
  World world = make_world({.width = 60, .height = 80});
  paint(world, "water", Rect{0, 30, 60, 50});
  paint_loose(world, "wood", Rect{20, 20, 20, 10});
  ASSERT_TRUE(settle(world, 2000));
  world.paint(whole(world), {.material = id("metal"),
                             .spares = std::bitset<sand::max_materials>().set().reset(id("wood")),
                             .recasts = true});
  world.advance(100);
  EXPECT_EQ(count(world, "metal", {0, 58, 60, 22}), 200);
}

TEST(Bodies, CopiedCellsComeLooseAgainAndTwoThatTouchStayTwo) {
  World world = make_world({.width = 100, .height = 60});
  paint_loose(world, "wood", Rect{10, 50, 10, 10});
  paint_loose(world, "wood", Rect{10, 38, 10, 10});
  ASSERT_TRUE(settle(world, 500));
  std::vector<sand::PackedCell> row(20);
  for (int y = 40; y < 60; ++y) {
    world.read_cells(5, y, row);
    world.write_cells(5, y, row);
    world.write_cells(55, y - 30, row);
  }
  world.advance(60);
  EXPECT_EQ(world.body_count(), 4);
  EXPECT_EQ(count(world, "wood", {50, 39, 50, 21}), 200);
}

}  // namespace
}  // namespace alluvium::test
