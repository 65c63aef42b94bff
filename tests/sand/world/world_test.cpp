#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "sand/world/patch.hpp"
#include "support/errors.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

TEST(World, RefusesWhatIsOutOfRange) {
  EXPECT_TRUE(fails_with([] { return World({.width = 0}); }, ErrorCode::bad_value));
  EXPECT_TRUE(fails_with([] { return World({.height = 16385}); }, ErrorCode::bad_value, {"16384"}));
  EXPECT_TRUE(fails_with([] { return World({.flutter = NAN}); }, ErrorCode::bad_value));
  EXPECT_TRUE(fails_with([] { return World({}, {.simd = "scaler"}); }, ErrorCode::unknown_name,
                         {"'scalar'"}));
  World world = make_world({});
  EXPECT_TRUE(fails_with([&] { world.place(0, 0, 200); }, ErrorCode::bad_value));
  EXPECT_TRUE(fails_with([&] { world.place(0, 0, id("sand"), {NAN, 0}); }, ErrorCode::bad_value));
}

TEST(World, PaintOutsideItIsLeftOut) {
  World world = make_world({.width = 65, .height = 17});
  world.paint({-5, -5, 6, 7}, {.material = id("stone")});
  world.paint({64, 16, 2000000000, 2000000000}, {.material = id("stone")});
  world.paint({2000000000, 0, 2000000000, 5}, {.material = id("stone")});
  EXPECT_EQ(find_all(world, "stone"), (std::vector<Place>{{0, 0}, {0, 1}, {64, 16}}));
  EXPECT_EQ(world.counts()[id("stone")], 3);
}

TEST(World, TheLongestSidesWorkAndWakeOnlyWhatIsNear) {
  for (const auto& [width, height] : {std::pair(16384, 100), {100, 16384}}) {
    World world = make_world({.width = width, .height = height});
    world.place(width - 1, height - 90, id("sand"));
    world.advance(5);
    EXPECT_LE(world.awake_chunks(), 12);
    ASSERT_TRUE(settle(world));
    EXPECT_EQ(world.cell(width - 1, height - 1).material, id("sand"));
  }
}

TEST(World, WaterCrossesEveryChunkOfAWideWorld) {
  World world = make_world({.width = 2100, .height = 1, .levelling = false});
  world.place(0, 0, id("water"));
  world.advance(299);
  EXPECT_EQ(find_all(world, "water"), (std::vector<Place>{{299 * 7, 0}}));
}

TEST(Emitter, FillsEmptyCellsAtItsRateUntilItsLastTick) {
  World world = make_world({.width = 200, .height = 100});
  paint(world, "wall", Rect{0, 0, 100, 100});
  world.add_emitter({.material = id("stone"), .rect = whole(world), .rate = 0.1, .until = 2});
  world.advance(2);
  const int made = count(world, "stone");
  EXPECT_NEAR(made, 1900, 160);
  ASSERT_TRUE(settle(world));
  EXPECT_EQ(count(world, "stone"), made);
  EXPECT_EQ(count(world, "wall"), 10000);
}

TEST(Emitter, GivesItsVelocity) {
  World world = make_world({.width = 50, .height = 50});
  world.add_emitter({id("water"), {10, 40, 1, 1}, 1, {4, -6}, 1});
  world.advance();
  const Place place = find_all(world, "water").at(0);
  EXPECT_NEAR(place.x, 14, 1);
  EXPECT_EQ(place.y, 34);
}

TEST(Emitter, SleepsWhileItIsCoveredAndWakesWhenItIsNot) {
  World world = make_world({.width = 1, .height = 40});
  world.add_emitter({.material = id("sand"), .rect = {0, 0, 1, 1}});
  ASSERT_TRUE(settle(world));
  world.place(0, 39, sand::empty_id);
  ASSERT_TRUE(settle(world));
  EXPECT_EQ(count(world, "sand"), 40);
}

TEST(Changes, PatchesKeepACopyOfTheWorldExact) {
  for (int seed = 1; seed <= 16; ++seed) {
    World world = sand::build_world(random_scene(seed));
    Raster<sand::Look> copy(world.width(), world.height());
    Raster<sand::Look> truth = copy;
    for (int frame = 0; frame < 40; ++frame) {
      for (const sand::Patch& patch : sand::take_patches(world)) {
        for (int y = 0; y < patch.looks.height; ++y)
          std::copy_n(&patch.looks.at(0, y), patch.looks.width, &copy.at(patch.x, patch.y + y));
      }
      for (int y = 0; y < truth.height; ++y) {
        world.read_looks(0, y, truth.row(y));
        world.add_churn(0, y, truth.row(y));
      }
      ASSERT_TRUE(copy.pixels == truth.pixels) << "seed " << seed << ", tick " << world.ticks();
      world.advance(1 + (frame % 4));
    }
  }
}

TEST(Changes, AWorldAtRestHasNoneAndAnEditHasOnlyItsChunk) {
  World world = make_world({});
  paint(world, "sand", Rect{0, 200, 480, 70});
  ASSERT_TRUE(settle(world));
  EXPECT_FALSE(world.take_changes().empty());
  world.advance(10);
  EXPECT_TRUE(world.take_changes().empty());
  world.place(100, 40, id("stone"));
  EXPECT_EQ(world.take_changes(), (std::vector<Rect>{{96, 32, 16, 16}}));
}

TEST(Shapes, ALineOfWidthOneIsBresenhams) {
  World world = make_world({.width = 10, .height = 10});
  paint(world, "wall", sand::Line{0, 0, 3, 3});
  paint(world, "stone", sand::Line{6, 7, 0, 5});
  EXPECT_EQ(find_all(world, "wall"), (std::vector<Place>{{0, 0}, {1, 1}, {2, 2}, {3, 3}}));
  EXPECT_EQ(find_all(world, "stone"),
            (std::vector<Place>{{0, 5}, {1, 5}, {2, 6}, {3, 6}, {4, 6}, {5, 7}, {6, 7}}));
}

TEST(Shapes, AWideLineIsAsWideAsItSays) {
  for (int width = 1; width <= 12; ++width) {
    World world = make_world({.width = 60, .height = 60});
    paint(world, "wall", sand::Line{10, 10, 50, 10, width});
    paint(world, "stone", sand::Line{30, 30, 30, 55, width});
    EXPECT_EQ(count(world, "wall", {30, 0, 1, 60}), width);
    EXPECT_EQ(count(world, "stone", {0, 40, 60, 1}), width);
  }
}

TEST(Shapes, ACircleHoldsTheCellsWithinItsRadius) {
  World world = make_world({.width = 30, .height = 30});
  paint(world, "wall", sand::Circle{12, 12, 10});
  EXPECT_EQ(count(world, "wall"), 317);  // Gauss's circle problem.
}

TEST(Materials, NamesColoursAndTopSpeedsAreTheFixedOnes) {
  std::string table;
  for (const sand::Material& m : sand::Materials::built_in()->all().first(17)) {
    table += fmt::format("{} {} {} {} {}, ", m.name, int{m.colour.r}, int{m.colour.g},
                         int{m.colour.b}, m.top_speed);
  }
  EXPECT_EQ(table,
            "empty 0 0 0 0, wall 100 95 90 0, stone 110 110 115 0, wood 120 75 30 0, obsidian 25 "
            "15 40 0, ice 160 216 240 0, sand 210 185 110 10, "
            "ash 160 155 145 5, gunpowder 60 55 50 10, water 40 110 210 8, oil 22 20 16 6, lava "
            "207 70 10 4, acid 3 160 45 6, fire 220 60 10 1, "
            "ember 255 160 20 1, smoke 80 80 85 1, steam 200 220 255 1, ");
}

TEST(Materials, ANewOneIsOnlyDataAndMayHaveTheLastId) {
  std::string text(sand::Materials::built_in_text());
  for (int i = sand::Materials::built_in()->size(); i < 255; ++i)
    text += fmt::format("[[material]]\nname='m{}'\nkind='solid'\ncolour=[1,2,3]\n", i);
  text +=
      "[[material]]\nname='tinder'\nkind='powder'\ncolour=[9,9,9]\ntop_speed=3\nreactions=[{"
      "touching='lava', becomes='m200'}]\n";
  World world =
      make_world({.width = 1, .height = 3, .materials = sand::Materials::parse(text, "pack.toml")});
  world.place(0, 0, 255);
  world.place(0, 2, id("lava"));
  world.advance(3);
  EXPECT_EQ(count(world, "m200"), 1);
  EXPECT_TRUE(fails_with(
      [&] { return sand::Materials::parse(text + "[[material]]\nname='more'", "pack.toml"); },
      ErrorCode::too_large, {"255"}));
}

TEST(Materials, AMistakeInATableIsNamed) {
  const auto with = [](const char* more) {
    return [more] {
      return sand::Materials::parse(fmt::format("{}[[material]]\nname='new'\ncolour=[1,1,1]\n{}",
                                                sand::Materials::built_in_text(), more),
                                    "pack.toml");
    };
  };
  EXPECT_TRUE(
      fails_with(with("kind='powdr'"), ErrorCode::unknown_name, {"pack.toml:", "'powder'"}));
  EXPECT_TRUE(fails_with(with("kind='powder'\ntop_speed=16"), ErrorCode::bad_value, {"1 to 15"}));
  EXPECT_TRUE(fails_with(with("kind='solid'\nreactions=[{touching='watr', becomes='ash'}]"),
                         ErrorCode::unknown_name, {"'water'"}));
  EXPECT_TRUE(fails_with(with("kind='solid'\nreactions=[{chance='1/0', becomes='ash'}]"),
                         ErrorCode::bad_value));
  EXPECT_TRUE(fails_with(with("kind='solid'\nreactions=[{above=50}]"), ErrorCode::missing_key,
                         {"does nothing"}));
}

TEST(Palette, EveryColourThatIsDrawnReadsBackAsItsMaterial) {
  const auto materials = sand::Materials::built_in();
  const sand::Palette palette(*materials);
  for (int i = 0; i < materials->size(); ++i) {
    const auto material = static_cast<MaterialId>(i);
    EXPECT_EQ(palette.material_of((*materials)[i].colour), material);
    for (std::uint8_t shade = 0; shade < sand::shade_count; ++shade) {
      const Colour colour = palette.colour({material, shade});
      EXPECT_EQ(palette.material_of(colour), material);
      EXPECT_EQ(colour.r + colour.g + colour.b > 100, material != sand::empty_id)
          << "lost against the background: " << i;
    }
  }
}

}  // namespace
}  // namespace alluvium::test
