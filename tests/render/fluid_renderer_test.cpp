#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "render/fluid_renderer.hpp"
#include "solvers/registry/gpu/accelerator.hpp"
#include "support/fluids.hpp"
#include "tank/meshes/mesh_field.hpp"

namespace alluvium::test {
namespace {

using render::FluidLook;

class FluidDrawing : public testing::Test {
 protected:
  static constexpr int side = 96;

  /// From 2 m in front of the middle of a tank of 1 m.
  Picture draw(const fluid::Scene& scene, FluidLook look, const fluid::Execution& execution = {},
               double degrees = 40) {
    fluid::World world(scene, execution);
    renderer.show(render::FluidFrame(world));
    return renderer.photograph(
        {{{0.5, 0.5, 2.5}, {1, 0, 0, 0}, degrees}, look, {0, 0, side, side}});
  }

  /// One particle in the middle of the tank.
  static fluid::Scene drop(const Point& velocity = Point(0)) {
    fluid::Scene scene = tank_of(SolverKind::dfsph, 0.2, Point(1), Point(0));
    scene.liquids = {{Sphere{Point(0.5), 0.05}, velocity}};
    return scene;
  }

  static Colour middle(const Picture& picture) { return picture.at(side / 2, side / 2); }
  static bool is_navy(Colour c) { return c.b > c.g + 50; }

  gpu::Device device;
  render::FluidRenderer renderer{device, gpu::Format::rgba8};
};

TEST_F(FluidDrawing, SandHasItsColourAndAGrainAndIsDarkerWhenWet) {
  const auto face = [&](double moisture) {
    fluid::Scene scene = tank_of(SolverKind::mpm, 0.05, Point(1), {1, 0.8, 0.9});
    fluid::GrainMaterial sand = fluid::grain_material("sand");
    sand.grains.moisture = moisture;
    scene.liquids.front().substance = fluid::find_or_add(scene.substances, fluid::made_of(sand));
    const Picture picture = draw(scene, FluidLook::water);
    Point mean(0);
    double roughness = 0;
    for (int x = 38; x < 58; ++x) {
      const Colour own = picture.at(x, side / 2);
      mean += Point(own.r, own.g, own.b) / 20.0;
      roughness += std::abs(own.r - picture.at(x + 1, side / 2).r) / 20.0;
    }
    EXPECT_GT(mean.x, mean.z + 20);
    EXPECT_GT(roughness, 1.5);
    return mean.y;
  };
  EXPECT_LT(face(1), face(0) - 15);
}

TEST_F(FluidDrawing, ASplashHasSpecksThatBrightenItAndStillWaterHasNone) {
  // Against the same moment, drawn as if the liquid were too thick to froth.
  const auto brightened = [&](double speed) {
    fluid::Scene scene = tank_of(SolverKind::dfsph, 0.05, Point(1), {1, 0.2, 1});
    if (speed > 0) scene.liquids.push_back({Sphere{{0.5, 0.4, 0.5}, 0.18}, {0, -speed, 0}});
    fluid::World world(scene);
    const render::FluidView view{{{0.5, 0.9, 1.6}, glm::angleAxis(-0.5, Point(1, 0, 0)), 50},
                                 FluidLook::water,
                                 {0, 0, side, side}};
    Picture frothy;
    for (int frame = 0; frame < 8; ++frame) {
      world.advance(0.03);
      renderer.show(render::FluidFrame(world));
      frothy = renderer.photograph(view);
    }
    render::FluidFrame syrup(world);
    syrup.viscosity = 0.01;
    syrup.time += 100;
    renderer.show(std::move(syrup));
    const Picture plain = renderer.photograph(view);
    int count = 0;
    for (std::size_t i = 0; i < plain.pixels.size(); ++i)
      count += frothy.pixels[i].r > plain.pixels[i].r + 8 ? 1 : 0;
    return count;
  };
  EXPECT_GT(brightened(6), 300);
  EXPECT_EQ(brightened(0), 0);
}

TEST_F(FluidDrawing, AMeshHidesWhatIsBehindItsFacesAndNothingElse) {
  const auto behind = [&](float left) {
    const std::array<fluid::Triangle, 1> sheet{
        {{{{left, 0.1, 0.8}, {0.9, 0.1, 0.8}, {0.9, 1.5, 0.8}}}}};
    const fluid::MeshField mesh = fluid::field_of(sheet, {.nodes = 30000});
    fluid::Scene scene = drop();
    scene.obstacles = {fluid::fitted(mesh, mesh.box)};
    return is_navy(middle(draw(scene, FluidLook::speed)));
  };
  EXPECT_TRUE(behind(0.45F));
  EXPECT_FALSE(behind(-0.2F));
}

TEST_F(FluidDrawing, ASphereHasTheSizeThatTheFieldOfViewGivesAndTheLegendsColour) {
  for (const double degrees : {20.0, 40.0}) {
    const double radius = 0.104 / 2 * (side / 2.0) / std::tan(glm::radians(degrees / 2));
    const Picture picture = draw(drop(), FluidLook::speed, {}, degrees);
    EXPECT_NEAR(std::sqrt(std::ranges::count_if(picture.pixels, is_navy) / std::numbers::pi),
                radius, 1)
        << degrees;
  }
  const Colour fast = middle(draw(drop({50, 0, 0}), FluidLook::speed));
  EXPECT_GT(fast.r, 2 * fast.b);
}

TEST_F(FluidDrawing, ABodyIsDrawnAsItIsTurnedInItsColourOrClear) {
  const auto seen = [&](double degrees, bool is_glass) {
    fluid::Scene scene = drop();
    // A bar in front, which passes the drop by until it is turned.
    scene.bodies = {{.shape = Box{{0.35, 0.62, 0.8}, {0.7, 0.16, 0.05}},
                     .rotation = {0, 0, degrees},
                     .colour = {40, 220, 40},
                     .is_glass = is_glass}};
    return middle(draw(scene, FluidLook::speed));
  };
  EXPECT_TRUE(is_navy(seen(0, false)));
  EXPECT_TRUE(is_navy(seen(-45, false)));
  EXPECT_GT(seen(45, false).g, seen(45, false).b + 80);
  EXPECT_LT(seen(45, true).g, seen(45, false).g - 50);
}

TEST_F(FluidDrawing, EachLiquidHasItsColourFromEitherBackEnd) {
  fluid::Scene scene = tank_of(SolverKind::relaxed, 0.1, Point(1), {0.5, 1, 0.5});
  scene.substances.push_back({.colour = Colour{230, 30, 30}, .opacity = 1});
  scene.liquids.push_back({.shape = Box{{0.5, 0, 0}, {0.5, 1, 0.5}}, .substance = 1});
  for (const fluid::Execution& execution :
       {fluid::Execution{}, {.accelerator = fluid_gpu::on_device(device)}}) {
    const Picture picture = draw(scene, FluidLook::water, execution);
    const Colour water = picture.at((side / 2) - 16, side / 2);
    const Colour paint = picture.at((side / 2) + 16, side / 2);
    EXPECT_GT(water.b, water.r + 30);
    EXPECT_GT(paint.r, paint.b + 80);
  }
}

TEST_F(FluidDrawing, DepthIsThatOfTheSphereAndNotOfItsQuad) {
  fluid::Scene scene = drop();
  // A plate between the sphere's centre and its front: only a cap shows through.
  scene.obstacles = {Box{{0.2, 0.2, 0.56}, {0.6, 0.6, 0.02}}};
  const Picture picture = draw(scene, FluidLook::speed, {}, 20);
  EXPECT_TRUE(is_navy(middle(picture)));
  const Colour rim = picture.at((side / 2) + 12, side / 2);
  EXPECT_GT(rim.r, rim.b);
  scene.obstacles = {Box{{0.2, 0.2, 0.7}, {0.6, 0.6, 0.02}}};
  for (const FluidLook look : {FluidLook::speed, FluidLook::water})
    EXPECT_GT(middle(draw(scene, look)).r, middle(draw(scene, look)).b);
}

TEST_F(FluidDrawing, ThickerWaterAbsorbsMoreRed) {
  const auto through = [&](double depth) {
    return middle(
        draw(tank_of(SolverKind::dfsph, 0.05, Point(1), {1, 1, depth}), FluidLook::water));
  };
  const Colour thin = through(0.1);
  const Colour thick = through(0.6);
  EXPECT_LT(thick.r, thin.r - 30);
  EXPECT_GT(thick.b, thick.r + 60);
}

TEST_F(FluidDrawing, BothBackEndsGiveTheSamePicture) {
  const fluid::Scene scene = tank_of(SolverKind::dfsph, 0.1, Point(1), {0.6, 0.5, 0.7});
  for (const FluidLook look : {FluidLook::water, FluidLook::density}) {
    const Picture cpu = draw(scene, look);
    const Picture gpu = draw(scene, look, {.accelerator = fluid_gpu::on_device(device)});
    for (std::size_t i = 0; i < cpu.pixels.size(); ++i)
      ASSERT_NEAR(gpu.pixels[i].g, cpu.pixels[i].g, 3) << i;
  }
}

TEST_F(FluidDrawing, AnEmptyTankIsDrawnAndEveryPassIsTimed) {
  ASSERT_TRUE(device.start_timing());
  const Picture picture =
      draw(tank_of(SolverKind::relaxed, 0.1, Point(1), Point(0)), FluidLook::water);
  EXPECT_GT(picture.at(side / 2, 1).b, 150);
  const auto times = device.take_times();
  EXPECT_EQ(times.size(), 7U);
  EXPECT_GT(times.at("draw: shading"), 0);
}

}  // namespace
}  // namespace alluvium::test
