#include "studio/sand/picture_import.hpp"

#include <gtest/gtest.h>

#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

TEST(PictureImport, FitsTheWorldAndFollowsItsControls) {
  Picture picture(400, 100);
  std::ranges::fill(picture.pixels, Colour{34, 102, 255});
  studio::PictureImport import("sky", picture, {.width = 100, .height = 60});
  EXPECT_EQ(sand::build_world(import.scene()).counts()[id("sand")], 2500);
  EXPECT_EQ(import.preview()->at(5, 5), (Colour{34, 102, 255}));
  std::get<studio::Control>(import.options().rows[0]).set(1);
  std::get<studio::Control>(import.options().rows[1]).set(0);
  EXPECT_EQ(count(sand::build_world(import.scene()), "water", {0, 17, 100, 25}), 2500);
  EXPECT_EQ(import.clip()->cells.at(99, 24).material, id("water"));
}

TEST(PictureImport, ADrawingComesInAsItsMaterialsWithNothingChosen) {
  for (const Colour ground : {Colour{255, 255, 255}, Colour{0, 0, 0, 0}}) {
    Picture picture(1000, 600);
    std::ranges::fill(picture.pixels, ground);
    std::ranges::fill(picture.row(401), Colour{10, 10, 10});
    for (int y = 0; y < 100; ++y) std::ranges::fill(picture.row(y).first(200), Colour{0, 0, 255});
    const sand::WorldDef def{.width = 100, .height = 60};
    studio::PictureImport import("sketch", picture, def);
    const World world = sand::build_world(import.scene());
    EXPECT_EQ(count(world, "wall"), 100);
    EXPECT_EQ(count(world, "water"), 200);
    EXPECT_EQ(count(world, "empty"), 5700);
    EXPECT_EQ(import.clip()->cells.width, 100);
  }
}

}  // namespace
}  // namespace alluvium::test
