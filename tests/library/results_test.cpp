#include <gtest/gtest.h>

#include <algorithm>
#include <alluvium/fluid.hpp>
#include <cmath>
#include <utility>

#include "support/errors.hpp"

namespace alluvium::test {
namespace {

FluidDef basin() {
  return {.spacing = 0.04, .tank = {0.6, 0.8, 0.4}, .liquids = {{Box{{}, {0.6, 0.4, 0.4}}}}};
}

TriangleMesh cube(Vector3 corner, double side) {
  TriangleMesh mesh{.triangles = {{0, 1, 3},
                                  {0, 3, 2},
                                  {4, 7, 5},
                                  {4, 6, 7},
                                  {0, 5, 1},
                                  {0, 4, 5},
                                  {2, 3, 7},
                                  {2, 7, 6},
                                  {0, 2, 6},
                                  {0, 6, 4},
                                  {1, 7, 3},
                                  {1, 5, 7}}};
  for (int i = 0; i < 8; ++i) {
    mesh.vertices.push_back({static_cast<float>(corner.x + (side * (i & 1))),
                             static_cast<float>(corner.y + (side * ((i >> 1) & 1))),
                             static_cast<float>(corner.z + (side * (i >> 2)))});
  }
  return mesh;
}

TEST(FluidResults, StillWaterHasItsDepthItsPressureAndItsVolume) {
  FluidWorld world(basin());
  world.step(0.5);
  EXPECT_NEAR(world.measure({ProbeKind::height, {0.3, 0, 0.2}}), 0.4, 0.02);
  EXPECT_NEAR(world.measure({ProbeKind::pressure, {0.3, 0.1, 0.2}}), 9810 * 0.3, 200);
  const FluidSurface surface = world.surface();
  double volume = 0;
  for (const auto& [i, j, k] : surface.triangles) {
    const auto a = surface.vertices[i], b = surface.vertices[j], c = surface.vertices[k];
    for (int n = 0; n < 3; ++n)
      volume += a[n] * ((b[(n + 1) % 3] * c[(n + 2) % 3]) - (b[(n + 2) % 3] * c[(n + 1) % 3])) / 6;
  }
  EXPECT_NEAR(volume, 0.096, 0.008);
  EXPECT_TRUE(world.surface(true).triangles.empty());
  EXPECT_TRUE(
      fails_with([&] { (void)world.measure({.position = {9, 0, 0}}); }, ErrorCode::bad_value));
}

TEST(FluidResults, AMeshFromArraysFloatsAndCanBeHeld) {
  FluidDef def = basin();
  def.bodies = {{.shape = cube({0.2, 0.4, 0.1}, 0.2), .density = 250, .name = "crate"}};
  FluidWorld world(def);
  world.step(2);
  EXPECT_EQ(world.bodies().at(0).name, "crate");
  EXPECT_NEAR(world.bodies().at(0).position.y, 0.46, 0.03);
  world = FluidWorld(Scene::load(world.save()));
  world.hold_body(0, {0.3, 0.2, 0.2});
  world.step(1);
  EXPECT_NEAR(world.bodies().at(0).force.y, 9810 * 0.008, 16);
}

TEST(FluidResults, AMeshFromArraysKeepsLiquidOutAndABadOneIsRefused) {
  FluidDef def = basin();
  def.meshes = {cube({0.2, 0, 0.08}, 0.2)};
  EXPECT_EQ(FluidWorld(def).particle_count(), FluidWorld(basin()).particle_count() - 125);
  def.meshes[0].vertices[0][0] = NAN;
  EXPECT_TRUE(fails_with([&] { FluidWorld{def}; }, ErrorCode::bad_mesh));
  def.meshes[0].vertices.resize(5);
  EXPECT_TRUE(fails_with([&] { FluidWorld{def}; }, ErrorCode::bad_mesh));
}

TEST(FluidResults, AnEmitterFollowsItsHandleAlsoThroughASave) {
  FluidWorld world({.spacing = 0.04});
  const EmitterId gone = world.add_emitter({.position = {0.2, 0.5, 0.5}});
  const EmitterId kept = world.add_emitter({.position = {0.2, 0.5, 0.5}, .radius = 0.08});
  world.remove_emitter(gone);
  FluidEmitterDef def = world.emitter(kept);
  def.position.x = 1.5;
  world.set_emitter(kept, def);
  FluidWorld twin(Scene::load(world.save()));
  for (FluidWorld* each : {&world, &twin}) each->step(0.2);
  EXPECT_EQ(twin.hash(), world.hash());
  EXPECT_EQ(twin.emitters(), std::vector{kept});
  std::vector<Particle> particles;
  world.read_particles(particles, ParticleOrder::by_id);
  ASSERT_GT(particles.size(), 20);
  EXPECT_TRUE(std::ranges::is_sorted(particles, {}, &Particle::id));
  for (const Particle& particle : particles) EXPECT_NEAR(particle.position[0], 1.5, 0.2);
  EXPECT_TRUE(fails_with([&] { twin.remove_emitter(gone); }, ErrorCode::stale_handle));
}

TEST(FluidResults, AMonitorThatReadsItChangesNothing) {
  FluidWorld plain(basin());
  FluidWorld watched(basin());
  plain.step(0.1);
  double last = 0;
  watched.step(0.1, [&](double done) {
    EXPECT_GT(done, std::exchange(last, done));
    return watched.measure({ProbeKind::front}) > 0;
  });
  EXPECT_EQ(last, 1);
  EXPECT_EQ(watched.hash(), plain.hash());
}

TEST(FluidResults, SixtyFramesMakeASecond) {
  FluidWorld world;
  for (int frame = 0; frame < 60; ++frame) world.step(1.0 / 60);
  EXPECT_NEAR(world.time(), 1, 1e-12);
}

TEST(Saves, EveryCutAndEveryFlippedByteIsRefused) {
  const std::vector<std::uint8_t> save =
      FluidWorld({.spacing = 0.2, .liquids = {{Box{{}, {0.4, 0.4, 0.4}}}}}).save();
  for (std::size_t i = 0; i < save.size(); ++i) {
    EXPECT_TRUE(
        fails_with([&] { (void)Scene::load(std::span(save).first(i)); }, ErrorCode::damaged_save));
    std::vector<std::uint8_t> flipped = save;
    flipped[i] ^= 0x40;
    EXPECT_THROW((void)Scene::load(flipped), Error);
  }
}

}  // namespace
}  // namespace alluvium::test
