#include <gtest/gtest.h>

#include "render/sand_renderer.hpp"
#include "support/errors.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

class Rendering : public testing::Test {
 protected:
  Picture draw(render::SandRenderer& renderer, World& world, int width, int height) {
    renderer.upload(sand::take_patches(world));
    const gpu::Texture target =
        device.make_texture({.width = width, .height = height, .target = true});
    device.render(target, {1, 2, 3},
                  [&](gpu::Pass& pass) { renderer.draw(pass, {0, 0, width, height}); });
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
  for (const sand::Material& material : world.materials().all()) {
    if (material.glow == 0) paint(world, material.name, Rect{6 * column++, 10, 6, 20}, 0.8);
  }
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
    const Picture picture = draw(renderer, world, width / 3, height / 3);
    for (int y = 0; y < picture.height; ++y) {
      for (int x = 0; x < picture.width; ++x)
        ASSERT_EQ(picture.at(x, y), colour_of(palette, world, (3 * x) + 1, (3 * y) + 1))
            << x << ',' << y;
    }
  }
}

TEST_F(Rendering, LavaLightsWhatIsNearUntilItIsGone) {
  World world = make_world({.width = 128, .height = 64});
  render::SandRenderer renderer(device, gpu::Format::rgba8, world.def());
  paint(world, "lava", Rect{0, 0, 32, 64});
  const Picture lit = draw(renderer, world, 128, 64);
  EXPECT_GT(lit.at(35, 30).r, 30);
  EXPECT_EQ(lit.at(90, 30), Colour{});
  paint(world, "empty", whole(world));
  EXPECT_EQ(draw(renderer, world, 128, 64).at(35, 30), Colour{});
}

TEST_F(Rendering, AFaultIsAnErrorAndNotACrash) {
  EXPECT_TRUE(
      fails_with([&] { return device.make_pipeline({.wgsl = "not a shader"}); }, ErrorCode::gpu));
  EXPECT_TRUE(fails_with([&] { return device.make_texture({.width = 1 << 20}); }, ErrorCode::gpu));
}

}  // namespace
}  // namespace alluvium::test
