// The back end that calls the browser's own WebGPU, or WebGL2. It has what the studio uses: no
// meshes, no timing, and no waiting for a texture.

#include <array>

#include "core/error.hpp"
#include "core/text.hpp"
#include "gpu/browser/host.hpp"
#include "gpu/commands.hpp"
#include "gpu/kernels.hpp"
#include "gpu/reflection.hpp"

namespace alluvium::gpu {
namespace {

struct HostObject {
  explicit HostObject(int made) : number(made) {}
  ~HostObject() { host_release(number); }
  HostObject(const HostObject&) = delete;
  HostObject& operator=(const HostObject&) = delete;

  int number;
  std::vector<Resource> needs;
};

struct CommandList {
  void add(HostCommand command, int a, int b = 0, int c = 0, int d = 0) {
    words.insert(words.end(), {static_cast<std::int32_t>(command), a, b, c, d});
  }

  std::vector<std::int32_t> words;
};

}  // namespace

struct Texture::Native : HostObject {
  using HostObject::HostObject;
};
struct Buffer::Native : HostObject {
  using HostObject::HostObject;
};
struct Sampler::Native : HostObject {
  using HostObject::HostObject;
};
struct Pipeline::Native : HostObject {
  using HostObject::HostObject;
};
struct Bindings::Native : HostObject {
  using HostObject::HostObject;
};

struct Device::Native {
  AdapterInfo info;
  LatestKernels kernels;
};

int host_number(const Texture& texture) { return texture.native ? texture.native->number : 0; }

Device::Device(const std::optional<NativeWindow>& /*window*/, std::size_t /*largest_buffer*/)
    : native_(std::make_unique<Native>()) {
  std::array<char, 200> name{};
  const int length = host_adapter_name(name.data(), name.size());
  native_->info = {std::string(name.data(), length), "browser", host_adapter_is_software() != 0};
}

Device::~Device() = default;

const AdapterInfo& Device::adapter() const { return native_->info; }
std::size_t Device::largest_buffer() const { return host_largest_buffer(); }
int Device::largest_side() const { return host_largest_side(); }
Format Device::window_format() const { return static_cast<Format>(host_window_format()); }

Texture Device::make_texture(const TextureDef& def) {
  return {std::make_shared<Texture::Native>(host_make_texture(
              def.width, def.height, static_cast<int>(def.format), def.layers, int{def.target})),
          def};
}

// NOLINTNEXTLINE(readability-make-member-function-const): the native one changes the device.
Buffer Device::make_buffer(BufferUse use, std::size_t size) {
  if (size > largest_buffer()) {
    throw Error(ErrorCode::too_large,
                fmt::format("a buffer of {} MiB is needed, and the browser allows {}", size >> 20,
                            largest_buffer() >> 20));
  }
  return {std::make_shared<Buffer::Native>(host_make_buffer(static_cast<int>(use), size)), size};
}

Sampler Device::make_sampler() { return {std::make_shared<Sampler::Native>(host_make_sampler())}; }

Pipeline Device::make_pipeline(const PipelineDef& def) {
  return {std::make_shared<Pipeline::Native>(
              host_make_pipeline(std::string(def.wgsl).c_str(), std::string(def.vertex).c_str(),
                                 std::string(def.fragment).c_str(), static_cast<int>(def.target),
                                 static_cast<int>(def.blend), int{def.depth})),
          used_bindings(def.wgsl, {def.vertex, def.fragment})};
}

std::shared_ptr<Kernels> Device::kernels(const std::string& purpose, std::string wgsl) {
  return native_->kernels.get(*this, purpose, std::move(wgsl));
}

Pipeline Device::make_kernel(const std::string& wgsl, const std::string& function) {
  return {std::make_shared<Pipeline::Native>(
              host_make_pipeline(wgsl.c_str(), function.c_str(), "", 0, 0, 0)),
          used_bindings(wgsl, {function})};
}

Bindings Device::bind(const Pipeline& pipeline,
                      const std::map<std::uint32_t, Resource>& resources) {
  std::vector<std::int32_t> pairs;
  std::vector<Resource> needs;
  for (const auto& [binding, resource] : resources) {
    pairs.push_back(static_cast<std::int32_t>(binding));
    pairs.push_back(std::visit([](const auto& each) { return each.native->number; }, resource));
    needs.push_back(resource);
  }
  const Bindings bindings{std::make_shared<Bindings::Native>(
      host_bind(pipeline.native->number, pairs.data(), pairs.size()))};
  bindings.native->needs = std::move(needs);
  return bindings;
}

void Device::write(const Buffer& buffer, std::span<const std::byte> bytes) {
  if (!bytes.empty()) host_write_buffer(buffer.native->number, bytes.data(), bytes.size());
}

void Device::write(const Texture& texture, Region region, int layer,
                   std::span<const std::byte> bytes, std::size_t bytes_per_row) {
  host_write_texture(texture.native->number, &region, layer, bytes.data(), bytes.size(),
                     bytes_per_row);
}

void Device::read(const Buffer& buffer, std::span<std::byte> bytes) {
  if (!bytes.empty() && host_read_buffer(buffer.native->number, bytes.data(), bytes.size()) == 0)
    throw Error(ErrorCode::gpu, "the GPU was lost");
}

bool Device::present(int width, int height, Colour clear, const std::function<void(Pass&)>& draw) {
  render({nullptr, {width, height, window_format()}}, clear, draw);
  return true;
}

void submit(Device::Native& /*device*/, std::span<const Command> commands) {
  CommandList list;
  const auto end_computing = [&] {
    if (!list.words.empty()) host_compute(list.words.data(), list.words.size());
    list = {};
  };
  const Overloaded add_step{
      [&](const UseStage& stage) {
        list.add(HostCommand::use, stage.pipeline->number, stage.bindings->number);
      },
      [&](const Region& clip) {
        list.add(HostCommand::clip, clip.x, clip.y, clip.width, clip.height);
      },
      [&](const Draw& draw) { list.add(HostCommand::draw, draw.vertices); },
      [](const auto&) { throw Error(ErrorCode::gpu, "the browser's back end draws no meshes"); }};
  const Overloaded add_command{
      [&](const Dispatch& dispatch) {
        list.add(HostCommand::dispatch, dispatch.stage.pipeline->number,
                 dispatch.stage.bindings->number, static_cast<int>(dispatch.workgroups));
      },
      [&](const ClearBuffer& clear) { list.add(HostCommand::clear, clear.buffer.native->number); },
      [&](const CopyBuffer& copy) {
        list.add(HostCommand::copy, copy.from.native->number, copy.to.native->number);
      },
      [&](const Render& render) {
        end_computing();
        for (const auto& step : render.pass.steps) std::visit(add_step, step);
        host_render(host_number(render.target), host_number(render.depth), &render.clear,
                    list.words.data(), list.words.size());
        list = {};
      }};
  for (const Command& command : commands) std::visit(add_command, command);
  end_computing();
  host_submit();
}

void keep_pace(Device::Native& /*device*/) {
  if (host_keep_pace() == 0) throw Error(ErrorCode::gpu, "the GPU was lost");
}

}  // namespace alluvium::gpu
