// Submitting commands, waiting for them, and timing them.

#include <chrono>
#include <cstring>
#include <utility>

#include "gpu/native/native.hpp"

namespace alluvium::gpu {
namespace {

void collect_times(Device::Native& native) {
  const std::vector<const char*> passes = std::exchange(native.timer.passes, {});
  const Buffer copy =
      create_buffer(native, WGPUBufferUsage_MapRead, 2 * sizeof(std::uint64_t) * passes.size());
  native.submit([&](WGPUCommandEncoder encoder) {
    WGPUBuffer results = native.timer.results.native->get();
    wgpuCommandEncoderResolveQuerySet(encoder, native.timer.queries.get(), 0,
                                      static_cast<std::uint32_t>(2 * passes.size()), results, 0);
    wgpuCommandEncoderCopyBufferToBuffer(encoder, results, 0, copy.native->get(), 0, copy.size);
  });
  std::vector<std::uint64_t> stamps(2 * passes.size());
  native.map(copy, [&](const std::byte* bytes) { std::memcpy(stamps.data(), bytes, copy.size); });
  const double ms_a_tick = 1e-6 * wgpuQueueGetTimestampPeriod(native.queue.get());
  for (std::size_t i = 0; i < passes.size(); ++i) {
    const std::uint64_t start = stamps[2 * i];
    native.timer.totals[passes[i]] +=
        ms_a_tick * static_cast<double>(std::max(stamps[(2 * i) + 1], start) - start);
  }
}

}  // namespace

void Device::Native::submit(const std::function<void(WGPUCommandEncoder)>& record) {
  const Owned<WGPUCommandEncoder, wgpuCommandEncoderRelease> encoder(
      wgpuDeviceCreateCommandEncoder(device.get(), nullptr));
  record(encoder.get());
  const Owned<WGPUCommandBuffer, wgpuCommandBufferRelease> commands(
      wgpuCommandEncoderFinish(encoder.get(), nullptr));
  {
    const std::scoped_lock lock(queue_mutex);
    WGPUCommandBuffer handle = commands.get();
    guard([&] { wgpuQueueSubmit(queue.get(), 1, &handle); });
  }
  if (!timer.passes.empty()) collect_times(*this);
}

// A poll that waits would hold a lock that every submission needs (wgpu's issue 9470). The naps add
// a sixteenth to the wait at most.
void Device::Native::wait_until(const std::function<bool()>& done) {
  using Clock = std::chrono::steady_clock;
  for (const Clock::time_point start = Clock::now();;) {
    guard([&] { wgpuDevicePoll(device.get(), 0, nullptr); });
    if (done()) return;
    std::this_thread::sleep_for(
        std::min<Clock::duration>((Clock::now() - start) / 16, std::chrono::milliseconds(2)));
  }
}

void keep_pace(Device::Native& device) {
  const std::uint64_t earlier = device.marks++;
  const auto on_done = [](WGPUQueueWorkDoneStatus, void* self, void*) {
    ++static_cast<Device::Native*>(self)->marks_passed;
  };
  device.guard([&] {
    wgpuQueueOnSubmittedWorkDone(device.queue.get(), {nullptr, WGPUCallbackMode_AllowSpontaneous,
                                                      on_done, &device, nullptr});
  });
  device.wait_until([&] { return device.marks_passed >= earlier; });
}

bool Device::start_timing() {
  if (wgpuDeviceHasFeature(native_->device.get(), WGPUFeatureName_TimestampQuery) == 0)
    return false;
  const WGPUQuerySetDescriptor descriptor{.type = WGPUQueryType_Timestamp,
                                          .count = 2 * Timer::most_passes};
  native_->timer.queries.reset(wgpuDeviceCreateQuerySet(native_->device.get(), &descriptor));
  native_->timer.results =
      create_buffer(*native_, WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc,
                    descriptor.count * sizeof(std::uint64_t));
  return true;
}

std::map<std::string, double> Device::take_times() {
  return std::exchange(native_->timer.totals, {});
}

}  // namespace alluvium::gpu
