#include <gtest/gtest.h>

#include <algorithm>
#include <alluvium/fluid.hpp>

#include "support/errors.hpp"

namespace alluvium::test {
namespace {

FluidDef puddle() {
  return {.spacing = 0.05, .tank = {0.6, 0.6, 0.3}, .liquids = {{Box{{}, {0.6, 0.2, 0.3}}}}};
}

/// The mean of what `of` gives for each particle.
template <class Of>
double mean(const FluidWorld& world, const Of& of) {
  std::vector<Particle> particles(3);
  world.read_particles(particles);
  EXPECT_EQ(particles.size(), world.particle_count());
  double sum = 0;
  for (const Particle& particle : particles) sum += of(particle);
  return sum / static_cast<double>(particles.size());
}

double mean_x(const FluidWorld& world) {
  return mean(world, [](const Particle& particle) { return particle.position[0]; });
}

TEST(LibraryFluid, GrainsSinkThroughWaterAndAreToldApartFromIt) {
  FluidDef def = puddle();
  def.grains = {{.volume = Box{{0.1, 0.3, 0}, {0.2, 0.1, 0.3}}, .material = FluidMaterial::gravel}};
  FluidWorld world(def);
  world.add_emitter(
      {.position = {0.5, 0.5, 0.15}, .duration = 0.1, .material = FluidMaterial::snow});
  world.step(2);
  std::vector<Particle> particles;
  std::vector<FluidMaterial> materials;
  world.read_particles(particles);
  world.read_materials(materials);
  ASSERT_EQ(materials.size(), particles.size());
  EXPECT_EQ(std::ranges::count(materials, FluidMaterial::gravel), 48);
  EXPECT_GT(std::ranges::count(materials, FluidMaterial::snow), 0);
  for (std::size_t i = 0; i < materials.size(); ++i)
    EXPECT_TRUE(materials[i] != FluidMaterial::gravel || particles[i].position[1] < 0.15);

  def.grains.front().porosity = 2;
  EXPECT_TRUE(fails_with([&] { return FluidWorld(def); }, ErrorCode::bad_value, {"porosity"}));
  EXPECT_TRUE(fails_with(
      [] {
        FluidWorld(puddle()).add_emitter(
            {.position = {0.3, 0.5, 0.1}, .material = FluidMaterial::sand});
      },
      ErrorCode::bad_value, {"mpm"}));
}

TEST(LibraryFluid, ADefinitionMakesTheWorldThatASceneDescribes) {
  FluidWorld described(Scene::parse(R"(kind = "fluid"
solver = "relaxed"
spacing = 0.05
gravity = [1, -5, 0]
seed = 3
tank = { size = [0.6, 0.5, 0.4] }
liquid = [{ box = [0, 0, 0, 0.3, 0.3, 0.4], velocity = [1, 0, 0] }]
obstacle = [{ sphere = [0.3, 0, 0.2, 0.1] }]
drain = [{ box = [0.4, 0, 0, 0.2, 0.2, 0.2] }]
)"));
  FluidWorld made({.solver = FluidSolver::relaxed,
                   .spacing = 0.05,
                   .tank = {0.6, 0.5, 0.4},
                   .gravity = {1, -5, 0},
                   .seed = 3,
                   .liquids = {{Box{{}, {0.3, 0.3, 0.4}}, {1, 0, 0}}},
                   .obstacles = {Sphere{{0.3, 0, 0.2}, 0.1}},
                   .drains = {Box{{0.4, 0, 0}, {0.2, 0.2, 0.2}}}},
                  {.threads = 1, .simd = "scalar"});
  const std::size_t count = made.particle_count();
  described.step(0.2);
  made.step(0.2);
  EXPECT_LT(made.particle_count(), count);
  EXPECT_EQ(made.hash(), described.hash());
  ASSERT_EQ(made.warnings().size(), 1U);
  EXPECT_NE(made.warnings()[0].find("obstacle"), std::string::npos);
}

TEST(LibraryFluid, ParticlesAreReadInSiUnits) {
  FluidWorld drop({.spacing = 0.05, .liquids = {{Box{{1, 0.7, 0.4}, {0.1, 0.1, 0.1}}}}});
  drop.step(0.2);
  EXPECT_DOUBLE_EQ(drop.time(), 0.2);
  EXPECT_NEAR(mean(drop, [](const Particle& p) { return p.velocity[1]; }), -9.81 * 0.2, 0.01);
  EXPECT_NEAR(mean(drop, [](const Particle& p) { return p.position[1]; }), 0.554, 0.02);

  FluidWorld still(puddle());
  still.step(1);
  EXPECT_NEAR(mean(still, [](const Particle& p) { return p.pressure; }), 981, 300);
}

TEST(LibraryFluid, GravityTheTankAndAnAttractorMoveTheLiquid) {
  const auto x_after = [](const auto& change) {
    FluidWorld world(puddle());
    change(world);
    world.step(0.6);
    return mean_x(world);
  };
  EXPECT_NEAR(x_after([](FluidWorld&) {}), 0.3, 0.01);
  EXPECT_GT(x_after([](FluidWorld& w) { w.set_gravity({9, -3, 0}); }), 0.36);
  EXPECT_GT(x_after([](FluidWorld& w) { w.set_attractor(Attractor{{0.5, 0.3, 0.15}, 0.4}); }),
            0.36);
  // Upright, the tank ends at 0.6 m; the particles that are read turn with it.
  FluidWorld world(puddle());
  world.turn_tank({0, 0, 45});
  world.step(1.5);
  EXPECT_GT(mean(world, [](const Particle& p) { return p.position[1] < 0 ? 1 : 0; }), 0.05);
}

TEST(LibraryFluid, AnEmitterPoursForItsDurationFromWhenItIsAdded) {
  FluidWorld world({.spacing = 0.05, .tank = {0.6, 0.6, 0.6}});
  world.step(0.5);
  // One particle for each of the four spacings of its jet.
  const FluidEmitterDef tap{.position = {0.3, 0.5, 0.3}, .radius = 0.0282, .duration = 0.2};
  world.add_emitter(tap);
  world.step(0.4);
  EXPECT_EQ(world.particle_count(), 4U);
  world.add_emitter(tap);
  world.remove_emitters();
  world.step(0.2);
  EXPECT_EQ(world.particle_count(), 4U);
}

TEST(LibraryFluid, ASnapshotGoesOnTheSameInAnotherWorld) {
  FluidWorld first(puddle());
  first.set_setting("viscosity", 0.002);
  first.set_attractor(Attractor{{0.5, 0.3, 0.15}});
  first.turn_tank({0, 0, 20});
  first.add_emitter({.position = {0.1, 0.5, 0.15}});
  first.step(0.07);
  const FluidSnapshot snapshot = first.snapshot();
  FluidWorld second;
  second.restore(snapshot);
  for (FluidWorld* world : {&first, &second}) world->step(0.11);
  EXPECT_EQ(second.hash(), first.hash());
  EXPECT_EQ(second.setting("viscosity"), 0.002);
  EXPECT_EQ(second.tank().z, 0.3);
  first.restore(snapshot);
  EXPECT_NE(second.hash(), first.hash());
}

TEST(LibraryFluid, ABadArgumentIsNamedAndChangesNothing) {
  using enum ErrorCode;
  FluidWorld world(puddle());
  EXPECT_TRUE(fails_with([&] { world.set_setting("viscocity", 0); }, unknown_name, {"viscosity"}));
  EXPECT_TRUE(fails_with([&] { world.set_setting("density", -1); }, bad_value, {"density"}));
  EXPECT_TRUE(fails_with([&] { world.set_setting("damping", 0.5); }, bad_value, {"relaxed"}));
  EXPECT_TRUE(fails_with([&] { world.add_emitter({.velocity = {}}); }, bad_value, {"speed"}));
  EXPECT_TRUE(fails_with([&] { world.set_attractor(Attractor{{}, 0}); }, bad_value, {"radius"}));
  EXPECT_TRUE(fails_with([&] { world.step(-1); }, bad_value, {"seconds"}));
  FluidWorld untouched(puddle());
  for (FluidWorld* each : {&world, &untouched}) each->step(0.05);
  EXPECT_EQ(world.hash(), untouched.hash());

  FluidDef huge = puddle();
  huge.spacing = 1e-4;
  EXPECT_TRUE(fails_with([&] { return FluidWorld(huge); }, too_large, {"would fit"}));
}

}  // namespace
}  // namespace alluvium::test
