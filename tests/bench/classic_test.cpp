#include <gtest/gtest.h>

#include "bench/classic.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

using Stuff = bench::ClassicWorld::Stuff;

int count_stuff(const bench::ClassicWorld& world, Stuff stuff, Rect rect) {
  int total = 0;
  for (int i = 0; i < rect.width * rect.height; ++i)
    total += world.at(rect.x + (i % rect.width), rect.y + (i / rect.width)) == stuff ? 1 : 0;
  return total;
}

TEST(Baseline, SinksSandSpreadsWaterAndLosesNothing) {
  bench::ClassicWorld world(
      {.def = {.width = 70, .height = 90},
       .coats = {{Rect{0, 70, 35, 20}, id("water")}, {Rect{0, 0, 70, 10}, id("sand")}}});
  world.advance(1000);
  EXPECT_EQ(count_stuff(world, Stuff::water, {0, 69, 70, 21}), 700);
  EXPECT_EQ(count_stuff(world, Stuff::sand, {0, 69, 70, 21}), 700);
  EXPECT_GT(count_stuff(world, Stuff::sand, {0, 80, 70, 10}), 600);
}

// Otherwise the two would be timed on different amounts of work.
TEST(Baseline, CarriesAboutAsMuchRainAsAlluvium) {
  sand::Scene scene{.def = {.width = 128, .height = 300, .edges = sand::Edges::open}};
  for (const char* name : {"sand", "water"})
    scene.emitters.push_back({id(name), {0, 0, 128, 10}, 0.25, {0, 8}});
  bench::ClassicWorld classic(scene);
  World world = sand::build_world(scene);
  classic.advance(150);
  world.advance(150);
  const double theirs = (128 * 300) - count_stuff(classic, Stuff::empty, whole(world));
  EXPECT_NEAR(((128 * 300) - count(world, "empty")) / theirs, 1, 0.15);
}

}  // namespace
}  // namespace alluvium::test
