#include <random>

#include "library/game.hpp"

namespace alluvium::test {
namespace {

/// With grains, a pool, heat, a turning wheel and an emitter, all in its left 256 columns.
SandWorld workshop(int width, int height) {
  SandWorld world({.width = width, .height = height});
  fill(world, Rect{0, 0, 256, 128}, "wall");
  fill(world, Rect{2, 2, 252, 124}, "empty");
  fill(world, Rect{2, 60, 60, 66}, "water");
  fill(world, Circle{200, 30, 12}, "sand");
  fill(world, Rect{120, 40, 30, 6}, "metal", true);
  world.add_pin({135, 43, 2});
  world.add_heat(Rect{120, 40, 30, 6}, 60);
  world.add_emitter({world.material("gravel"), {220, 4, 3, 1}, 0.2, {}, 500});
  world.step(20);
  return world;
}

TEST(Regions, OneThatLeavesAndComesBackGoesOnAsIfItHadStayed) {
  SandWorld world = workshop(512, 128);
  SandWorld stayed = reopened(world);
  const Rect rect{0, 0, 256, 128};
  const auto bytes = world.copy_region(rect).save();
  world.unload_region(rect);
  EXPECT_EQ(count(world, "empty"), (512 * 128) - 128);
  EXPECT_TRUE(world.bodies().empty() && world.pins().empty() && world.emitters().empty());
  world.load_region(Scene::load(bytes), 0, 0);
  for (SandWorld* each : {&world, &stayed}) each->step(60);
  EXPECT_EQ(world.hash(), stayed.hash());
}

TEST(Regions, AnEmitterAcrossABorderIsCutThereAndComesBackNoLarger) {
  SandWorld world({.width = 256, .height = 128});
  world.add_emitter({world.material("water"), {60, 5, 140, 2}});
  const auto covered = [&] {
    int cells = 0;
    for (const EmitterId id : world.emitters())
      cells += world.emitter(id).rect.width * world.emitter(id).rect.height;
    return cells;
  };
  for (const int way : {-64, 64, -64, 64}) {
    const int x = way < 0 ? 0 : 192;
    const Scene leaving = world.copy_region({x, 0, 64, 128});
    world.scroll(way, 0);
    world.scroll(-way, 0);
    world.load_region(leaving, x, 0);
    EXPECT_EQ(covered(), 280);
  }
  EXPECT_EQ(world.emitters().size(), 3);
  const Rect middle{100, 0, 50, 128};
  world.unload_region(middle);
  EXPECT_EQ(covered(), 180);
  world.step(20);
  EXPECT_EQ(world.overlap(middle)[world.material("water")], 0);
  EXPECT_EQ(reopened(world).hash(), world.hash());
}

TEST(Regions, AnyRectangleComesWholeToAnyOffset) {
  const SandWorld from = workshop(300, 150);
  std::mt19937 dice(1);  // NOLINT(bugprone-random-generator-seed): the same in every run.
  const auto any = [&](int below) { return static_cast<int>(dice() % below); };
  for (int trial = 0; trial < 30; ++trial) {
    SandWorld to({.width = 400, .height = 200, .collapse = false});
    fill(to, to.bounds(), "brick");
    const Rect rect{trial % 3 == 0 ? 64 : any(100), trial % 3 == 0 ? 16 : any(25), 100 + any(100),
                    60 + any(60)};
    const Rect place{any(200), any(80), rect.width, rect.height};
    to.load_region(Scene::load(from.copy_region(rect).save()), place.x, place.y);
    std::vector<std::uint8_t> wanted(std::size_t{4} * rect.width * rect.height);
    std::vector<std::uint8_t> got = wanted;
    from.read_pixels(rect, wanted);
    to.read_pixels(place, got);
    ASSERT_EQ(got, wanted) << trial;
    EXPECT_EQ(count(to, "brick"), (400 * 200) - (rect.width * rect.height));
    EXPECT_EQ(to.counts(), to.overlap(to.bounds()));
    EXPECT_EQ(to.cell(135 - rect.x + place.x, 43 - rect.y + place.y).heat, from.cell(135, 43).heat);
    if (rect.x + rect.width < 155) continue;
    ASSERT_EQ(to.bodies().size(), 1);
    EXPECT_NEAR(to.bodies()[0].angle, from.bodies()[0].angle, 1e-9);
    EXPECT_EQ(to.pins().at(0).x, 135 - rect.x + place.x);
  }
}

TEST(Regions, ABodyIsCutAtTheBorderAndClaimsNothingBeyondIt) {
  SandWorld world({.width = 200, .height = 60});
  fill(world, Rect{80, 50, 40, 10}, "wood", true);
  world.step(60);
  const Scene left = world.copy_region({0, 0, 100, 60});
  fill(world, world.bounds(), "stone");
  world.load_region(left, 0, 0);
  ASSERT_EQ(world.bodies().size(), 1);
  EXPECT_EQ(world.bodies()[0].cells, 200);
}

TEST(Regions, NothingRunsIntoWhatIsUnloadedAndNoFenceStaysBehind) {
  SandWorld world({.width = 300, .height = 200});
  fill(world, Rect{0, 60, 300, 140}, "water");
  std::vector<Rect> rects(6);
  for (int i = 0; i < 6; ++i) rects[i] = {100 * (i % 3), 100 * (i / 3), 100, 100};
  std::vector<std::optional<Scene>> away(6);
  std::mt19937 dice(2);  // NOLINT(bugprone-random-generator-seed): the same in every run.
  const auto flip = [&](std::size_t i) {
    if (const auto region = std::exchange(away[i], std::nullopt))
      return world.load_region(*region, rects[i].x, rects[i].y);
    away[i] = world.copy_region(rects[i]);
    world.unload_region(rects[i]);
  };
  for (int turn = 0; turn < 40; ++turn) {
    flip(dice() % 6);
    world.stir(world.bounds(), {2, 0});
    world.step(10);
    if (turn % 7 == 0) world = reopened(world);
  }
  for (std::size_t i = 0; i < 6; ++i) {
    if (away[i]) flip(i);
  }
  EXPECT_EQ(count(world, "water"), 300 * 140);
  EXPECT_EQ(count(world, "wall"), 0);
}

TEST(Regions, AWriteFillsWhatIsUnloadedAndTheChangesTellOfBoth) {
  SandWorld world({.width = 256, .height = 64});
  fill(world, world.bounds(), "stone");
  (void)world.take_changes();
  world.unload_region(world.bounds());
  int changed = 0;
  for (const Rect rect : world.take_changes()) changed += rect.width * rect.height;
  EXPECT_EQ(changed, 256 * 64);
  world.write_cells({100, 10, 10, 10}, std::vector(100, world.material("water")));
  world.step(50);
  EXPECT_EQ(count(world, "wall"), 44);
  EXPECT_EQ(world.overlap(Rect{100, 10, 10, 10})[world.material("water")], 100);
}

TEST(Regions, MaterialsGoByNameAndAMissingOneIsRefused) {
  const auto with = [](std::initializer_list<std::string> names) {
    SandWorld world({.width = 20, .height = 20});
    for (const std::string& name : names)
      world.add_materials("[[material]]\nname = '" + name +
                          "'\nkind = 'solid'\ncolour = [1, 2, 3]");
    return world;
  };
  SandWorld from = with({"jade", "opal"});
  fill(from, Rect{0, 0, 5, 5}, "opal");
  SandWorld to = with({"opal"});
  to.load_region(from.capture(), -1, 0);
  EXPECT_EQ(count(to, "opal"), 20);
  SandWorld lacking = with({"jade"});
  EXPECT_TRUE(
      fails_with([&] { lacking.load_region(from.capture(), 0, 0); }, ErrorCode::unknown_name));
  EXPECT_EQ(count(lacking, "empty"), 400);
  lacking.load_region(
      Scene::parse(
          "kind = 'sand'\nsize = [4, 4]\n[[paint]]\nmaterial = 'ice'\nrect = [0, 0, 4, 2]"),
      3, 3);
  EXPECT_EQ(count(lacking, "ice"), 8);
}

TEST(Scrolling, ThereAndBackChangesNothing) {
  SandWorld world = workshop(500, 250);
  const ActorId id = world.add_actor({.x = 100, .y = 20});
  SandWorld stayed = reopened(world);
  const std::vector<MaterialId> cells = cells_of(world, {0, 0, 256, 128});
  world.scroll(128, 64);
  EXPECT_EQ(cells_of(world, {128, 64, 256, 128}), cells);
  EXPECT_EQ(world.actor(id).def.x, 228);
  EXPECT_EQ(reopened(world).hash(), world.hash());
  world.scroll(-128, -64);
  for (SandWorld* each : {&world, &stayed}) each->step(60);
  EXPECT_EQ(world.hash(), stayed.hash());
  EXPECT_TRUE(fails_with([&] { world.scroll(10, 0); }, ErrorCode::bad_value));
}

TEST(Scrolling, WhatLeavesIsGoneForGood) {
  SandWorld world = workshop(300, 150);
  world.scroll(192, 64);
  SandWorld twin = reopened(world);
  for (SandWorld* each : {&world, &twin}) {
    each->scroll(-192, -64);
    each->step(20);
  }
  EXPECT_EQ(world.hash(), twin.hash());
  EXPECT_EQ(world.overlap(Rect{108, 0, 192, 20})[world.material("wall")], 0);
  EXPECT_TRUE(world.bodies().empty() && world.emitters().empty());
  EXPECT_EQ(world.counts(), world.overlap(world.bounds()));
}

}  // namespace
}  // namespace alluvium::test
