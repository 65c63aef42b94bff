// Finding an adapter, and showing pictures in a window.

#include <algorithm>
#include <cstring>
#include <tuple>

#include "core/error.hpp"
#include "core/platform.hpp"
#include "core/text.hpp"
#include "gpu/native/native.hpp"

namespace alluvium::gpu {
namespace {

std::string to_string(WGPUStringView text) {
  if (text.data == nullptr) return {};
  return text.length == WGPU_STRLEN ? std::string(text.data) : std::string(text.data, text.length);
}

void note_fault(void* native, WGPUStringView message) {
  auto& self = *static_cast<Device::Native*>(native);
  const std::scoped_lock lock(self.fault_mutex);
  const std::string text = to_string(message);
  // Between a loss on one thread and its callback, wgpu tells the others of it as a wrong call.
  self.lost |= text.find("device is lost") != std::string::npos;
  self.faults.emplace(std::this_thread::get_id(), text);
}

void note_loss(void* native) {
  auto& self = *static_cast<Device::Native*>(native);
  const std::scoped_lock lock(self.fault_mutex);
  self.lost = true;
}

WGPUSurface make_surface(WGPUInstance instance, const NativeWindow& window) {
  const auto from = [&](const auto& source) {
    const WGPUSurfaceDescriptor descriptor{.nextInChain = &source.chain};
    return wgpuInstanceCreateSurface(instance, &descriptor);
  };
  switch (window.system) {
    case NativeWindow::System::x11:
      return from(WGPUSurfaceSourceXlibWindow{
          {nullptr, WGPUSType_SurfaceSourceXlibWindow}, window.display, window.x11_window});
    case NativeWindow::System::wayland:
      return from(WGPUSurfaceSourceWaylandSurface{
          {nullptr, WGPUSType_SurfaceSourceWaylandSurface}, window.display, window.handle});
    case NativeWindow::System::windows:
      return from(WGPUSurfaceSourceWindowsHWND{
          {nullptr, WGPUSType_SurfaceSourceWindowsHWND}, window.display, window.handle});
    case NativeWindow::System::metal: break;
  }
  return from(
      WGPUSurfaceSourceMetalLayer{{nullptr, WGPUSType_SurfaceSourceMetalLayer}, window.handle});
}

AdapterInfo describe(WGPUAdapter adapter) {
  WGPUAdapterInfo native{};
  wgpuAdapterGetInfo(adapter, &native);
  AdapterInfo info{to_string(native.device), "other", native.adapterType == WGPUAdapterType_CPU,
                   native.adapterType == WGPUAdapterType_IntegratedGPU};
  if (native.backendType == WGPUBackendType_Vulkan) info.api = "Vulkan";
  if (native.backendType == WGPUBackendType_Metal) info.api = "Metal";
  if (native.backendType == WGPUBackendType_D3D12) info.api = "Direct3D 12";
  wgpuAdapterInfoFreeMembers(native);
  return info;
}

bool request_adapter(Device::Native& native) {
  const WGPURequestAdapterOptions options{.powerPreference = WGPUPowerPreference_HighPerformance,
                                          .compatibleSurface = native.surface.get()};
  const auto on_adapter = [](WGPURequestAdapterStatus, WGPUAdapter adapter, WGPUStringView,
                             void* self,
                             void*) { static_cast<Device::Native*>(self)->adapter.reset(adapter); };
  wgpuInstanceRequestAdapter(
      native.instance.get(), &options,
      {nullptr, WGPUCallbackMode_AllowSpontaneous, on_adapter, &native, nullptr});
  if (native.adapter) native.info = describe(native.adapter.get());
  return native.adapter != nullptr;
}

/// OpenGL is left out: wgpu would fall back to it in silence, and it lacks what the shaders need.
bool find_adapter(Device::Native& native, const std::optional<NativeWindow>& window) {
  const WGPUInstanceExtras extras{
      .chain = {nullptr, static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
      .backends = WGPUInstanceBackend_Primary};
  const WGPUInstanceDescriptor descriptor{.nextInChain = &extras.chain};
  platform::quieten_wayland();  // Mesa's choice of a GPU asks the compositor, window or not.
  native.surface.reset();
  native.instance.reset(wgpuCreateInstance(&descriptor));

  // wgpu aborts the process if it cannot make a surface, so look at the drivers first. With none
  // it never can, and a software driver may have been built without Wayland.
  if (!native.instance || !request_adapter(native)) return false;
  // NVIDIA's driver cannot be loaded more than about 30 times in a process, so it is kept loaded.
  static std::once_flag kept;
  if (!native.info.software) std::call_once(kept, wgpuInstanceAddRef, native.instance.get());
  if (!window || (native.info.software && window->system == NativeWindow::System::wayland))
    return true;
  native.surface.reset(make_surface(native.instance.get(), *window));
  return request_adapter(native);
}

/// The one in the program's archive, or else the one in the environment that built it.
void choose_software_driver() {
  const char* driver = ALLUVIUM_SOFTWARE_GPU_DRIVER;
  std::string bundled;
  if (const auto program = platform::program_file()) {
    bundled = (program->parent_path() / "../lib/alluvium/software-gpu/driver.json").string();
    if (std::error_code ignored; std::filesystem::exists(bundled, ignored))
      driver = bundled.c_str();
  }
  platform::set_environment("VK_DRIVER_FILES", driver);
}

/// All that is not set here stays at WebGPU's default.
WGPULimits choose_limits(Device::Native& native, std::size_t largest_buffer) {
  WGPULimits offered{};
  wgpuAdapterGetLimits(native.adapter.get(), &offered);
  native.largest_buffer =
      std::min<std::uint64_t>({std::max(largest_buffer, usual_largest_buffer),
                               offered.maxBufferSize, offered.maxStorageBufferBindingSize});
  WGPULimits limits;
  std::memset(&limits, 0xFF, sizeof limits);
  limits.nextInChain = nullptr;
  limits.maxTextureDimension2D = offered.maxTextureDimension2D;
  native.largest_side = static_cast<int>(offered.maxTextureDimension2D);
  if (native.largest_buffer > usual_largest_buffer)
    limits.maxStorageBufferBindingSize = native.largest_buffer;
  if (native.largest_buffer > 2 * usual_largest_buffer)
    limits.maxBufferSize = native.largest_buffer;
  return limits;
}

void open_device(Device::Native& native, std::size_t largest_buffer) {
  const auto on_lost = [](const WGPUDevice*, WGPUDeviceLostReason, WGPUStringView, void* self,
                          void*) { note_loss(self); };
  const auto on_error = [](const WGPUDevice*, WGPUErrorType, WGPUStringView message, void* self,
                           void*) { note_fault(self, message); };
  const auto on_device = [](WGPURequestDeviceStatus, WGPUDevice device, WGPUStringView message,
                            void* self, void*) {
    static_cast<Device::Native*>(self)->device.reset(device);
    if (device == nullptr) note_fault(self, message);
  };
  const WGPULimits limits = choose_limits(native, largest_buffer);
  const WGPUFeatureName timestamps = WGPUFeatureName_TimestampQuery;
  const WGPUDeviceDescriptor descriptor{
      .requiredFeatureCount =
          wgpuAdapterHasFeature(native.adapter.get(), timestamps) != 0 ? 1U : 0U,
      .requiredFeatures = &timestamps,
      .requiredLimits = &limits,
      .deviceLostCallbackInfo = {nullptr, WGPUCallbackMode_AllowSpontaneous, on_lost, &native,
                                 nullptr},
      .uncapturedErrorCallbackInfo = {nullptr, on_error, &native, nullptr}};
  wgpuAdapterRequestDevice(
      native.adapter.get(), &descriptor,
      {nullptr, WGPUCallbackMode_AllowSpontaneous, on_device, &native, nullptr});
  if (!native.device)
    throw Error(ErrorCode::gpu, fmt::format("cannot open {}: {}", native.info.name,
                                            native.faults[std::this_thread::get_id()]));
  native.queue.reset(wgpuDeviceGetQueue(native.device.get()));
}

Format choose_format(const Device::Native& native) {
  WGPUSurfaceCapabilities capabilities{};
  wgpuSurfaceGetCapabilities(native.surface.get(), native.adapter.get(), &capabilities);
  const std::vector<WGPUTextureFormat> offered(capabilities.formats,
                                               capabilities.formats + capabilities.formatCount);
  wgpuSurfaceCapabilitiesFreeMembers(capabilities);
  for (const Format format : {Format::bgra8, Format::rgba8}) {
    if (std::ranges::count(offered, to_native(format)) > 0) return format;
  }
  throw Error(ErrorCode::gpu,
              fmt::format("{} offers no 8-bit colour format for this window", native.info.name));
}

}  // namespace

bool has_real_gpu() {
  Device::Native native;
  return find_adapter(native, std::nullopt) && !native.info.software;
}

void Device::Native::check() {
  const std::scoped_lock lock(fault_mutex);
  const auto fault = faults.extract(std::this_thread::get_id());
  if (lost) {
    throw Error(ErrorCode::gpu,
                fmt::format("the GPU ({}) was lost: it was reset or removed, or ran out of memory",
                            info.name));
  }
  if (fault)
    throw Error(ErrorCode::gpu, fmt::format("the GPU ({}) failed: {}", info.name, fault.mapped()));
}

// wgpu reports the failure to its C interface, which then panics: no lock is held at the abort.
void Device::Native::guard(const std::function<void()>& call) {
  check();
  if (!platform::survive_abort(call)) note_loss(this);
  check();
}

Device::Device(const std::optional<NativeWindow>& window, std::size_t largest_buffer)
    : native_(std::make_unique<Native>()) {
  if (!find_adapter(*native_, window)) {
    choose_software_driver();
    if (!find_adapter(*native_, window)) {
      throw Error(
          ErrorCode::gpu,
          "no GPU was found; install a Vulkan driver for your graphics card, or Mesa's lavapipe");
    }
  }
  open_device(*native_, largest_buffer);
  if (can_present()) native_->surface_format = choose_format(*native_);
}

Device::~Device() {
  // wgpu releases nothing on a thread that it has aborted, and a surface must go before its window.
  if (native_->lost) {
    std::ignore = native_->device.release();  // That would only abort again.
    std::thread([this] { native_.reset(); }).join();
  } else {
    (void)platform::survive_abort([this] { wgpuDevicePoll(native_->device.get(), 1, nullptr); });
  }
}

const AdapterInfo& Device::adapter() const { return native_->info; }

std::size_t Device::largest_buffer() const { return native_->largest_buffer; }

int Device::largest_side() const { return native_->largest_side; }

bool Device::can_present() const { return native_->surface != nullptr; }

Format Device::window_format() const { return native_->surface_format; }

bool Device::present(int width, int height, Colour clear, const std::function<void(Pass&)>& draw) {
  Native& native = *native_;
  if (width <= 0 || height <= 0) return false;
  width = std::min(width, native.largest_side);
  height = std::min(height, native.largest_side);
  if (width != native.surface_width || height != native.surface_height) {
    const WGPUSurfaceConfiguration configuration{.device = native.device.get(),
                                                 .format = to_native(native.surface_format),
                                                 .usage = WGPUTextureUsage_RenderAttachment,
                                                 .width = static_cast<std::uint32_t>(width),
                                                 .height = static_cast<std::uint32_t>(height),
                                                 .alphaMode = WGPUCompositeAlphaMode_Auto,
                                                 .presentMode = WGPUPresentMode_Fifo};
    const std::scoped_lock lock(native.queue_mutex);
    native.guard([&] { wgpuSurfaceConfigure(native.surface.get(), &configuration); });
    native.surface_width = width;
    native.surface_height = height;
  }

  WGPUSurfaceTexture frame{};
  native.guard([&] {
    wgpuSurfaceGetCurrentTexture(native.surface.get(), &frame);
    if (frame.status > WGPUSurfaceGetCurrentTextureStatus_Lost) note_loss(&native);
  });
  if (frame.status > WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal) {
    if (frame.status != WGPUSurfaceGetCurrentTextureStatus_Timeout) native.surface_width = 0;
    return false;
  }
  const Texture target = adopt_texture(frame.texture, {width, height, native.surface_format});
  render(target, clear, draw);
  native.guard([&] { wgpuSurfacePresent(native.surface.get()); });
  return true;
}

}  // namespace alluvium::gpu
