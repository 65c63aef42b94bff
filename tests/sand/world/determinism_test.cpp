#include <gtest/gtest.h>

#include <algorithm>

#include "core/hash.hpp"
#include "sand/tick/kernels.hpp"
#include "support/seeds.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

/// The same edit in the middle of a run, to wake a world that has gone quiet.
void meddle(World& world, std::uint64_t seed) {
  Picker pick(seed + world.ticks());
  const Rect rect{pick.between(0, world.width()), pick.between(0, world.height()),
                  pick.between(1, 12), pick.between(1, 12)};
  world.paint(rect,
              {.material = static_cast<MaterialId>(pick.between(0, 1) * pick.between(0, 16))});
  world.set_heat(rect.y, rect.x, pick.between(0, 255));
}

void expect_same_run(std::uint64_t seed, const sand::Execution& other, int ticks) {
  const sand::Scene scene = random_scene(seed);
  World reference = sand::build_world(scene, {.threads = 1});
  World world = sand::build_world(scene, other);
  while (world.ticks() < ticks) {
    for (World* each : {&reference, &world}) {
      each->advance(20);
      if (each->ticks() % 100 == 0) meddle(*each, seed);
    }
    ASSERT_EQ(world.hash(), reference.hash())
        << "random_scene(" << seed << ") by tick " << world.ticks() << " with " << world.simd()
        << " on " << world.threads() << " threads";
  }
  EXPECT_EQ(world.counts(), reference.counts());
}

TEST(Determinism, AnyNumberOfThreadsGivesTheSameWorld) {
  for (int seed = 1; seed <= 24; ++seed)
    expect_same_run(seed, {.threads = 2 + (seed % 4), .parallel_chunks = 0}, 140);
}

TEST(Determinism, EveryInstructionSetGivesTheSameWorld) {
  for (const std::string& simd : sand::simd_names()) {
    for (int seed = 101; seed <= (simd == "scalar" ? 106 : 116); ++seed)
      expect_same_run(seed, {.threads = 1, .simd = simd}, 120);
  }
}

TEST(Determinism, SleepingChangesNothing) {
  for (int seed = 201; seed <= 200 + seeds_or(32); ++seed)
    expect_same_run(seed, {.threads = 1, .sleep = false}, 420);
}

TEST(Determinism, TheSeedMatters) {
  sand::Scene scene{.def = {.width = 40, .height = 40},
                    .coats = {{Rect{15, 0, 10, 20}, id("sand")}}};
  const auto dune = [&] {
    World world = sand::build_world(scene);
    settle(world);
    return find_all(world, "sand");
  };
  const auto first = dune();
  EXPECT_EQ(dune(), first);
  ++scene.def.seed;
  EXPECT_NE(dune(), first);
}

TEST(Determinism, TheHashSeesEveryPartOfACell) {
  const auto hash_after = [](const auto& edit) {
    World world = make_world({.width = 70, .height = 20});
    world.place(66, 3, id("sand"));
    edit(world);
    return world.hash();
  };
  std::vector<std::uint64_t> hashes{
      hash_after([](World&) {}),
      hash_after([](World& w) { w.place(66, 3, id("ash")); }),
      hash_after([](World& w) { w.place(66, 3, id("sand"), {1, 0}); }),
      hash_after([](World& w) { w.place(66, 3, id("sand"), {1, 1}); }),
      hash_after([](World& w) { w.place(66, 3, id("sand"), {1, -1}); }),
      hash_after([](World& w) { w.set_heat(2, 19, 21); })};
  std::ranges::sort(hashes);
  EXPECT_EQ(std::ranges::adjacent_find(hashes), hashes.end());
  EXPECT_EQ(hash_after([](World& w) { (void)w.take_changes(); }), hash_after([](World&) {}));
}

TEST(Determinism, TheHashSeesTheTableOfMaterialsButNotItsSpelling) {
  const auto hash_with = [](const std::string& keys) {
    const auto table = sand::Materials::built_in()->with_pack("[[material]]\n" + keys, "pack.toml");
    return make_world({.materials = table}).hash();
  };
  const std::uint64_t usual = make_world({}).hash();
  for (const char* same : {"name='SAND'", "name='sand'\nabout='Gritty.'\ncolour=[210,185,110]"})
    EXPECT_EQ(hash_with(same), usual) << same;
  for (const char* other : {"name='sand'\ndensity=3", "name='sand'\ncolour=[1,2,3]",
                            "name='wood'\nreactions=[]", "name='grit'\nlike='sand'"})
    EXPECT_NE(hash_with(other), usual) << other;
}

// Every machine and compiler must give this. A deliberate change to the rules changes it too.
TEST(Determinism, TheGoldenHashHolds) {
  Hasher all;
  for (int seed = 1; seed <= golden_worlds; ++seed) {
    World world = sand::build_world(random_scene(seed));
    world.advance(golden_ticks);
    all.add(world.hash());
  }
  EXPECT_EQ(hash_text(all.value()), "1d0a7ccf3a5420a6");
}

}  // namespace
}  // namespace alluvium::test
