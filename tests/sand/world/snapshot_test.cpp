#include <gtest/gtest.h>

#include <set>

#include "sand/world/clip.hpp"
#include "sand/world/flood.hpp"
#include "sand/world/patch.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

TEST(Snapshot, AWorldGoesOnFromAnyOneExactlyAsItDidInAnyOrder) {
  for (int seed = 1; seed <= 60; ++seed) {
    Picker pick(seed);
    const sand::Scene scene = random_scene(seed);
    World unbroken = sand::build_world(scene, {.threads = 1});
    World world = sand::build_world(scene, {.threads = 1});
    World stranger = sand::build_world(random_scene(seed + 1), {.threads = 1});
    std::vector<sand::Snapshot> snapshots;
    std::vector<std::uint64_t> hashes;
    for (int i = 0; i < 9; ++i, unbroken.advance(37), world.advance(37)) {
      snapshots.push_back(world.snapshot());
      hashes.push_back(unbroken.hash());
    }
    for (int i = 0; i < 10; ++i) {
      World& restored = i % 3 == 0 ? stranger : world;
      const int which = pick.between(0, 7);
      restored.restore(snapshots[which]);
      ASSERT_EQ(restored.hash(), hashes[which]) << "seed " << seed;
      restored.advance(37);
      ASSERT_EQ(restored.hash(), hashes[which + 1]) << "seed " << seed;
      ASSERT_EQ(restored.counts()[id("water")], count(restored, "water"));
    }
  }
}

TEST(Snapshot, TakesMemoryOnlyForWhatChangedAndGivesItBack) {
  World world = make_world({.width = 1024, .height = 1024});
  paint(world, "stone", whole(world));
  const sand::Snapshot first = world.snapshot();
  const std::size_t one = world.snapshot_bytes();
  EXPECT_EQ(one, first.bytes());
  EXPECT_LT(one, 1024 * 1024 * 1.2);
  world.place(500, 500, id("wood"));
  (void)world.snapshot();
  EXPECT_LT(world.snapshot_bytes(), one + 3000);
  EXPECT_GT(world.snapshot_bytes(), one);
  world.restore(first);
  EXPECT_EQ(world.snapshot_bytes(), one);
}

TEST(Reshape, GrowingAndShrinkingBackLosesNothing) {
  for (int seed = 1; seed <= 20; ++seed) {
    sand::Scene scene = random_scene(seed);
    scene.emitters = {{id("sand"), {0, 0, 1, 1}}};
    scene.def.levelling = scene.def.air = false;  // Cells that shift leave their flow behind.
    World world = sand::build_world(scene, {.threads = 1});
    world.advance(20);
    const std::uint64_t before = world.hash();
    const sand::Clip cells(world, world.bounds());
    const int bodies = world.body_count();
    const std::int64_t sand_before = world.counts()[id("sand")];
    world.reshape({.width = world.width() + (7 * seed), .height = world.height() + seed});
    EXPECT_EQ(count(world, "sand"), sand_before);
    world.reshape(scene.def);
    EXPECT_EQ(world.body_count(), bodies) << seed;
    EXPECT_TRUE(sand::Clip(world, world.bounds()).cells.pixels == cells.cells.pixels) << seed;
    // A body's place is rounded when it is shifted.
    EXPECT_TRUE(world.hash() == before || bodies > 0) << seed;
  }
}

TEST(Reshape, ANewMaterialLeavesTheFlowAsItWas) {
  for (int seed = 1; seed <= 10; ++seed) {
    sand::Scene scene = random_scene(seed);
    scene.emitters.clear();  // Those outside the world would be dropped.
    World world = sand::build_world(scene, {.threads = 1});
    World plain = sand::build_world(scene, {.threads = 1});
    world.advance(20);
    sand::WorldDef def = scene.def;
    def.materials = def.materials->with_pack("[[material]]\nname='new'\nlike='wall'", "pack");
    world.reshape(def);
    world.advance(20);
    plain.advance(40);
    for (const std::string& name : plain.materials().names())
      EXPECT_TRUE(find_all(world, name) == find_all(plain, name)) << name << ", seed " << seed;
  }
}

TEST(Flood, FindsWhatACellByCellSearchFinds) {
  for (int seed = 1; seed <= 30; ++seed) {
    Picker pick(seed);
    World world = make_world({.width = pick.between(1, 200), .height = pick.between(1, 40)});
    paint(world, "stone", whole(world), seed % 5 * 0.1);
    const Place start{pick.between(0, world.width() - 1), pick.between(0, world.height() - 1)};
    std::set<std::pair<int, int>> expected{{start.x, start.y}};
    for (std::vector<Place> open{start}; !open.empty();) {
      const Place at = open.back();
      open.pop_back();
      for (const auto& [dx, dy] : sand::direct_neighbours) {
        if (world.cell(at.x + dx, at.y + dy).material == world.cell(at.x, at.y).material &&
            expected.emplace(at.x + dx, at.y + dy).second)
          open.push_back({at.x + dx, at.y + dy});
      }
    }
    for (const Rect run : sand::flood(world, start.x, start.y)) {
      for (int x = run.x; x < run.x + run.width; ++x) ASSERT_EQ(expected.erase({x, run.y}), 1U);
    }
    EXPECT_TRUE(expected.empty()) << seed;
  }
}

TEST(Foresight, KnowsWhereEachFallingGrainWillBe) {
  World world = make_world({.width = 150, .height = 120});
  // Shafts one cell wide, so that nothing slides.
  for (int x = 0; x < 150; x += 2) {
    paint(world, "wall", Rect{x, 0, 1, 120});
    paint(world, x % 4 == 0 ? "sand" : "ash", Rect{x + 1, 0, 1, 50}, 0.7);
  }
  std::size_t glides = 0;
  for (int tick = 0; tick < 40; ++tick) {
    Raster<MaterialId> expected(150, 120);
    for (int y = 0; y < 120; ++y) {
      for (int x = 0; x < 150; ++x) expected.at(x, y) = world.cell(x, y).material;
    }
    for (const sand::Glide glide : world.foresee(whole(world))) {
      std::swap(expected.at(glide.x, glide.y), expected.at(glide.x + glide.dx, glide.y + glide.dy));
      ++glides;
    }
    world.advance();
    for (int y = 0; y < 120; ++y) {
      for (int x = 0; x < 150; ++x) ASSERT_EQ(world.cell(x, y).material, expected.at(x, y)) << tick;
    }
  }
  EXPECT_GT(glides, 10000U);
}

TEST(Patches, KeepAPictureTrueThroughLensesAndRestores) {
  for (int seed = 1; seed <= 20; ++seed) {
    World world = sand::build_world(random_scene(seed), {.threads = 1});
    const sand::Snapshot start = world.snapshot();
    Raster<sand::Look> copy(world.width(), world.height());
    Raster<sand::Look> truth = copy;
    for (int i = 0; i < 24; ++i) {
      const sand::Lens lens = i / 4 % 2 == 0 ? sand::Lens::heat : sand::Lens::colour;
      if (i % 5 == 0) world.add_heat({i * 7, i * 3, 9, 9}, i % 2 == 0 ? 200 : -200);
      if (i % 9 == 8) world.restore(start);
      world.advance(i % 3 * 20);
      for (const sand::Patch& patch : sand::take_patches(world, lens)) {
        for (int y = 0; y < patch.looks.height; ++y)
          std::ranges::copy(patch.looks.row(y), &copy.at(patch.x, patch.y + y));
      }
      for (int y = 0; y < world.height(); ++y) {
        world.read_looks(0, y, truth.row(y), lens);
        if (lens == sand::Lens::colour) world.add_churn(0, y, truth.row(y));
      }
      ASSERT_TRUE(copy == truth) << "seed " << seed << ", frame " << i;
    }
  }
}

}  // namespace
}  // namespace alluvium::test
