#include <gtest/gtest.h>

#include "io/scenes/scene_file.hpp"
#include "solvers/gpu/particle_buffers.hpp"
#include "solvers/registry/gpu/accelerator.hpp"
#include "support/body_laws.hpp"
#include "support/errors.hpp"
#include "support/flow_laws.hpp"
#include "support/fluid_laws.hpp"
#include "support/seeds.hpp"
#include "tank/meshes/mesh_field.hpp"
#include "validation/cases.hpp"

namespace alluvium::test {
namespace {

using fluid::World;

class OnGpu : public EitherSolver {
 protected:
  World on_gpu(const fluid::Scene& scene) {
    return World(scene, {.accelerator = fluid_gpu::on_device(device)});
  }

  gpu::Device device;
};
INSTANTIATE_TEST_SUITE_P(Fluid, OnGpu, both_solvers(), solver_label);

TEST_P(OnGpu, AStepAgreesWithTheCpuToRounding) {
  fluid::Scene scene = tank_of(GetParam(), 0.05, {0.8, 0.8, 0.5}, {0.6, 0.4, 0.5});
  scene.liquids.push_back({Sphere{{0.3, 0.53, 0.25}, 0.15}, {0.3, -1, 0}});
  scene.obstacles = {Box{{0.2, 0, 0.1}, {0.002, 0.3, 0.3}}, Box{{0.4, 0, 0}, Point(0.15)},
                     Sphere{{0.5, 0.3, 0.4}, 0.1}};
  scene.tank.rotation = {10, 20, -15};
  scene.settings.surface_tension = 5;
  scene.settings.viscosity = 0.001;
  scene.settings.contact_angle = 60;
  scene.emitters = {{.position = {0.1, 0.2, 0.3}, .radius = 0.06, .velocity = {0, 0.5, 0}}};
  // From a start off the lattice each takes its own rounds of easing, by the order of its
  // particles.
  World begun(scene);
  begun.advance(0.03);
  std::array worlds{World(begun.save()), on_gpu(begun.save())};
  for (World& world : worlds) {
    world.turn_tank({0, 0, 40});
    world.resize_tank({0.8, 0.8, 0.4});
    world.set_pointer(fluid::Pointer{{0.3, 0.3, 0.3}, 0.2, 30});
    world.step(0.032);
  }
  const auto expected = worlds[0].particles();
  const auto actual = worlds[1].particles();
  ASSERT_EQ(actual.size(), expected.size());
  EXPECT_EQ(worlds[1].effort().divergence_iterations, worlds[0].effort().divergence_iterations);
  EXPECT_NEAR(worlds[1].compression(), worlds[0].compression(), 2e-5);
  // The CPU rounds the gradients of `dfsph` to 16 bits.
  const double share = GetParam() == SolverKind::dfsph ? 1e-3 : 2e-5;
  for (std::size_t i = 0; i < actual.size(); ++i) {
    ASSERT_EQ(actual[i].id, expected[i].id);
    ASSERT_LT(glm::distance(actual[i].position, expected[i].position), share * scene.spacing * 2)
        << i;
    ASSERT_LT(glm::distance(actual[i].velocity, expected[i].velocity), share * 2) << i;
  }
}

TEST_P(OnGpu, AStepWithBodiesAndTwoLiquidsAgreesWithTheCpu) {
  fluid::Scene scene = tank_of(GetParam(), 0.05, {0.8, 0.8, 0.5}, {0.4, 0.4, 0.5});
  scene.substances.push_back({.density = 700, .viscosity = 0.004});
  scene.liquids.push_back({.shape = Box{{0.4, 0, 0}, {0.4, 0.4, 0.5}}, .substance = 1});
  scene.bodies = {
      {.shape = Box{{0.1, 0.3, 0.1}, {0.25, 0.15, 0.25}}, .density = 200, .rotation = {0, 20, 10}},
      {.shape = fluid::field_of({{{0.5, 0.1, 0.1}, Point(0.2)}, true}, 30000),
       .motion = {.spin = {90, 0, 0}}}};
  World begun(scene);
  begun.advance(0.1);
  std::array worlds{World(begun.save()), on_gpu(begun.save())};
  for (World& world : worlds) world.step(0.102);
  const auto expected = worlds[0].particles();
  const auto actual = worlds[1].particles();
  for (std::size_t i = 0; i < actual.size(); ++i) {
    ASSERT_EQ(actual[i].liquid, expected[i].liquid);
    ASSERT_LT(glm::distance(actual[i].velocity, expected[i].velocity), 0.005) << i;
  }
  for (int k = 0; k < 2; ++k) {
    const fluid::BodyState& cpu = worlds[0].bodies().states()[k];
    const fluid::BodyState& gpu = worlds[1].bodies().states()[k];
    EXPECT_LT(glm::distance(gpu.velocity.along, cpu.velocity.along), 1e-3);
    EXPECT_LT(glm::distance(gpu.velocity.about, cpu.velocity.about), 1e-2);
    EXPECT_LT(glm::distance(gpu.load.along, cpu.load.along), 0.02 * glm::length(cpu.load.along));
  }
}

TEST_P(OnGpu, BodiesLiftOffKeepTheirMomentumAndDoNotLeak) {
  const fluid::Execution execution{.accelerator = fluid_gpu::on_device(device)};
  expect_lift_off(GetParam(), execution);
  expect_momentum_kept(GetParam(), 1000, execution);
  for (int seed = 1; seed <= seeds_or(1); ++seed)
    expect_sound_bodies(random_bodies(seed, GetParam()), 1, execution);
}

TEST_P(OnGpu, AMeshTurnsWaterAsOnTheCpuAlsoAfterASave) {
  fluid::Scene scene = tank_of(GetParam(), 0.05, {1, 1, 0.3}, Point(0));
  scene.liquids.push_back({Box{{0.1, 0.7, 0}, {0.3, 0.2, 0.3}}});
  const std::array<fluid::Triangle, 1> ramp{{{{{-0.5, 1, -1}, {-0.5, 1, 1.3}, {1.5, -0.4, 0.15}}}}};
  const fluid::MeshField mesh = fluid::field_of(ramp, {.nodes = 200000});
  scene.obstacles = {fluid::fitted(mesh, mesh.box)};
  World cpu(scene);
  World first = on_gpu(scene);
  first.advance(0.2);
  World gpu = on_gpu(first.save());
  gpu.advance(0.15);
  cpu.advance(0.35);
  EXPECT_GT(means_of(cpu).velocity.x, 0.5);
  EXPECT_LT(glm::distance(means_of(gpu).position, means_of(cpu).position), 0.02);
  for (const fluid::Particle& particle : gpu.particles())
    ASSERT_GT(particle.position.y, 0.65 - (0.7 * particle.position.x));
}

TEST_P(OnGpu, ADamBreaksFrontAgreesWithTheCpu) {
  fluid::Scene scene = tank_of(GetParam(), 0.025, {2, 0.6, 0.15}, {0.4, 0.5, 0.15});
  scene.probes = {{"front", ProbeKind::front}};
  std::array worlds{World(scene), on_gpu(scene)};
  for (int look = 0; look < 4; ++look) {
    for (World& world : worlds) world.advance(0.1);
    EXPECT_NEAR(worlds[1].read_probes()[0] / worlds[0].read_probes()[0], 1, 0.02) << look;
  }
  EXPECT_GT(worlds[1].read_probes()[0], 1.2);
  EXPECT_LT(worlds[1].compression(), GetParam() == SolverKind::dfsph ? 0.0005 : 0.05);
}

TEST_P(OnGpu, ProbesThatFetchAFewParticlesReadWhatTheCpuReadsFromAll) {
  fluid::Scene scene = tank_of(GetParam(), 0.025, {0.5, 0.6, 0.5}, {0.5, 0.4, 0.5});
  scene.tank.is_periodic = true;
  scene.liquids.front().velocity = {1, 0, 0};
  scene.probes = {{.name = "floor", .position = {0.01, 0, 0.2}},
                  {.name = "speed", .kind = ProbeKind::velocity, .position = {0.49, 0.2, 0.2}},
                  {.name = "end", .kind = ProbeKind::flow, .size = {0, 0.6, 0.5}},
                  {.name = "air", .position = {0.2, 0.59, 0.2}}};
  World world = on_gpu(scene);
  world.advance(0.05);
  const std::vector<double> read = world.read_probes();
  const std::vector<double> expected = World(world.save()).read_probes();
  for (int i = 0; i < 3; ++i) EXPECT_NEAR(read[i] / expected[i], 1, 1e-4) << i;
  EXPECT_EQ(read[3], 0);
}

TEST_P(OnGpu, HeightsAndFrontsTellPoolsFromSprayAsTheCpuDoes) {
  // Two pools that only a thin wall parts, a drop over the larger, and one alone.
  fluid::Scene scene = tank_of(GetParam(), 0.025, {1.5, 0.8, 0.25}, {0.5, 0.3, 0.25});
  scene.obstacles = {Box{{0.499, 0, 0}, {0.002, 0.8, 0.25}}};
  for (const Box& box : {Box{{0.5, 0, 0}, {0.25, 0.15, 0.25}}, Box{{0.2, 0.6, 0.1}, Point(0.05)},
                         Box{{1.3, 0.6, 0.1}, Point(0.05)}})
    scene.liquids.push_back({box});
  for (const double x : {0.22, 0.6, 1.32})
    scene.probes.push_back({.name = "height", .kind = ProbeKind::height, .position = {x, 0, 0.12}});
  for (const int direction : {1, -1})
    scene.probes.push_back({.name = "front", .kind = ProbeKind::front, .direction = direction});
  World world = on_gpu(scene);
  for (int look = 0; look < 3; ++look, world.advance(0.02)) {
    const std::vector<double> read = world.read_probes();
    EXPECT_EQ(read, World(world.save()).read_probes());
    const std::array expected{0.3, 0.15, 0.0, 0.5, 0.0};
    for (int i = 0; i < 5; ++i) EXPECT_NEAR(read[i], expected[i], 0.04) << i;
  }
}

TEST_P(OnGpu, NothingLeaksOrExplodes) {
  for (int seed = 1; seed <= seeds_or(4); ++seed) {
    const fluid::Scene scene = random_fluid(seed, GetParam());
    World world = on_gpu(scene);
    const double gravity = std::max(glm::length(scene.settings.gravity), g);
    const double fall = std::sqrt(2 * gravity * glm::length(scene.tank.size));
    world.advance(1.5 * fall / gravity);
    EXPECT_EQ(count_leaks(world), 0) << "seed " << seed;
    EXPECT_EQ(world.size(), std::ssize(world.particles())) << "seed " << seed;
    EXPECT_LT(means_of(world).rms_speed, fall) << "seed " << seed;
  }
}

TEST_P(OnGpu, EmitsAndDrainsAsTheCpuDoesWhileItsBuffersGrow) {
  fluid::Scene scene = tank_of(GetParam(), 0.02, {0.6, 0.8, 0.4}, Point(0));
  scene.emitters = {
      {.position = {0.15, 0.6, 0.2}, .radius = 0.1, .velocity = {0.6, -0.8, 0}, .until = 0.35}};
  scene.emitters.push_back(
      {.position = {0.5, 0.6, 0.1}, .radius = 0.01, .velocity = {0, -1, 0}, .until = 0.35});
  scene.drains = {Box{Point(0), {0.6, 0.1, 0.4}}};
  std::array worlds{World(scene), on_gpu(scene)};
  for (int look = 0; look < 4; ++look) {
    for (World& world : worlds) world.advance(0.12);
    EXPECT_NEAR(worlds[1].size(), worlds[0].size(), 0.03 * worlds[0].size()) << look;
    EXPECT_EQ(worlds[1].size(), std::ssize(worlds[1].particles()));
  }
  worlds[1].advance(0.6);
  EXPECT_EQ(worlds[1].size(), 0);
}

TEST_P(OnGpu, RepeatsItselfWhetherOrNotItIsWatched) {
  fluid::Scene scene = random_fluid(4, GetParam());
  scene.probes = {{.name = "front", .kind = ProbeKind::front}};
  World alone = on_gpu(scene);
  World watched = on_gpu(scene);
  for (int step = 0; step < 15; ++step) {
    alone.step();
    watched.step();
    EXPECT_GT(watched.read_probes().at(0), 0);
    EXPECT_GE(watched.compression(), 0);
    EXPECT_FALSE(watched.particles().empty());
  }
  EXPECT_EQ(watched.hash(), alone.hash());
}

TEST_P(OnGpu, AQuarterOfAMillionParticlesRunWithNoneLost) {
  World world = on_gpu(tank_of(GetParam(), 1.0 / 64, {4, 1, 2}, {4, 0.125, 2}));
  for (int step = 0; step < (GetParam() == SolverKind::dfsph ? 2 : 4); ++step)
    world.step(world.time() + 0.0003);
  const auto particles = world.particles();
  ASSERT_EQ(particles.size(), 262144U);
  for (std::uint32_t i = 0; i < particles.size(); ++i) ASSERT_EQ(particles[i].id, i);
  EXPECT_EQ(count_leaks(world), 0);
  EXPECT_GT(means_of(world).rms_speed, 0);
  EXPECT_LT(means_of(world).rms_speed, 2 * g * world.time());
}

TEST_P(OnGpu, EndsInletsAndThickLiquidsAreAsOnTheCpu) {
  expect_no_ends(GetParam(), {.accelerator = fluid_gpu::on_device(device)});
  expect_a_rectangular_inlet(GetParam(), {.accelerator = fluid_gpu::on_device(device)});
  if (GetParam() == SolverKind::dfsph)
    expect_a_film_to_creep(0.05, {.accelerator = fluid_gpu::on_device(device)});
}

TEST_P(OnGpu, AnInletGivesItsWholeFlowUnderWater) {
  expect_an_inlet_to_fill(GetParam(), {8, 8, 8}, {4, 2, 4}, {0, 0.25, 0},
                          {.accelerator = fluid_gpu::on_device(device)});
}

TEST_P(OnGpu, WallsGripHoney) {
  expect_walls_to_grip(GetParam(), 0.005, 2, 0.02, {.accelerator = fluid_gpu::on_device(device)});
}

TEST_P(OnGpu, ARunawayIsAnErrorEvenIfItIsNotTheLastOfSeveralSteps) {
  fluid::Scene scene = tank_of(GetParam(), 0.001, Point(0.02), Point(0));
  scene.settings.substeps = 1;
  scene.liquids = {{Box{Point(0.005), Point(0.004)}}};
  World world = on_gpu(scene);
  world.step();
  fluid::Scene racing = world.save();
  auto moment = std::make_shared<fluid::Snapshot>(*racing.saved);
  for (fluid::Record& velocity : moment->particles.velocity) velocity.x = 1e12F;
  racing.saved = moment;
  racing.settings.damping = 0;  // So the wall stops it after one step.
  World doomed = on_gpu(racing);
  EXPECT_TRUE(fails_with(
      [&] {
        for (int step = 0; step < 6; ++step) doomed.step();
        doomed.finish();
      },
      ErrorCode::unstable, {"stopped at"}));
}

class DfsphOnGpu : public testing::Test {
 protected:
  gpu::Device device;
  fluid::Execution execution{.accelerator = fluid_gpu::on_device(device)};
};

TEST_F(DfsphOnGpu, DeepStillWaterStaysAsItIs) {
  expect_still({6, 60, 6}, 1, 0.025, 0.3, execution);
  expect_still({4, 200, 4}, 2, 0.02, 0.1, execution);
}

TEST_F(DfsphOnGpu, AStepWhoseSolveMissesIsTakenAgainInParts) {
  expect_a_missed_solve_to_be_taken_again(execution);
}

TEST_F(DfsphOnGpu, LiquidWithNoRoomStopsTheRunAndSaysWhy) {
  expect_liquid_with_no_room_to_stop_the_run(execution);
}

TEST_F(DfsphOnGpu, ADropSpreadsToItsContactAngleAsOnTheCpu) {
  fluid::Scene scene = tank_of(SolverKind::dfsph, 0.001, Point(0.03), Point(0));
  scene.settings.surface_tension = 0.072;
  scene.settings.contact_angle = 50;
  scene.obstacles = {Box{Point(0), {0.03, 0.003, 0.03}}};
  scene.liquids = {{Box{{0.012, 0.003, 0.012}, Point(0.006)}}};
  std::array worlds{World(scene), World(scene, execution)};
  for (World& world : worlds) world.advance(0.06);
  EXPECT_LT(means_of(worlds[0]).position.y, 0.0045);
  EXPECT_LT(glm::distance(means_of(worlds[1]).position, means_of(worlds[0]).position), 0.0001);
}

TEST(GpuLimits, ABufferThatIsTooLargeIsRefusedByItsSize) {
  gpu::Device device;
  EXPECT_TRUE(fails_with([&] { return device.make_buffer(gpu::BufferUse::storage, 200 << 20); },
                         ErrorCode::too_large, {"200 MiB", "128"}));
}

class GpuValidation : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Fluid, GpuValidation,
                         testing::Values("martin-moyce", "spheric-2", "still-water"));

TEST_P(GpuValidation, TheCoarseCaseHolds) {
  gpu::Device device;
  if (device.adapter().software && std::string_view(GetParam()) == "spheric-2" &&
      std::getenv("ALLUVIUM_TEST_SLOW") == nullptr)
    GTEST_SKIP() << "it takes minutes on a software GPU; set ALLUVIUM_TEST_SLOW";
  auto scene = io::built_in<fluid::Scene>(GetParam());
  scene.spacing *= 2;
  World world(scene, {.accelerator = fluid_gpu::on_device(device)});
  // As on the CPU, the limits are half as wide again at half the resolution.
  for (const validation::Check& check :
       validation::run_case(GetParam(), world, [](double, double) {}).checks)
    EXPECT_LE(check.error, 1.5 * check.limit.value_or(100)) << check.name;
}

}  // namespace
}  // namespace alluvium::test
