// Textures and buffers: making, filling and reading them.

#include <algorithm>
#include <atomic>
#include <cstring>

#include "core/bits.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "gpu/native/native.hpp"

namespace alluvium::gpu {
namespace {

WGPUExtent3D extent(int width, int height, int layers = 1) {
  return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height),
          static_cast<std::uint32_t>(layers)};
}

WGPUTexelCopyTextureInfo corner(const Texture& texture, int x, int y, int layer) {
  const WGPUExtent3D origin = extent(x, y, layer);
  return {texture.native->texture.get(),
          0,
          {origin.width, origin.height, origin.depthOrArrayLayers},
          WGPUTextureAspect_All};
}

constexpr std::size_t small_read = 64 << 10;

Buffer take_spare_copy(Device::Native& native) {
  const std::scoped_lock lock(native.copies_mutex);
  if (native.spare_copies.empty())
    return create_buffer(native, WGPUBufferUsage_MapRead, small_read);
  Buffer copy = std::move(native.spare_copies.back());
  native.spare_copies.pop_back();
  return copy;
}

}  // namespace

Buffer create_buffer(Device::Native& native, WGPUBufferUsage usage, std::size_t size) {
  if (size > native.largest_buffer) {
    throw Error(ErrorCode::too_large,
                fmt::format("a buffer of {} MiB is needed, and the GPU ({}) allows {}", size >> 20,
                            native.info.name, native.largest_buffer >> 20));
  }
  const WGPUBufferDescriptor descriptor{.usage = usage | WGPUBufferUsage_CopyDst, .size = size};
  Buffer buffer{adopt<Buffer::Native>(wgpuDeviceCreateBuffer(native.device.get(), &descriptor)),
                size};
  native.check();
  return buffer;
}

Texture adopt_texture(WGPUTexture texture, const TextureDef& def) {
  const WGPUTextureViewDescriptor view{
      .format = to_native(def.format),
      .dimension = def.layers > 0 ? WGPUTextureViewDimension_2DArray : WGPUTextureViewDimension_2D,
      .mipLevelCount = 1,
      .arrayLayerCount = static_cast<std::uint32_t>(std::max(def.layers, 1)),
      .aspect = WGPUTextureAspect_All};
  auto native = std::make_shared<Texture::Native>();
  native->texture.reset(texture);
  native->view.reset(wgpuTextureCreateView(texture, &view));
  return {native, def};
}

Texture Device::make_texture(const TextureDef& def) {
  const WGPUTextureUsage as_target =
      def.target ? WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc
                 : WGPUTextureUsage_None;
  const WGPUTextureDescriptor descriptor{
      .usage = def.format == Format::depth
                   ? WGPUTextureUsage_RenderAttachment
                   : WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst | as_target,
      .dimension = WGPUTextureDimension_2D,
      .size = extent(def.width, def.height, std::max(def.layers, 1)),
      .format = to_native(def.format),
      .mipLevelCount = 1,
      .sampleCount = 1};
  Texture texture = adopt_texture(wgpuDeviceCreateTexture(native_->device.get(), &descriptor), def);
  native_->check();
  return texture;
}

Buffer Device::make_buffer(BufferUse use, std::size_t size) {
  if (use == BufferUse::uniform) return create_buffer(*native_, WGPUBufferUsage_Uniform, size);
  if (use == BufferUse::storage)
    return create_buffer(*native_, WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc, size);
  return create_buffer(
      *native_, use == BufferUse::vertex ? WGPUBufferUsage_Vertex : WGPUBufferUsage_Index, size);
}

Sampler Device::make_sampler() {
  const WGPUSamplerDescriptor descriptor{.addressModeU = WGPUAddressMode_ClampToEdge,
                                         .addressModeV = WGPUAddressMode_ClampToEdge,
                                         .addressModeW = WGPUAddressMode_ClampToEdge,
                                         .magFilter = WGPUFilterMode_Linear,
                                         .minFilter = WGPUFilterMode_Linear,
                                         .mipmapFilter = WGPUMipmapFilterMode_Nearest,
                                         .maxAnisotropy = 1};
  return {adopt<Sampler::Native>(wgpuDeviceCreateSampler(native_->device.get(), &descriptor))};
}

void Device::write(const Buffer& buffer, std::span<const std::byte> bytes) {
  if (bytes.empty()) return;
  wgpuQueueWriteBuffer(native_->queue.get(), buffer.native->get(), 0, bytes.data(), bytes.size());
  native_->check();
}

void Device::write(const Texture& texture, Region region, int layer,
                   std::span<const std::byte> bytes, std::size_t bytes_per_row) {
  const WGPUTexelCopyTextureInfo to = corner(texture, region.x, region.y, layer);
  const WGPUExtent3D size = extent(region.width, region.height);
  const WGPUTexelCopyBufferLayout layout{0, static_cast<std::uint32_t>(bytes_per_row), size.height};
  wgpuQueueWriteTexture(native_->queue.get(), &to, bytes.data(), bytes.size(), &layout, &size);
  native_->check();
}

Picture Device::read(const Texture& texture) {
  Picture picture(texture.def.width, texture.def.height);
  constexpr int row_alignment = 256;
  const auto row_bytes =
      static_cast<std::uint32_t>(divide_up(picture.width * 4, row_alignment) * row_alignment);
  const Buffer buffer =
      create_buffer(*native_, WGPUBufferUsage_MapRead, std::size_t{row_bytes} * picture.height);

  const WGPUTexelCopyTextureInfo from = corner(texture, 0, 0, 0);
  const WGPUExtent3D size = extent(picture.width, picture.height);
  const WGPUTexelCopyBufferInfo to{{0, row_bytes, size.height}, buffer.native->get()};
  native_->submit([&](WGPUCommandEncoder encoder) {
    wgpuCommandEncoderCopyTextureToBuffer(encoder, &from, &to, &size);
  });

  native_->map(buffer, [&](const std::byte* row) {
    for (int y = 0; y < picture.height; ++y, row += row_bytes)
      std::memcpy(&picture.at(0, y), row, sizeof(Colour) * picture.width);
  });
  if (texture.def.format == Format::bgra8) {
    for (Colour& pixel : picture.pixels) std::swap(pixel.r, pixel.b);
  }
  return picture;
}

void Device::read(const Buffer& buffer, std::span<std::byte> bytes) {
  if (bytes.empty()) return;
  const bool is_small = bytes.size() <= small_read;
  Buffer copy = is_small ? take_spare_copy(*native_)
                         : create_buffer(*native_, WGPUBufferUsage_MapRead, bytes.size());
  copy.size = bytes.size();
  native_->submit([&](WGPUCommandEncoder encoder) {
    wgpuCommandEncoderCopyBufferToBuffer(encoder, buffer.native->get(), 0, copy.native->get(), 0,
                                         copy.size);
  });
  native_->map(copy, [&](const std::byte* from) { std::memcpy(bytes.data(), from, bytes.size()); });
  const std::scoped_lock lock(native_->copies_mutex);
  if (is_small) native_->spare_copies.push_back(std::move(copy));
}

void Device::Native::map(const Buffer& buffer, const std::function<void(const std::byte*)>& use) {
  // Another thread's call into the library may run the callback, even after this has thrown.
  using Status = std::shared_ptr<std::atomic<WGPUMapAsyncStatus>>;
  const Status status = std::make_shared<Status::element_type>();
  const auto on_map = [](WGPUMapAsyncStatus result, WGPUStringView, void* to, void*) {
    const std::unique_ptr<Status> share(static_cast<Status*>(to));
    **share = result;
  };
  wgpuBufferMapAsync(
      buffer.native->get(), WGPUMapMode_Read, 0, buffer.size,
      {nullptr, WGPUCallbackMode_AllowSpontaneous, on_map, new Status(status), nullptr});
  wait_until([&] { return *status != WGPUMapAsyncStatus{}; });
  if (*status != WGPUMapAsyncStatus_Success)
    throw Error(ErrorCode::gpu, fmt::format("the GPU ({}) was lost", info.name));
  const void* bytes = nullptr;
  guard([&] { bytes = wgpuBufferGetConstMappedRange(buffer.native->get(), 0, buffer.size); });
  use(static_cast<const std::byte*>(bytes));
  wgpuBufferUnmap(buffer.native->get());
}

}  // namespace alluvium::gpu
