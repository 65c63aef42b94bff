#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <future>
#include <numeric>

#include "gpu/commands.hpp"
#include "gpu/kernels.hpp"
#include "render/fluid_renderer.hpp"
#include "studio/fluid/camera.hpp"
#include "support/errors.hpp"
#include "support/eventually.hpp"
#include "support/faulty_gpu.hpp"
#include "support/fluids.hpp"

namespace alluvium::test {
namespace {

using namespace std::chrono_literals;

class GpuDevice : public testing::Test {
 protected:
  /// So many dispatches, each of which adds one to the counter.
  void count(int dispatches, std::size_t workgroups) {
    device.compute([&](gpu::Encoder& encoder) {
      for (int i = 0; i < dispatches; ++i)
        encoder.dispatch(counting, static_cast<std::uint32_t>(workgroups));
    });
  }

  std::uint32_t counted() {
    std::uint32_t value = 0;
    device.read(counter, std::as_writable_bytes(std::span(&value, 1)));
    return value;
  }

  void draw() {
    device.render(target, {1, 2, 3}, [](gpu::Pass&) {});
  }

  [[nodiscard]] std::size_t workgroups_submitted() const {
    const std::vector<std::size_t> each = faulty.submissions();
    return std::reduce(each.begin(), each.end());
  }

  FaultyGpu faulty;
  gpu::Device device;
  std::size_t limit = gpu::submission_limit(device.adapter());
  gpu::Texture target = device.make_texture({.width = 8, .height = 8, .target = true});
  gpu::Buffer counter = device.make_buffer(gpu::BufferUse::storage, 4);
  gpu::Stage counting = device.stage(
      device.make_kernel("@group(0) @binding(0) var<storage, read_write> counter: u32;"
                         "@compute @workgroup_size(1) fn add(@builtin(workgroup_id) id: vec3u) {"
                         "  if id.x == 0 { counter += 1; } }",
                         "add"),
      {{"counter", counter}});
};

TEST_F(GpuDevice, ALongComputationGoesInShortSubmissionsAndInOrder) {
  count(100, limit / 4);
  EXPECT_EQ(counted(), 100U);
  EXPECT_EQ(workgroups_submitted(), 25 * limit);
  EXPECT_THAT(faulty.submissions(), testing::Each(testing::Le(limit)));
  EXPECT_EQ(std::ranges::count(faulty.submissions(), limit), 25);
}

TEST_F(GpuDevice, KeepsOnlyTheLastShaderOfEachPurposeAndThoseInUse) {
  const auto adding = [](int amount) {
    return "@group(0) @binding(0) var<storage, read_write> counter: u32;"
           "@compute @workgroup_size(1) fn add() { counter += " +
           std::to_string(amount) + "; }";
  };
  const auto compiled = [&](const char* purpose, int amount) {
    return device.kernels(purpose, adding(amount))
        ->stage("add", {{"counter", counter}})
        .pipeline.native;
  };
  const std::weak_ptr first = compiled("solver", 1);
  const std::weak_ptr other = compiled("sort", 2);
  EXPECT_EQ(compiled("solver", 1), first.lock());

  const auto in_use = device.kernels("solver", adding(30));
  EXPECT_TRUE(first.expired());
  EXPECT_FALSE(other.expired());
  (void)compiled("solver", 4);
  const gpu::Stage stage = in_use->stage("add", {{"counter", counter}});
  device.compute([&](gpu::Encoder& encoder) { encoder.dispatch(stage, 1); });
  EXPECT_EQ(counted(), 30U);
}

TEST_F(GpuDevice, ADispatchThatIsOverTheLimitGoesAlone) {
  count(3, 2 * limit);
  EXPECT_EQ(counted(), 3U);
  EXPECT_EQ(std::ranges::count(faulty.submissions(), 2 * limit), 3);
}

TEST_F(GpuDevice, DrawingIsSubmittedWhileAnotherThreadWaitsForAnAnswer) {
  faulty.set_busy(true);
  auto answer = std::async(std::launch::async, [&] {
    count(1, 1);
    return counted();
  });
  EXPECT_TRUE(eventually([&] { return faulty.submissions().size() == 2; }));
  auto drawing = std::async(std::launch::async, [&] {
    for (int frame = 0; frame < 20; ++frame, std::this_thread::sleep_for(1ms)) draw();
  });
  EXPECT_EQ(drawing.wait_for(30s), std::future_status::ready);
  EXPECT_EQ(answer.wait_for(0s), std::future_status::timeout);
  faulty.set_busy(false);
  EXPECT_EQ(answer.get(), 1U);
}

TEST_F(GpuDevice, DrawingFindsOnlyTwoSubmissionsOfASolverInTheQueue) {
  faulty.set_busy(true);
  auto solving = std::async(std::launch::async, [&] {
    for (int step = 0; step < 40; ++step) count(2, limit / 4);
  });
  EXPECT_TRUE(eventually([&] { return workgroups_submitted() >= 2 * limit; }));
  EXPECT_EQ(solving.wait_for(300ms), std::future_status::timeout);
  EXPECT_EQ(workgroups_submitted(), 2 * limit);
  faulty.set_busy(false);
  solving.get();
  EXPECT_EQ(counted(), 80U);
}

TEST_F(GpuDevice, APictureOfWaterIsOneSubmission) {
  fluid::World world(tank_of(SolverKind::relaxed, 0.1, Point(1), Point(0.5)));
  render::FluidRenderer renderer(device, gpu::Format::rgba8);
  renderer.show(render::FluidFrame(world));
  faulty.forget_submissions();
  renderer.render({.eye = studio::Camera(world.tank(), 64, 64).eye(), .canvas = {0, 0, 64, 64}}, 64,
                  64);
  EXPECT_EQ(faulty.submissions().size(), 1U);
}

TEST_F(GpuDevice, ATextureMayBeAsWideAsTheAdapterAllows) {
  const Picture row =
      device.read(device.make_texture({.width = device.largest_side(), .target = true}));
  EXPECT_GT(row.width, 8192);
}

class LostGpu : public GpuDevice, public testing::WithParamInterface<const char*> {};
INSTANTIATE_TEST_SUITE_P(In, LostGpu,
                         testing::Values("vkQueueSubmit", "vkGetSemaphoreCounterValue"),
                         [](const auto& call) { return std::string(call.param); });

TEST_P(LostGpu, IsAnErrorThatSaysSoOnEveryThreadAndForGood) {
  count(1, 1);
  ASSERT_EQ(counted(), 1U);
  faulty.lose_at(GetParam());
  const auto says_lost = [&](const auto& action) {
    return fails_with(action, ErrorCode::gpu, {device.adapter().name, "was lost"});
  };
  auto other = std::async(std::launch::async, [&] { return says_lost([&] { draw(); }); });
  EXPECT_TRUE(says_lost([&] { return counted(); }));
  EXPECT_TRUE(other.get());
  EXPECT_TRUE(says_lost([&] { count(1, 1); }));
  EXPECT_TRUE(says_lost([&] { return device.make_buffer(gpu::BufferUse::storage, 4); }));
}

TEST_F(GpuDevice, AnAbortOutsideTheLibraryStillEndsTheProcess) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  draw();
  EXPECT_EXIT(std::abort(), testing::KilledBySignal(SIGABRT), "");
}

}  // namespace
}  // namespace alluvium::test
