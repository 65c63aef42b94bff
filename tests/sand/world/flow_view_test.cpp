#include <gtest/gtest.h>

#include <algorithm>

#include "sand/world/patch.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

TEST(PressureLens, PatchesKeepAPictureTrueThroughStirsEditsAndRestores) {
  for (int seed = 1; seed <= 20; ++seed) {
    World world = sand::build_world(random_scene(seed), {.threads = 1});
    paint(world, "water", Rect{0, world.height() / 2, world.width() / 2, world.height()});
    const sand::Snapshot start = world.snapshot();
    Raster<sand::Look> copy(world.width(), world.height());
    const auto update = [&](Raster<sand::Look>& picture) {
      for (const sand::Patch& patch : sand::take_patches(world, sand::Lens::pressure)) {
        for (int y = 0; y < patch.looks.height; ++y)
          std::ranges::copy(patch.looks.row(y), &picture.at(patch.x, patch.y + y));
      }
    };
    for (int i = 0; i < 24; ++i) {
      if (i % 7 == 3) world.stir({i * 3, i * 3, 12, 12}, {3, -2});
      if (i % 6 == 0) paint(world, "wall", Rect{0, i * 4, 40, 2});
      if (i % 9 == 8) world.restore(start);
      world.advance(i % 3 * 40);
      update(copy);
      Raster<sand::Look> truth(world.width(), world.height());
      world.change_all();
      update(truth);
      ASSERT_TRUE(copy == truth) << "seed " << seed << ", frame " << i;
    }
  }
}

TEST(PressureLens, RedrawsAllOfAPoolThatIsToppedUpAndNoneOfOneThatIsLeftAlone) {
  World world = make_world({.width = 256, .height = 128});
  paint(world, "water", Rect{0, 30, 256, 98});
  paint(world, "wall", Rect{96, 0, 64, 128});
  ASSERT_TRUE(settle(world));
  (void)world.take_changes(sand::Lens::pressure);
  EXPECT_TRUE(world.take_changes(sand::Lens::pressure).empty());
  paint(world, "water", Rect{0, 20, 96, 10});
  const std::vector<Rect> changes = world.take_changes(sand::Lens::pressure);
  EXPECT_TRUE(std::ranges::any_of(changes, [](Rect rect) { return rect.contains(50, 127); }));
  EXPECT_TRUE(std::ranges::none_of(changes, [](Rect rect) { return rect.contains(200, 127); }));
}

TEST(Foresight, NoCellOfALivelyPoolGlidesButItsSprayDoes) {
  World world = make_world({.width = 160, .height = 120});
  paint(world, "water", Rect{0, 30, 50, 90});
  paint(world, "wall", Rect{100, 100, 12, 20});
  int glides = 0;
  for (int tick = 0; tick < 200; ++tick, world.advance()) {
    for (const sand::Glide glide : world.foresee(whole(world))) {
      // The field's liquid has a flow that is not the cell's own velocity.
      const sand::Velocity own = world.cell(glide.x, glide.y).velocity;
      const sand::Velocity flow = world.flow(glide.x, glide.y);
      ASSERT_TRUE(own.x == flow.x && own.y == flow.y) << "tick " << tick;
      ASSERT_TRUE(own.x != 0 || own.y != 0) << "tick " << tick;
      ++glides;
    }
  }
  EXPECT_GT(glides, 100);
}

TEST(Foresight, ADropGlidesExactlyAndSoDoesStillLiquidWithoutLevelling) {
  for (const bool levelling : {true, false}) {
    World world = make_world({.width = 32, .height = 60, .levelling = levelling});
    world.place(16, 2, id("water"), {0, levelling ? 3.0 : 0.0});
    const std::vector<sand::Glide> glides = world.foresee(whole(world));
    ASSERT_EQ(glides.size(), 1U);
    world.advance();
    EXPECT_EQ(world.cell(16, 2 + glides[0].dy).material, id("water"));
  }
}

}  // namespace
}  // namespace alluvium::test
