#include <gtest/gtest.h>

#include "solvers/registry/gpu/accelerator.hpp"
#include "support/grain_scenes.hpp"
#include "support/seeds.hpp"
#include "validation/cases.hpp"

namespace alluvium::test {
namespace {

using fluid::World;

class MpmOnGpu : public testing::Test {
 protected:
  World on_gpu(const fluid::Scene& scene) {
    return World(scene, {.accelerator = fluid_gpu::on_device(device_)});
  }

  /// From a moment that the CPU has reached. `speed` is the scale of the velocities.
  void expect_a_step_agrees(World& cpu, double speed) {
    World gpu = on_gpu(cpu.save());
    cpu.step();
    gpu.step();
    const auto expected = cpu.particles();
    const auto found = gpu.particles();
    ASSERT_EQ(found.size(), expected.size());
    double sum = 0;
    for (std::size_t i = 0; i < found.size(); ++i) {
      ASSERT_EQ(found[i].id, expected[i].id);
      EXPECT_LT(glm::distance(found[i].position, expected[i].position), 0.02 * cpu.scene().spacing);
      EXPECT_NEAR(found[i].density / expected[i].density, 1, 0.01);
      sum += glm::distance(found[i].velocity, expected[i].velocity);
    }
    EXPECT_LT(sum / static_cast<double>(found.size()), 1e-4 * speed);
    EXPECT_NEAR(gpu.compression(), cpu.compression(), 1e-5);
  }

  gpu::Device device_;
};

TEST_F(MpmOnGpu, AStepAgreesWithTheCpu) {
  for (int seed = 1; seed <= seeds_or(8); ++seed) {
    SCOPED_TRACE(seed);
    World cpu(random_grains(seed));
    for (int step = 0; step < 40; ++step) cpu.step();
    expect_a_step_agrees(
        cpu, std::sqrt(glm::length(cpu.settings().gravity) * glm::length(cpu.tank().size())));
  }
}

TEST_F(MpmOnGpu, AStepWithTerrainAndABodyAgreesWithTheCpu) {
  World cpu(grains_in({0.4, 0.3, 0.12},
                      "[[obstacle]]\nbox = [0, 0, 0, 0.4, 0.1, 0.12]\nheights = [1, 0.2, 0.5]\n"
                      "[[grains]]\nbox = [0, 0, 0, 0.2, 0.16, 0.12]\n[[liquid]]\nbox = [0.1, 0, 0, "
                      "0.3, 0.14, 0.12]\n"
                      "[[body]]\nsphere = [0.22, 0.2, 0.06, 0.04]\ndensity = 2000"));
  cpu.advance(0.15);
  expect_a_step_agrees(cpu, 1);
}

TEST_F(MpmOnGpu, BuisColumnHolds) {
  fluid::Scene scene = validation::scene_of("bui-column");
  // It is plane, so one cell across is enough.
  scene.tank.size.z = std::get<Box>(scene.liquids.front().shape).size.z = 2 * scene.spacing;
  World world = on_gpu(scene);
  for (const validation::Check& check :
       validation::run_case("bui-column", world, [](double, double) {}).checks)
    EXPECT_TRUE(check.holds()) << check.name << ": " << check.error;
}

TEST_F(MpmOnGpu, PoursDrainsAndDigsAsTheCpuDoesWhetherOrNotItIsWatched) {
  const fluid::Scene scene = grains_in({0.3, 0.2, 0.1},
                                       "[[emitter]]\nmaterial = 'gravel'\nposition = [0.1, 0.15, "
                                       "0.05]\nradius = 0.04\nvelocity = [1, -2, 0]\n"
                                       "[[drain]]\nbox = [0.2, 0, 0, 0.1, 0.2, 0.1]");
  World cpu(scene);
  World gpu = on_gpu(scene);
  World watched = on_gpu(scene);
  for (World* world : {&cpu, &gpu, &watched}) {
    world->set_pointer(fluid::Pointer{{0.15, 0, 0.05}, 0.03, 0, fluid::Pointer::Work::dig});
    while (!world->has_reached(0.15)) {
      world->step();
      if (world == &watched) (void)(world->compression() + means_of(*world).rms_speed);
    }
  }
  EXPECT_GT(cpu.size(), 500);
  EXPECT_NEAR(gpu.size(), cpu.size(), 0.03 * cpu.size());
  EXPECT_EQ(watched.hash(), gpu.hash());
}

}  // namespace
}  // namespace alluvium::test
