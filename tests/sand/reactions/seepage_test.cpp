#include <gtest/gtest.h>

#include <algorithm>

#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

int count_wet(const World& world, std::string_view name) {
  return static_cast<int>(std::ranges::count_if(
      find_all(world, name), [&](Place place) { return world.cell(place.x, place.y).wet; }));
}

TEST(Seepage, WaterSoaksIntoSandAndSoilByTheirPorosityAndThenSleeps) {
  for (const auto& [name, porosity] : {std::pair("sand", 0.3), {"soil", 0.4}}) {
    World world = make_world({.width = 150, .height = 80});
    paint(world, name, Rect{0, 40, 150, 40});
    paint(world, "water", Rect{0, 10, 150, 30});
    ASSERT_TRUE(settle(world));
    const int wet = count_wet(world, name) + count(world, "mud");
    EXPECT_GT(wet, 150 * 8) << name;
    EXPECT_NEAR(4500 - count(world, "water"), porosity * wet, 80) << name;
  }
}

TEST(Seepage, WetSandIsDarkerAndDriesAndStaysSand) {
  World world = make_world({.width = 60, .height = 40});
  paint(world, "sand", Rect{0, 20, 60, 20});
  const auto brightness = [&] {
    sand::Look look;
    world.read_looks(30, 23, {&look, 1});
    return int{sand::Palette(world.materials()).colour(look).r};
  };
  const int dry = brightness();
  paint(world, "water", Rect{0, 18, 60, 2});
  world.advance(160);
  EXPECT_LT(count(world, "water"), 6);
  paint(world, "empty", Rect{0, 0, 60, 20});
  EXPECT_LT(brightness(), 0.75 * dry);
  ASSERT_TRUE(settle(world));
  EXPECT_EQ(brightness(), dry);
  EXPECT_EQ(count_wet(world, "sand"), 0);
  EXPECT_EQ(count(world, "sand"), 1200);
}

TEST(Seepage, WetSandStandsSteeper) {
  const auto height_of_heap = [](std::uint8_t flags) {
    World world = make_world({.width = 200, .height = 60});
    const std::vector row(30, sand::PackedCell{.material = id("sand"), .flags = flags});
    for (int y = 10; y < 60; ++y) world.write_cells(85, y, row);
    world.advance(250);
    return count(world, "sand", {100, 0, 1, 60});
  };
  EXPECT_GT(height_of_heap(sand::PackedCell::leaning), 1.25 * height_of_heap(0));
}

TEST(Seepage, NoWaterSeepsThroughADiagonalWall) {
  World world = make_world({.width = 40, .height = 40});
  for (int y = 0; y < 40; ++y) {
    paint(world, "sand", Rect{0, y, y, 1});
    paint(world, "water", Rect{y, y, 40, 1});
    world.place(y, y, id("wall"));
  }
  world.advance(300);
  EXPECT_EQ(count_wet(world, "sand"), 0);
}

}  // namespace
}  // namespace alluvium::test
