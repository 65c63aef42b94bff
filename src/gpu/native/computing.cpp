// Submitting commands, compute passes, and timing.

#include <cstring>
#include <utility>

#include "gpu/native/native.hpp"
#include "gpu/reflection.hpp"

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

struct Encoder::Native {
  Timer& timer;
  WGPUCommandEncoder commands;
  Owned<WGPUComputePassEncoder, wgpuComputePassEncoderRelease> pass;
  const char* section = "compute";

  void end_pass() {
    if (pass) wgpuComputePassEncoderEnd(pass.get());
    pass.reset();
  }
};

void Device::Native::submit(const std::function<void(WGPUCommandEncoder)>& record) {
  const Owned<WGPUCommandEncoder, wgpuCommandEncoderRelease> encoder(
      wgpuDeviceCreateCommandEncoder(device.get(), nullptr));
  record(encoder.get());
  const Owned<WGPUCommandBuffer, wgpuCommandBufferRelease> commands(
      wgpuCommandEncoderFinish(encoder.get(), nullptr));
  check();  // wgpu aborts the process if it is handed commands that are not valid.
  {
    const std::scoped_lock lock(queue_mutex);
    WGPUCommandBuffer handle = commands.get();
    wgpuQueueSubmit(queue.get(), 1, &handle);
  }
  check();
  if (!timer.passes.empty()) collect_times(*this);
}

Owned<WGPUShaderModule, wgpuShaderModuleRelease> Device::Native::compile(std::string_view wgsl) {
  const WGPUShaderSourceWGSL source{{nullptr, WGPUSType_ShaderSourceWGSL}, to_native(wgsl)};
  const WGPUShaderModuleDescriptor descriptor{.nextInChain = &source.chain};
  Owned<WGPUShaderModule, wgpuShaderModuleRelease> shader(
      wgpuDeviceCreateShaderModule(device.get(), &descriptor));
  check();
  return shader;
}

Pipeline Device::make_kernel(const std::string& wgsl, const std::string& function) {
  const std::scoped_lock lock(native_->kernels_mutex);
  Pipeline& known = native_->kernels[wgsl][function];
  if (known.native) return known;

  const auto shader = native_->compile(wgsl);
  const WGPUComputePipelineDescriptor descriptor{
      .compute = {.module = shader.get(), .entryPoint = to_native(function)}};
  const Pipeline pipeline{std::make_shared<Pipeline::Native>(), used_bindings(wgsl, {function})};
  pipeline.native->compute.reset(
      wgpuDeviceCreateComputePipeline(native_->device.get(), &descriptor));
  native_->check();
  return known = pipeline;
}

void Device::compute(const std::function<void(Encoder&)>& record) {
  native_->submit([&](WGPUCommandEncoder commands) {
    Encoder::Native native{native_->timer, commands};
    Encoder encoder(native);
    record(encoder);
    native.end_pass();
  });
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

void Encoder::section(const char* name) {
  if (native_.timer.queries) native_.end_pass();
  native_.section = name;
}

void Encoder::dispatch(const Stage& stage, std::uint32_t workgroups) {
  if (workgroups == 0) return;
  if (!native_.pass) {
    const auto query = native_.timer.next(native_.section);
    const WGPUComputePassTimestampWrites stamps{native_.timer.queries.get(), query.value_or(0),
                                                query.value_or(0) + 1};
    const WGPUComputePassDescriptor descriptor{.timestampWrites = query ? &stamps : nullptr};
    native_.pass.reset(wgpuCommandEncoderBeginComputePass(native_.commands, &descriptor));
  }
  wgpuComputePassEncoderSetPipeline(native_.pass.get(), stage.pipeline.native->compute.get());
  wgpuComputePassEncoderSetBindGroup(native_.pass.get(), 0, stage.bindings.native->get(), 0,
                                     nullptr);
  wgpuComputePassEncoderDispatchWorkgroups(native_.pass.get(), workgroups, 1, 1);
}

void Encoder::copy(const Buffer& from, const Buffer& to) {
  native_.end_pass();
  wgpuCommandEncoderCopyBufferToBuffer(native_.commands, from.native->get(), 0, to.native->get(), 0,
                                       from.size);
}

void Encoder::clear(const Buffer& buffer) {
  native_.end_pass();
  wgpuCommandEncoderClearBuffer(native_.commands, buffer.native->get(), 0, buffer.size);
}

}  // namespace alluvium::gpu
