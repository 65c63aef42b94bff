#include <gtest/gtest.h>

#include <algorithm>
#include <alluvium/sand.hpp>
#include <limits>

#include "support/errors.hpp"

namespace alluvium::test {
namespace {

constexpr std::string_view slime = R"([[material]]
name = "slime"
kind = "solid"
colour = [1, 200, 3]
variation = 0
)";

std::vector<std::uint8_t> pixels_of(const SandWorld& world, Rect rect) {
  std::vector<std::uint8_t> pixels(std::size_t{4} * rect.width * rect.height, 7);
  world.read_pixels(rect, pixels);
  return pixels;
}

TEST(LibrarySand, CallsMakeTheWorldThatASceneDescribes) {
  SandWorld described(Scene::parse(R"(kind = "sand"
size = [70, 40]
seed = 5
edges = "open"
flutter = 0.25
levelling = false
air = false
[[emitter]]
material = "water"
rect = [30, 2, 6, 1]
rate = 0.5
velocity = [2, -1]
until = 12
)"));
  SandWorld made({70, 40, 5, true, 0.25, false, false}, {.threads = 2, .simd = "scalar"});
  made.add_emitter({made.material("water"), {30, 2, 6, 1}, 0.5, {2, -1}, 12});
  described.step(10);
  made.step(10);
  EXPECT_GT(made.counts()[made.material("water")], 0);
  EXPECT_EQ(made.hash(), described.hash());
  EXPECT_EQ(made.simd(), "scalar");
  EXPECT_EQ(SandWorld().hash(), SandWorld(Scene::parse("kind = 'sand'")).hash());
}

TEST(LibrarySand, PaintedSandFallsAndComesToRest) {
  SandWorld world({.width = 9, .height = 30});
  const MaterialId sand = world.material("sand");
  world.paint(Rect{4, 0, 1, 1}, {.material = sand, .velocity = {0, 2}});
  EXPECT_EQ(world.cell(4, 0).velocity.y, 2);
  world.step(200);
  EXPECT_EQ(world.cell(4, 29).material, sand);
  EXPECT_TRUE(world.at_rest());
  EXPECT_EQ(world.ticks(), 200);
  EXPECT_EQ(world.cell(-1, 0).material, world.material("wall"));
}

TEST(LibrarySand, ABrushCoversItsAreaAndCanSpareWhatIsThere) {
  SandWorld world({.width = 100, .height = 100});
  const MaterialId wall = world.material("wall");
  const MaterialId sand = world.material("sand");
  world.paint(Circle{10, 10, 1}, {wall});
  world.paint(Line{-5, 50, 200, 50, 3}, {wall});
  EXPECT_EQ(world.counts()[wall], 305);
  world.paint(world.bounds(), {.material = sand, .fill = 0.5, .only_empty = true});
  EXPECT_EQ(world.counts()[wall], 305);
  EXPECT_NEAR(world.counts()[sand], 4850, 250);
  world.paint(world.bounds(), {.material = world.material("water"), .fill = 0.5});
  EXPECT_NEAR(world.counts()[sand], 2425, 250);
}

TEST(LibrarySand, AnEmitterRunsForItsDurationFromWhenItIsAdded) {
  SandWorld world({.width = 9, .height = 200});
  const MaterialId sand = world.material("sand");
  world.step(50);
  world.add_emitter({.material = sand, .rect = {2, 0, 3, 1}, .duration = 1});
  world.add_emitter({.material = sand, .rect = {7, 0, 1, 1}});
  world.remove_emitters({7, 0, 1, 1});
  world.step(20);
  EXPECT_EQ(world.counts()[sand], 3);
}

TEST(LibrarySand, AnAddedMaterialIsDrawnInItsColourAndOldCellsStay) {
  SandWorld world({.width = 3, .height = 1});
  world.paint(Rect{0, 0, 1, 1}, {world.material("wall")});
  world.add_materials(slime);
  const MaterialId added = world.material("slime");
  world.paint(Rect{1, 0, 1, 1}, {added});
  EXPECT_EQ(pixels_of(world, {1, 0, 2, 1}),
            (std::vector<std::uint8_t>{1, 200, 3, 255, 0, 0, 0, 0}));
  EXPECT_EQ(world.cell(0, 0).material, world.material("wall"));
  EXPECT_EQ(world.materials().at(added).kind, "solid");
}

TEST(LibrarySand, RectanglesAreReadIntoRowsWithAStride) {
  SandWorld world({.width = 80, .height = 8});
  const MaterialId wall = world.material("wall");
  world.paint(Rect{64, 3, 1, 1}, {wall});
  world.add_heat(Rect{63, 2, 1, 1}, 30);
  std::vector<MaterialId> ids(5, 99);
  world.read_materials({63, 2, 2, 2}, ids, 3);
  EXPECT_EQ(ids, (std::vector<MaterialId>{0, 0, 99, 0, wall}));
  std::vector<float> heat(4);
  world.read_heat({63, 2, 2, 2}, heat);
  EXPECT_EQ(heat, (std::vector<float>{50, 20, 20, 20}));
  EXPECT_EQ(world.cell(63, 2).heat, 50);
}

TEST(LibrarySand, TheChangesKeepAPictureUpToDate) {
  SandWorld world(Scene::built_in("volcano"));
  const SandSnapshot start = world.snapshot();
  const std::size_t stride = 4 * static_cast<std::size_t>(world.width());
  std::vector<std::uint8_t> picture(stride * world.height(), 7);
  for (int frame = 0; frame < 12; ++frame) {
    world.step(8);
    if (frame == 3 || frame == 10) world.restore(start);
    if (frame == 7) world.add_materials("[[material]]\nname = 'stone'\ncolour = [9, 9, 9]");
    for (const Rect rect : world.take_changes())
      world.read_pixels(rect, std::span(picture).subspan((rect.y * stride) + (4 * rect.x)), stride);
    ASSERT_TRUE(picture == pixels_of(world, world.bounds())) << "frame " << frame;
  }
  EXPECT_TRUE(world.take_changes().empty());
}

TEST(LibrarySand, ASnapshotGoesOnTheSameInAnotherWorldAndOutlivesItsOwn) {
  std::optional<SandWorld> first(Scene::built_in("oil-fire"));
  first->add_materials(slime);
  first->paint(Circle{20, 20, 9}, {first->material("slime")});
  first->step(30);
  const SandSnapshot snapshot = first->snapshot();
  first->step(30);
  const std::uint64_t hash = first->hash();
  const auto pixels = pixels_of(*first, first->bounds());
  first.reset();

  SandWorld second({.width = 5, .height = 5});
  second.restore(snapshot);
  EXPECT_NE(second.hash(), hash);
  second.step(30);
  EXPECT_EQ(second.hash(), hash);
  EXPECT_TRUE(pixels_of(second, second.bounds()) == pixels);
}

TEST(LibrarySand, ABadArgumentIsNamedAndChangesNothing) {
  using enum ErrorCode;
  SandWorld world({.width = 8, .height = 8});
  const std::uint64_t hash = world.hash();
  const auto refuses = [&](const Area& area, const Brush& brush, std::string_view part) {
    return fails_with([&] { world.paint(area, brush); }, bad_value, {part});
  };
  EXPECT_TRUE(refuses(Rect{99, 0, 1, 1}, {250}, "no material"));
  EXPECT_TRUE(refuses(Rect{0, 0, 1, 1}, {1, 2}, "fill"));
  EXPECT_TRUE(refuses(Rect{0, 0, -1, 1}, {1}, "side"));
  EXPECT_TRUE(refuses(Circle{0, 0, std::numeric_limits<double>::quiet_NaN()}, {1}, "radius"));
  EXPECT_TRUE(refuses(Line{0, 0, 5, 5, 0}, {1}, "width"));
  EXPECT_TRUE(refuses(Line{0, std::numeric_limits<int>::min(), 5, 5}, {1}, "coordinate"));
  EXPECT_TRUE(fails_with([&] { return world.material("snad"); }, unknown_name, {"'sand'"}));
  EXPECT_TRUE(
      fails_with([&] { world.add_materials("\n[[material", "mod.toml"); }, syntax, {"mod.toml:2"}));
  EXPECT_TRUE(fails_with([&] { world.add_emitter({}); }, bad_value, {"empty"}));
  EXPECT_TRUE(fails_with([&] { world.step(-1); }, bad_value, {"ticks"}));
  EXPECT_TRUE(fails_with([] { return SandWorld({.width = 0}); }, bad_value, {"sides"}));
  EXPECT_EQ(world.hash(), hash);

  std::vector<std::uint8_t> out(16);
  EXPECT_TRUE(fails_with([&] { world.read_pixels({7, 0, 2, 1}, out); }, bad_value, {"inside"}));
  for (const std::size_t stride : {std::size_t{7}, std::size_t{9}, ~std::size_t{0}}) {
    EXPECT_TRUE(
        fails_with([&] { world.read_pixels({0, 0, 2, 2}, out, stride); }, bad_value, {"buffer"}));
  }
}

}  // namespace
}  // namespace alluvium::test
