#include <gtest/gtest.h>

#include <algorithm>

#include "render/sand_renderer.hpp"
#include "support/errors.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

class Rendering : public testing::Test {
 protected:
  Picture draw(render::SandRenderer& renderer, World& world, int width, int height) {
    return draw(renderer, world, render::fitted_view(world.def(), {0, 0, width, height}));
  }

  Picture draw(render::SandRenderer& renderer, World& world, const render::SandView& view,
               sand::Lens lens = sand::Lens::colour) {
    renderer.upload(sand::take_patches(world, lens), lens);
    const gpu::Texture target = device.make_texture(
        {.width = view.canvas.width, .height = view.canvas.height, .target = true});
    device.render(target, {1, 2, 3}, [&](gpu::Pass& pass) { renderer.draw(pass, view); });
    return device.read(target);
  }

  gpu::Device device;
};

Colour colour_of(const sand::Palette& palette, const World& world, int x, int y) {
  sand::Look look;
  world.read_looks(x, y, {&look, 1});
  return palette.colour(look);
}

TEST_F(Rendering, IsNeverThroughOpenGl) {
  EXPECT_NE(device.adapter().api, "other") << device.adapter().name;
}

TEST_F(Rendering, MatchesThePaletteAsTheWorldChanges) {
  World world = make_world({.width = 83, .height = 51});
  int column = 0;
  for (const sand::Material& material : world.materials().all())
    paint(world, material.name, Rect{5 * column++, 10, 5, 20}, 0.8);
  const sand::Palette palette(world.materials());
  render::SandRenderer renderer(device, gpu::Format::rgba8, world.def());
  for (int frame = 0; frame < 4; ++frame, world.advance(7)) {
    const Picture picture = draw(renderer, world, 3 * 83, 3 * 51);
    for (int y = 0; y < picture.height; ++y) {
      for (int x = 0; x < picture.width; ++x)
        ASSERT_EQ(picture.at(x, y), colour_of(palette, world, x / 3, y / 3)) << x << ',' << y;
    }
  }
}

TEST_F(Rendering, ShowsAWorldLongerThanAnyTexture) {
  for (const auto& [width, height] : {std::pair(16383, 21), {21, 16383}}) {
    World world = make_world({.width = width, .height = height});
    paint(world, "stone", whole(world), 0.5);
    const sand::Palette palette(world.materials());
    render::SandRenderer renderer(device, gpu::Format::rgba8, world.def());
    // Across a seam between layers, at the far end.
    const int left = std::max(width - 2100, 0);
    const int top = std::max(height - 2100, 0);
    const Picture picture =
        draw(renderer, world, {{0, 0, width - left, height - top}, -1.0 * left, -1.0 * top});
    for (int y = 0; y < picture.height; ++y) {
      for (int x = 0; x < picture.width; ++x)
        ASSERT_EQ(picture.at(x, y), colour_of(palette, world, left + x, top + y)) << x << ',' << y;
    }
  }
}

TEST_F(Rendering, APixelIsTheMeanOfWhatItCovers) {
  World world = make_world({.width = 12, .height = 12});
  paint(world, "ice", Rect{3, 0, 1, 12});
  render::SandRenderer renderer(device, gpu::Format::rgba8, world.def());
  const int blue = colour_of(sand::Palette(world.materials()), world, 3, 0).b;
  const Picture large = draw(renderer, world, 30, 30);
  EXPECT_EQ(large.at(6, 0).b, 0);
  EXPECT_NEAR(large.at(7, 0).b, blue / 2.0, 1);
  EXPECT_EQ(large.at(8, 0).b, blue);
  EXPECT_EQ(large.at(10, 0).b, 0);
  EXPECT_NEAR(draw(renderer, world, 4, 4).at(1, 1).b, blue / 3.0, 5);
}

TEST_F(Rendering, AGrainGlidesToWhereItIsFalling) {
  World world = make_world({.width = 5, .height = 20});
  world.place(2, 1, id("sand"), {0, 6});
  const Colour grain = colour_of(sand::Palette(world.materials()), world, 2, 1);
  render::SandRenderer renderer(device, gpu::Format::rgba8, world.def());
  const std::vector<sand::Glide> glides = world.foresee(whole(world));
  ASSERT_EQ(glides.size(), 1U);
  renderer.set_glides(glides);
  for (const double phase : {0.0, 0.25, 0.75, 1.0}) {
    const Picture picture = draw(renderer, world, {{0, 0, 40, 160}, 0, 0, 8, phase});
    const auto first = std::ranges::find(picture.pixels, grain) - picture.pixels.begin();
    EXPECT_EQ(first / 40, 8 + (8 * phase * glides[0].dy));
    EXPECT_EQ(std::ranges::count(picture.pixels, grain), 64);
  }
}

TEST_F(Rendering, TheHeatViewMatchesItsLegendAndAwakeChunksAreMarked) {
  World world = make_world({.width = 256, .height = 40});
  for (int x = 0; x < 256; ++x) world.set_heat(x, 0, x);
  render::SandRenderer renderer(device, gpu::Format::rgba8, world.def());
  const render::SandView view{{0, 0, 256, 40}};
  const Picture hot = draw(renderer, world, view, sand::Lens::heat);
  for (int x = 0; x < 256; ++x) ASSERT_EQ(hot.at(x, 0), render::heat_colour(x)) << x;

  renderer.set_awake(world.awake_map());
  const Picture marked = draw(renderer, world, view);
  EXPECT_GT(marked.at(100, 20).g, 20);
  EXPECT_EQ(marked.at(100, 36), Colour{});
}

TEST_F(Rendering, ThePressureViewShowsDepthAndAirThatIsSqueezedOrStretched) {
  World world = make_world({.width = 160, .height = 120});
  paint(world, "water", Rect{0, 60, 160, 60});
  // A diving bell, and a glass that holds water up.
  paint(world, "wall", Rect{16, 72, 40, 36});
  paint(world, "empty", Rect{20, 76, 32, 32});
  paint(world, "wall", Rect{96, 4, 40, 72});
  paint(world, "empty", Rect{100, 8, 32, 16});
  paint(world, "water", Rect{100, 24, 32, 52});
  world.advance(600);
  render::SandRenderer renderer(device, gpu::Format::rgba8, world.def());
  const Picture picture = draw(renderer, world, {{0, 0, 160, 120}}, sand::Lens::pressure);
  ASSERT_GT(world.pressure(36, 80), 0.02);
  ASSERT_LT(world.pressure(116, 12), -0.02);
  for (const auto [x, y] : {Place{36, 80}, {116, 12}, {70, 20}})
    EXPECT_EQ(picture.at(x, y),
              render::pressure_colour(sand::pressure_level(world.pressure(x, y))));
  EXPECT_GT(picture.at(116, 12).r, picture.at(116, 12).g);
  EXPECT_LT(picture.at(36, 80).r, picture.at(36, 80).g);
  EXPECT_GT(picture.at(76, 115).g, picture.at(76, 70).g + 30);
}

TEST_F(Rendering, AnArrowPointsWithTheFlowAndAFasterOneIsLonger) {
  const auto arrow_for = [&](sand::Velocity wind) {
    World world = make_world({.width = 32, .height = 32});
    world.stir(whole(world), wind);
    render::SandRenderer renderer(device, gpu::Format::rgba8, world.def());
    renderer.set_arrows(sand::take_arrows(world, {16, 16, 1, 1}, 12), 12);
    return draw(renderer, world, {{0, 0, 256, 256}, 0, 0, 8}, sand::Lens::pressure);
  };
  const auto lit = [](const Picture& picture, Rect rect) {
    int total = 0;
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
      for (int x = rect.x; x < rect.x + rect.width; ++x) total += picture.at(x, y).r > 50 ? 1 : 0;
    }
    return total;
  };
  // It stands on cell (21, 18), and its head is the heavier end.
  const Picture right = arrow_for({6, 0});
  EXPECT_GT(lit(right, {172, 0, 84, 256}), 2 * lit(right, {0, 0, 172, 256}));
  const Picture up = arrow_for({0, -6});
  EXPECT_GT(lit(up, {0, 0, 256, 148}), 2 * lit(up, {0, 148, 256, 108}));
  EXPECT_GT(lit(up, {0, 0, 256, 110}), 0);
  const Picture slow = arrow_for({0, -0.5});
  EXPECT_GT(lit(slow, {0, 0, 256, 148}), 0);
  EXPECT_EQ(lit(slow, {0, 0, 256, 110}), 0);
}

TEST_F(Rendering, AFaultIsAnErrorAndNotACrash) {
  EXPECT_TRUE(
      fails_with([&] { return device.make_pipeline({.wgsl = "not a shader"}); }, ErrorCode::gpu));
  EXPECT_TRUE(fails_with([&] { return device.make_texture({.width = 1 << 20}); }, ErrorCode::gpu));
}

}  // namespace
}  // namespace alluvium::test
