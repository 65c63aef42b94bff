#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/picture.hpp"

/// As much of WebGPU as Alluvium uses. No type of the native library shows here, so that a browser
/// can stand behind the same calls. Handles are shared, and free their object with the last copy.
namespace alluvium::gpu {

/// None is sRGB: the bytes that a shader writes are the bytes that are shown, as in a browser.
enum class Format : std::uint8_t {
  rgba8,
  bgra8,
  rg8_uint,
  rg16_float,
  rgba16_float,
  r32_float,
  depth
};

struct TextureDef {
  int width = 1;
  int height = 1;
  Format format = Format::rgba8;
  int layers = 0;       ///< Above 0, shaders see an array of this many.
  bool target = false;  ///< It can be drawn to and read back.
};

/// In pixels, from the top left.
struct Region {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] bool contains(double at_x, double at_y) const {
    return at_x >= x && at_x < x + width && at_y >= y && at_y < y + height;
  }
  /// The part that lies on a texture.
  [[nodiscard]] Region within(const TextureDef& texture) const {
    const int left = std::clamp(x, 0, texture.width);
    const int top = std::clamp(y, 0, texture.height);
    return {left, top, std::clamp(x + width, left, texture.width) - left,
            std::clamp(y + height, top, texture.height) - top};
  }
};

enum class BufferUse : std::uint8_t { uniform, vertex, index, storage };

struct VertexAttribute {
  enum class Type : std::uint8_t { float2, unorm8x4 };
  Type type = Type::float2;
  std::size_t offset = 0;
};

enum class Blend : std::uint8_t { none, alpha, add };

/// Triangles, through two of a shader's functions.
struct PipelineDef {
  std::string_view wgsl;
  std::string_view vertex = "vertex";
  std::string_view fragment = "fragment";
  Format target = Format::rgba8;
  Blend blend = Blend::none;
  bool depth = false;  ///< The nearest fragment wins.
  std::size_t vertex_stride = 0;
  std::vector<VertexAttribute> attributes;
};

struct Texture {
  struct Native;
  std::shared_ptr<Native> native;
  TextureDef def;
};

struct Buffer {
  struct Native;
  std::shared_ptr<Native> native;
  std::size_t size = 0;
};

/// Linear, and clamped at the edges.
struct Sampler {
  struct Native;
  std::shared_ptr<Native> native;
};

/// For drawing or for computing.
struct Pipeline {
  struct Native;
  std::shared_ptr<Native> native;
  std::map<std::string, std::uint32_t> slots;  ///< The bindings that its functions use.
};

/// What a pipeline's group 0 is bound to.
struct Bindings {
  struct Native;
  std::shared_ptr<Native> native;
};

using Resource = std::variant<Buffer, Texture, Sampler>;

/// By the names that a shader gives them.
using Resources = std::map<std::string, Resource>;

/// A pipeline, ready to use.
struct Stage {
  Pipeline pipeline;
  Bindings bindings;
};

class Kernels;

struct RenderDef {
  const Texture* depth = nullptr;  ///< For pipelines that have depth.
  const char* section = "draw";    ///< What it is timed as.
};

/// Records the drawing of one picture.
class Pass {
 public:
  struct Native;
  Pass(Native& native, const TextureDef& target) : native_(native), target_(target) {}

  [[nodiscard]] const TextureDef& target() const { return target_; }
  void use(const Pipeline& pipeline, const Bindings& bindings);
  void use(const Stage& stage) { use(stage.pipeline, stage.bindings); }
  /// Indices are 16 bits.
  void use_mesh(const Buffer& vertices, const Buffer& indices);
  /// The region may reach outside the target.
  void clip(Region region);
  void draw(int vertices);
  void draw_indexed(int count, int first_index, int first_vertex);

 private:
  Native& native_;
  TextureDef target_;
};

/// Records computing and drawing. Each call sees what the calls before it wrote.
class Encoder {
 public:
  struct Native;
  explicit Encoder(Native& native) : native_(native) {}

  /// The dispatches that follow are timed under this name, if the device is timing.
  void section(const char* name);
  void dispatch(const Stage& stage, std::uint32_t workgroups);
  void clear(const Buffer& buffer);
  void copy(const Buffer& from, const Buffer& to);
  void render(const Texture& target, Colour clear, const std::function<void(Pass&)>& draw,
              const RenderDef& def = {});

 private:
  Native& native_;
};

/// The operating system's handles for a window.
struct NativeWindow {
  enum class System : std::uint8_t { x11, wayland, windows, metal };
  System system = System::x11;
  void* display = nullptr;  ///< The X11 or Wayland display, or the Windows instance.
  void* handle = nullptr;   ///< The Wayland surface, Windows window or Metal layer.
  std::uint64_t x11_window = 0;
};

struct AdapterInfo {
  std::string name;
  std::string api;  ///< "Vulkan", "Metal" or "Direct3D 12".
  bool software = false;
  bool integrated = false;  ///< False also where that is not known.
};

/// WebGPU's default limit on a storage buffer.
inline constexpr std::size_t usual_largest_buffer = std::size_t{128} << 20;

/// Whether there is a GPU that is not emulated in software.
[[nodiscard]] bool has_real_gpu();

/// Any call may throw an `Error`, also for a fault that an earlier call caused; once the GPU is
/// lost, all do. One thread may compute while another draws.
class Device {
 public:
  /// Takes the best GPU that can draw to the window and, only if there is none, a software one.
  /// It keeps to WebGPU's default limits, but for the sides of textures, and for buffers as far as
  /// the GPU can give what is asked.
  explicit Device(const std::optional<NativeWindow>& window = std::nullopt,
                  std::size_t largest_buffer = usual_largest_buffer);
  ~Device();
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  [[nodiscard]] const AdapterInfo& adapter() const;
  [[nodiscard]] std::size_t largest_buffer() const;
  /// Of a texture or a window, in pixels.
  [[nodiscard]] int largest_side() const;

  [[nodiscard]] Texture make_texture(const TextureDef& def);
  [[nodiscard]] Buffer make_buffer(BufferUse use, std::size_t size);
  [[nodiscard]] Sampler make_sampler();
  [[nodiscard]] Pipeline make_pipeline(const PipelineDef& def);
  /// A compute function.
  [[nodiscard]] Pipeline make_kernel(const std::string& wgsl, const std::string& function);
  /// The device keeps the last shader of each purpose, so a restart compiles nothing. An earlier
  /// one goes with its last holder: there are dozens, and on a software GPU each takes some 50 MiB.
  [[nodiscard]] std::shared_ptr<Kernels> kernels(const std::string& purpose, std::string wgsl);
  /// Takes those of the resources that the pipeline uses.
  [[nodiscard]] Stage stage(const Pipeline& pipeline, const Resources& resources);
  /// By binding number. Give just those that the pipeline's functions use.
  [[nodiscard]] Bindings bind(const Pipeline& pipeline,
                              const std::map<std::uint32_t, Resource>& resources);

  /// A whole number of 4-byte words.
  void write(const Buffer& buffer, std::span<const std::byte> bytes);
  template <class T>
  void write_value(const Buffer& buffer, const T& value) {
    write(buffer, std::as_bytes(std::span(&value, 1)));
  }
  /// Waits for the GPU, and fills `bytes` from the start of a storage buffer.
  void read(const Buffer& buffer, std::span<std::byte> bytes);
  void write(const Texture& texture, Region region, int layer, std::span<const std::byte> bytes,
             std::size_t bytes_per_row);
  void write(const Texture& texture, const Picture& picture) {
    write(texture, {0, 0, picture.width, picture.height}, 0,
          std::as_bytes(std::span(picture.pixels)), sizeof(Colour) * picture.width);
  }
  /// Waits for the GPU. The texture must be an `rgba8` or `bgra8` target.
  [[nodiscard]] Picture read(const Texture& texture);

  // Any amount may be recorded: it goes to the GPU in short submissions, after every `write` that
  // was made while recording.

  /// Never waits for the GPU.
  void render(const std::function<void(Encoder&)>& record);
  void render(const Texture& target, Colour clear, const std::function<void(Pass&)>& draw,
              const RenderDef& def = {});
  /// Waits rather than get far ahead of the GPU, so that drawing finds little in the queue.
  void compute(const std::function<void(Encoder&)>& record);

  /// From now on, times each section with timestamp queries, and so waits after each `compute` and
  /// `render`. False if the GPU has no timestamps. Not for use from two threads.
  bool start_timing();
  /// The milliseconds of each section since the last call.
  [[nodiscard]] std::map<std::string, double> take_times();

  /// False without a window, and for a software GPU on Wayland: render to a texture and copy it.
  [[nodiscard]] bool can_present() const;
  [[nodiscard]] Format window_format() const;
  /// Renders to the window at that size in pixels, or at `largest_side` if that is less. False if
  /// it had no picture to give just now.
  bool present(int width, int height, Colour clear, const std::function<void(Pass&)>& draw);

  struct Native;

 private:
  std::unique_ptr<Native> native_;
  std::atomic<std::size_t> unpaced_work_ = 0;  ///< What `compute` has sent since it last waited.
};

}  // namespace alluvium::gpu
