#pragma once

#include <wgpu.h>

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <type_traits>

#include "core/platform.hpp"
#include "gpu/commands.hpp"
#include "gpu/kernels.hpp"

// What stands behind the handles of gpu.hpp when the back end is wgpu-native.

namespace alluvium::gpu {

/// Once the device is lost, wgpu aborts in some releases, such as that of a picture not yet shown.
template <class Handle, void (*Release)(Handle)>
struct Releaser {
  void operator()(Handle handle) const {
    (void)platform::survive_abort([handle] { Release(handle); });
  }
};

template <class Handle, void (*Release)(Handle)>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Releaser<Handle, Release>>;

struct Texture::Native {
  Owned<WGPUTexture, wgpuTextureRelease> texture;
  Owned<WGPUTextureView, wgpuTextureViewRelease> view;
};

struct Buffer::Native : Owned<WGPUBuffer, wgpuBufferRelease> {};
struct Sampler::Native : Owned<WGPUSampler, wgpuSamplerRelease> {};
struct Pipeline::Native {
  Owned<WGPURenderPipeline, wgpuRenderPipelineRelease> render;
  Owned<WGPUComputePipeline, wgpuComputePipelineRelease> compute;
};
struct Bindings::Native : Owned<WGPUBindGroup, wgpuBindGroupRelease> {};

/// Each timed pass takes a pair of queries.
struct Timer {
  static constexpr std::uint32_t most_passes = 64;

  Owned<WGPUQuerySet, wgpuQuerySetRelease> queries;
  Buffer results;
  std::vector<const char*> passes;  ///< Of the commands that are being recorded.
  std::map<std::string, double> totals;

  /// The first of the pair, if there is one to give.
  [[nodiscard]] std::optional<std::uint32_t> next(const char* section) {
    if (!queries || passes.size() == most_passes) return std::nullopt;
    passes.push_back(section);
    return 2 * (passes.size() - 1);
  }
};

struct Device::Native {
  std::mutex fault_mutex;
  /// The first that the library has reported to each thread, which alone may take it: otherwise
  /// that thread would go on with a broken object. They outlive the handles below.
  std::map<std::thread::id, std::string> faults;
  bool lost = false;  ///< For good, and for every thread.
  /// How often `keep_pace` has marked the queue, and how many of those marks the GPU has passed.
  std::atomic<std::uint64_t> marks = 0;
  std::atomic<std::uint64_t> marks_passed = 0;
  Owned<WGPUInstance, wgpuInstanceRelease> instance;
  Owned<WGPUAdapter, wgpuAdapterRelease> adapter;
  Owned<WGPUDevice, wgpuDeviceRelease> device;
  Owned<WGPUQueue, wgpuQueueRelease> queue;
  Owned<WGPUSurface, wgpuSurfaceRelease> surface;
  AdapterInfo info;
  Format surface_format = Format::rgba8;
  int surface_width = 0;
  int surface_height = 0;
  std::size_t largest_buffer = usual_largest_buffer;
  int largest_side = 0;
  Timer timer;
  std::mutex queue_mutex;  ///< A surface cannot be configured while another thread submits.
  /// For small reads. Making a buffer that the host can map takes a real driver milliseconds.
  std::vector<Buffer> spare_copies;
  std::mutex copies_mutex;
  LatestKernels kernels;

  /// Throws the fault, if there is one.
  void check();
  /// For the calls in which wgpu aborts the process if the device is lost. It throws instead.
  void guard(const std::function<void()>& call);
  /// Keeps wgpu's callbacks coming until one has made this true.
  void wait_until(const std::function<bool()>& done);
  void submit(const std::function<void(WGPUCommandEncoder)>& record);
  /// Waits for the GPU, and lends the contents of a buffer that was made to be read.
  void map(const Buffer& buffer, const std::function<void(const std::byte*)>& use);
  [[nodiscard]] Owned<WGPUShaderModule, wgpuShaderModuleRelease> compile(std::string_view wgsl);
};

[[nodiscard]] Buffer create_buffer(Device::Native& native, WGPUBufferUsage usage, std::size_t size);

inline WGPUStringView to_native(std::string_view text) { return {text.data(), text.size()}; }

inline WGPUTextureFormat to_native(Format format) {
  switch (format) {
    case Format::rgba8: return WGPUTextureFormat_RGBA8Unorm;
    case Format::bgra8: return WGPUTextureFormat_BGRA8Unorm;
    case Format::rg16_float: return WGPUTextureFormat_RG16Float;
    case Format::rgba16_float: return WGPUTextureFormat_RGBA16Float;
    case Format::r32_float: return WGPUTextureFormat_R32Float;
    case Format::depth: return WGPUTextureFormat_Depth32Float;
    case Format::rg8_uint: break;
  }
  return WGPUTextureFormat_RG8Uint;
}

/// Takes over a handle.
template <class Native, class Handle>
std::shared_ptr<Native> adopt(Handle handle) {
  auto native = std::make_shared<Native>();
  native->reset(handle);
  return native;
}

[[nodiscard]] Texture adopt_texture(WGPUTexture texture, const TextureDef& def);

}  // namespace alluvium::gpu
