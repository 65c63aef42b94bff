#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "solvers/registry/gpu/accelerator.hpp"
#include "studio/fluid/fluid_sandbox.hpp"
#include "support/faulty_gpu.hpp"
#include "support/fluids.hpp"

namespace alluvium::test {
namespace {

using testing::HasSubstr;

/// Each back end keeps them in an order of its own.
std::map<std::uint32_t, fluid::Record> positions_by_id(const fluid::World& world) {
  const fluid::Particles& particles = world.raw_particles();
  std::map<std::uint32_t, fluid::Record> positions;
  for (int i = 0; i < particles.size(); ++i)
    positions[particles.id[i]] = {fluid::Vec3(particles.position[i]), 0};
  return positions;
}

class FluidOnGpu : public testing::TestWithParam<SolverKind> {
 protected:
  FaultyGpu faulty;
  gpu::Device device;
  studio::FluidSandbox sandbox{{tank_of(GetParam(), 0.1, Point(1), Point(0.5))},
                               {.threads = 1, .accelerator = fluid_gpu::on_device(device)}};
};
INSTANTIATE_TEST_SUITE_P(Fluid, FluidOnGpu, testing::Values(SolverKind::dfsph, SolverKind::relaxed),
                         [](const auto& solver) {
                           return solver.param == SolverKind::dfsph ? "dfsph" : "relaxed";
                         });

TEST_P(FluidOnGpu, IsSavedAsItWasPausedAndWithLaterSettingsWhenTheGpuIsLost) {
  sandbox.apply(studio::StepOnce{3});
  sandbox.apply(studio::SetPaused{});
  const auto paused = positions_by_id(sandbox.world());
  studio::FluidControls controls = sandbox.take_update().status.controls;
  controls.settings.gravity.x = 2;
  controls.tank_size.x = 1.5;
  sandbox.apply(studio::SetControls{controls});
  ASSERT_TRUE(sandbox.on_gpu());

  faulty.lose_at("vkQueueSubmit");
  const fluid::World saved(sandbox.save());
  EXPECT_EQ(positions_by_id(saved), paused);
  EXPECT_NEAR(saved.time(), 0.05, 1e-9);
  EXPECT_EQ(saved.settings().gravity.x, 2);
  EXPECT_EQ(saved.tank().motion().wanted_size.x, 1.5);
}

TEST_P(FluidOnGpu, GoesOnOnTheCpuWhenTheGpuIsLostAndReturnsToTheNextOne) {
  sandbox.apply(studio::StepOnce{3});
  sandbox.apply(studio::SetPaused{});
  faulty.lose_at("vkGetSemaphoreCounterValue");
  sandbox.apply(studio::StepOnce{3});
  studio::FluidStatus status = sandbox.take_update().status;
  EXPECT_FALSE(status.on_gpu);
  EXPECT_NEAR(status.seconds, 0.1, 1e-9);
  EXPECT_EQ(status.particles, 125);
  EXPECT_THAT(status.message, testing::AllOf(HasSubstr("was lost"), HasSubstr("from 0.05 s")));

  faulty.mend("vkGetSemaphoreCounterValue");
  gpu::Device next;
  studio::FluidSandbox moved = std::move(sandbox);  // So that it ends before its device.
  const auto before = positions_by_id(moved.world());
  moved.replace_gpu(fluid_gpu::on_device(next));
  EXPECT_TRUE(moved.on_gpu());
  EXPECT_EQ(positions_by_id(moved.world()), before);
}

TEST_P(FluidOnGpu, StartsOnTheCpuIfTheGpuIsLostFirst) {
  faulty.lose_at("vkQueueSubmit");
  sandbox.apply(studio::StepOnce{});
  const studio::FluidStatus status = sandbox.take_update().status;
  EXPECT_FALSE(status.on_gpu);
  EXPECT_EQ(status.particles, 125);
  EXPECT_THAT(status.message, HasSubstr("was lost"));
}

}  // namespace
}  // namespace alluvium::test
