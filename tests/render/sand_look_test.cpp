// The studio look.

#include <gtest/gtest.h>

#include <algorithm>

#include "render/sand_camera.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

/// Of the tests' own, so that they hold whatever becomes of the built-in ones.
constexpr const char* look_pack = R"(material = [
  { name = "rock", kind = "solid", colour = [110, 110, 110], variation = 10 },
  { name = "pane", kind = "solid", colour = [110, 110, 110], opacity = 0.3 },
  { name = "beacon", kind = "solid", colour = [255, 120, 20], glow = 1 },
  { name = "fog", kind = "gas", top_speed = 1, colour = [220, 220, 220] },
  { name = "gnat", kind = "gas", top_speed = 1, colour = [250, 200, 10], opacity = 1 },
  { name = "blaze", kind = "fire", top_speed = 1, colour = [255, 140, 20] },
  { name = "sea", like = "water", colour = [40, 110, 210], variation = 0, opacity = 0.5 },
  { name = "paint", like = "sea", opacity = 1 },
])";

World look_world(int width, int height) {
  return make_world({.width = width,
                     .height = height,
                     .materials = sand::Materials::built_in()->with_pack(look_pack, "pack")});
}

int difference(Colour a, Colour b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

/// The largest between two pixels that lie side by side, or one above the other.
int largest_step(const Picture& picture, Rect rect) {
  int step = 0;
  for (int y = rect.y; y < rect.y + rect.height; ++y) {
    for (int x = rect.x; x < rect.x + rect.width; ++x) {
      step = std::max({step, difference(picture.at(x, y), picture.at(x + 1, y)),
                       difference(picture.at(x, y), picture.at(x, y + 1))});
    }
  }
  return step;
}

Colour plain_colour(const World& world, int x, int y) {
  sand::Look look;
  world.read_looks(x, y, {&look, 1});
  return sand::Palette(world.materials()).colour(look);
}

class StudioLook : public testing::Test {
 protected:
  Picture photograph(World& world, int scale = 1) {
    return render::SandCamera(device, world).photograph(scale);
  }

  Picture draw(render::SandRenderer& renderer, World& world, render::SandView view,
               sand::Lens lens = sand::Lens::colour) {
    view.look = render::SandLook::studio;
    renderer.upload(sand::take_patches(world, lens), lens);
    const gpu::Texture target = device.make_texture(
        {.width = view.canvas.width, .height = view.canvas.height, .target = true});
    device.render(target, {}, [&](gpu::Pass& pass) { renderer.draw(pass, view); });
    return device.read(target);
  }

  gpu::Device device;
};

TEST_F(StudioLook, AGasIsACloudAndNotDots) {
  World world = look_world(96, 64);
  paint(world, "fog", Rect{16, 12, 64, 40}, 0.25);
  const Picture picture = photograph(world, 4);
  for (int x = 24; x < 72; ++x) ASSERT_GT(picture.at(4 * x, 128).g, 60) << x;
  EXPECT_LT(largest_step(picture, {0, 0, 380, 250}), 30);
  EXPECT_LT(picture.at(8, 128).g, 30);
}

TEST_F(StudioLook, ACloudStaysBehindAWall) {
  World world = look_world(64, 64);
  paint(world, "fog", Rect{0, 0, 31, 64});
  paint(world, "rock", Rect{31, 0, 2, 64});
  const Picture picture = photograph(world);
  EXPECT_GT(picture.at(30, 32).g, 150);
  EXPECT_LT(picture.at(34, 32).g, 30);
}

TEST_F(StudioLook, SolidsPowdersAndOpaqueGasesKeepTheirCellsAndColours) {
  World world = look_world(64, 32);
  paint(world, "rock", Rect{4, 4, 16, 8}, 0.6);
  paint(world, "sand", Rect{24, 4, 16, 8}, 0.6);
  paint(world, "gnat", Rect{44, 4, 16, 8}, 0.2);
  const Picture picture = photograph(world, 3);
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      if (world.cell(x / 3, y / 3).material == sand::empty_id) {
        ASSERT_LT(picture.at(x, y).r, 25) << x << ',' << y;
      } else {
        ASSERT_EQ(picture.at(x, y), plain_colour(world, x / 3, y / 3)) << x << ',' << y;
      }
    }
  }
}

TEST_F(StudioLook, RockIsInShadeFarUnderItsSurfaceButAPictureIsNot) {
  World world = look_world(128, 128);
  paint(world, "rock", Rect{0, 8, 64, 120});
  // Its `life`, which stands where a material would, is that of a liquid.
  const sand::Tint tint{world.materials().id("sea"), 9};
  world.paint({64, 8, 64, 120}, {.material = id("sand"), .tint = tint});
  const Picture picture = photograph(world);
  EXPECT_LT(picture.at(32, 120).g, 0.6 * plain_colour(world, 32, 120).g);
  EXPECT_EQ(picture.at(96, 120), tint.colour());
}

TEST_F(StudioLook, ScatteredFireHasABodyThatFlickersWithTheTicks) {
  World world = look_world(64, 64);
  paint(world, "blaze", Rect{16, 16, 32, 32}, 0.5);
  render::SandRenderer renderer(device, gpu::Format::rgba8, world.def());
  render::SandView view{.canvas = {0, 0, 256, 256}, .scale = 4};
  const Picture picture = draw(renderer, world, view);
  for (int x = 22; x < 42; ++x) ASSERT_GT(picture.at(4 * x, 128).r, 180) << x;
  EXPECT_LT(picture.at(16, 128).r, 30);
  EXPECT_TRUE(draw(renderer, world, view) == picture);
  view.tick = 5;
  EXPECT_FALSE(draw(renderer, world, view) == picture);
}

TEST_F(StudioLook, ALiquidIsDarkerWithDepth) {
  World world = look_world(128, 128);
  paint(world, "sea", Rect{0, 16, 128, 112});
  const Picture picture = photograph(world);
  EXPECT_GT(picture.at(64, 16).g, picture.at(64, 20).g + 15);
  EXPECT_GT(picture.at(64, 20).g, picture.at(64, 48).g + 10);
  EXPECT_GT(picture.at(64, 48).g, picture.at(64, 120).g + 10);
}

TEST_F(StudioLook, WhatIsTranslucentShowsTheCloudBehindIt) {
  const auto cloud_through = [&](const char* name) {
    World world = look_world(32, 32);
    world.place(16, 16, world.materials().id(name));
    const Colour alone = photograph(world).at(16, 16);
    paint(world, "fog", Rect{0, 0, 16, 32});
    return difference(photograph(world).at(16, 16), alone);
  };
  EXPECT_GT(cloud_through("sea"), 30);
  EXPECT_GT(cloud_through("pane"), 30);
  EXPECT_EQ(cloud_through("paint"), 0);
  EXPECT_EQ(cloud_through("rock"), 0);
}

TEST_F(StudioLook, ALiquidIsWhiteWhereItChurnsAndAtRestUploadsNothing) {
  World world = look_world(128, 96);
  paint(world, "sea", Rect{0, 16, 32, 80});
  render::SandRenderer renderer(device, gpu::Format::rgba8, world.def());
  const auto white = [&] {
    return std::ranges::count_if(draw(renderer, world, {{0, 0, 128, 96}}).pixels,
                                 [](Colour colour) { return colour.r > 170; });
  };
  EXPECT_EQ(white(), 0);
  world.advance(20);
  EXPECT_GT(white(), 100);
  ASSERT_TRUE(settle(world));
  EXPECT_EQ(white(), 0);
  const std::size_t uploaded = renderer.uploaded_bytes();
  world.advance(10);
  EXPECT_EQ(white(), 0);
  EXPECT_EQ(renderer.uploaded_bytes(), uploaded);
}

TEST_F(StudioLook, ALampLightsWhatIsNearAndAWallCastsAShadow) {
  World world = look_world(384, 96);
  paint(world, "beacon", Rect{90, 42, 12, 12});
  paint(world, "rock", Rect{64, 0, 16, 96});
  paint(world, "rock", Rect{116, 20, 3, 3});
  render::SandRenderer renderer(device, gpu::Format::rgba8, world.def());
  render::SandView view{.canvas = {0, 0, 384, 96}, .glow = false};
  const Picture dark = draw(renderer, world, view);
  view.glow = true;
  const Picture lit = draw(renderer, world, view);
  const auto gain = [&](int x, int y) { return lit.at(x, y).r - dark.at(x, y).r; };
  EXPECT_GT(gain(117, 21), 15);
  EXPECT_GT(gain(117, 21), 3 * (lit.at(117, 21).b - dark.at(117, 21).b));
  EXPECT_GT(gain(110, 48), gain(136, 48));
  EXPECT_GT(gain(136, 48), 10);
  EXPECT_LT(gain(56, 48), gain(136, 48) / 4);
  EXPECT_EQ(gain(300, 48), 0);

  paint(world, "empty", Rect{90, 42, 12, 12});
  EXPECT_EQ(draw(renderer, world, view).at(110, 48), dark.at(110, 48));
}

TEST_F(StudioLook, HasNoSeamBetweenTilesOrLayersAndAPanChangesNothing) {
  World world = look_world(2400, 96);
  paint(world, "sea", Rect{1900, 60, 300, 36});
  paint(world, "fog", Rect{2020, 4, 60, 20}, 0.3);
  paint(world, "blaze", Rect{2036, 30, 24, 10}, 0.5);
  paint(world, "beacon", Rect{1985, 40, 10, 10});
  const Picture all = photograph(world);
  world.change_all();
  render::SandRenderer renderer(device, gpu::Format::rgba8, world.def());
  for (const int left : {1911, 2003}) {
    const Picture part = draw(renderer, world, {{0, 0, 200, 96}, -1.0 * left, 0});
    for (int y = 0; y < part.height; ++y) {
      for (int x = 0; x < part.width; ++x)
        ASSERT_LE(difference(part.at(x, y), all.at(left + x, y)), 2) << left + x << ',' << y;
    }
  }
}

TEST_F(StudioLook, AHugeWorldFromAfarStillHasItsCloudsAndLight) {
  World world = look_world(4096, 4096);
  paint(world, "beacon", Rect{1000, 1000, 200, 200});
  paint(world, "fog", Rect{3000, 3000, 400, 400}, 0.25);
  render::SandRenderer renderer(device, gpu::Format::rgba8, world.def());
  const Picture picture = draw(renderer, world, render::fitted_view(world.def(), {0, 0, 256, 256}));
  EXPECT_GT(picture.at(76, 68).r, 40);
  EXPECT_LT(picture.at(100, 68).r, 20);
  EXPECT_GT(picture.at(200, 200).g, 80);
}

TEST(StudioFields, AreBoundedByTheScreenAndNotByTheWorld) {
  for (const double scale : {0.05, 0.3, 1.0, 1.5, 2.0, 8.0}) {
    const render::SandView view{.canvas = {0, 0, 1920, 1080}, .x = -500, .y = -500, .scale = scale};
    const auto [cells, texel] = render::SandFields::area_for(view, 16384, 16384);
    EXPECT_LE((cells.width / texel) * (cells.height / texel), 1920 * 1080) << scale;
    EXPECT_LE(std::max(cells.width, cells.height) / texel, 2048) << scale;
  }
}

TEST_F(StudioLook, TheHeatViewStaysPlain) {
  World world = look_world(32, 32);
  world.set_heat(5, 5, 200);
  render::SandRenderer renderer(device, gpu::Format::rgba8, world.def());
  const Picture picture = draw(renderer, world, {{0, 0, 32, 32}}, sand::Lens::heat);
  EXPECT_EQ(picture.at(5, 5), render::heat_colour(200));
  EXPECT_EQ(picture.at(6, 5), Colour{});
}

TEST_F(StudioLook, AGlidingGrainLeavesNoHole) {
  World world = look_world(16, 32);
  render::SandRenderer renderer(device, gpu::Format::rgba8, world.def());
  const render::SandView view{{0, 0, 128, 256}, 0, 0, 8, 1};
  const Picture empty = draw(renderer, world, view);
  world.place(8, 4, id("sand"), {0, 6});
  const std::vector<sand::Glide> glides = world.foresee(whole(world));
  ASSERT_EQ(glides.size(), 1U);
  renderer.set_glides(glides);
  const Picture picture = draw(renderer, world, view);
  EXPECT_EQ(picture.at(68, 36), empty.at(68, 36));
  EXPECT_EQ(picture.at(68, 36 + (8 * glides[0].dy)), plain_colour(world, 8, 4));
}

}  // namespace
}  // namespace alluvium::test
