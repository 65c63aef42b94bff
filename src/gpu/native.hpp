#pragma once

#include <wgpu.h>

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include "gpu/gpu.hpp"

// What stands behind the handles of gpu.hpp when the back end is wgpu-native.

namespace alluvium::gpu {

template <class Handle, void (*Release)(Handle)>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>,
                              std::integral_constant<void (*)(Handle), Release>>;

struct Texture::Native {
  Owned<WGPUTexture, wgpuTextureRelease> texture;
  Owned<WGPUTextureView, wgpuTextureViewRelease> view;
};

struct Buffer::Native : Owned<WGPUBuffer, wgpuBufferRelease> {};
struct Sampler::Native : Owned<WGPUSampler, wgpuSamplerRelease> {};
struct Pipeline::Native : Owned<WGPURenderPipeline, wgpuRenderPipelineRelease> {};
struct Bindings::Native : Owned<WGPUBindGroup, wgpuBindGroupRelease> {};
struct Pass::Native : Owned<WGPURenderPassEncoder, wgpuRenderPassEncoderRelease> {};

struct Device::Native {
  std::string fault;  ///< The first that the library has reported. It outlives the handles below.
  Owned<WGPUInstance, wgpuInstanceRelease> instance;
  Owned<WGPUAdapter, wgpuAdapterRelease> adapter;
  Owned<WGPUDevice, wgpuDeviceRelease> device;
  Owned<WGPUQueue, wgpuQueueRelease> queue;
  Owned<WGPUSurface, wgpuSurfaceRelease> surface;
  AdapterInfo info;
  Format surface_format = Format::rgba8;
  int surface_width = 0;
  int surface_height = 0;

  /// Throws the fault, if there is one.
  void check();
  void submit(const std::function<void(WGPUCommandEncoder)>& record);
};

inline WGPUStringView to_native(std::string_view text) { return {text.data(), text.size()}; }

inline WGPUTextureFormat to_native(Format format) {
  switch (format) {
    case Format::rgba8: return WGPUTextureFormat_RGBA8Unorm;
    case Format::bgra8: return WGPUTextureFormat_BGRA8Unorm;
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
