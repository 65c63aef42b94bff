#pragma once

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
enum class Format : std::uint8_t { rgba8, bgra8, rg8_uint };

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
};

enum class BufferUse : std::uint8_t { uniform, vertex, index };

struct VertexAttribute {
  enum class Type : std::uint8_t { float2, unorm8x4 };
  Type type = Type::float2;
  std::size_t offset = 0;
};

/// Triangles, through the shader's `vertex` function and one of its fragment functions.
struct PipelineDef {
  std::string_view wgsl;
  std::string_view fragment = "fragment";
  Format target = Format::rgba8;
  bool blend = false;  ///< By straight alpha.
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

struct Pipeline {
  struct Native;
  std::shared_ptr<Native> native;
};

/// What a pipeline's group 0 is bound to.
struct Bindings {
  struct Native;
  std::shared_ptr<Native> native;
};

using Resource = std::variant<Buffer, Texture, Sampler>;

/// Records the drawing of one picture.
class Pass {
 public:
  struct Native;
  Pass(Native& native, const TextureDef& target) : native_(native), target_(target) {}

  void use(const Pipeline& pipeline, const Bindings& bindings);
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
};

/// Any call may throw an `Error`, also for a fault that an earlier call caused.
class Device {
 public:
  /// Takes the best GPU that can draw to the window and, only if there is none, a software one.
  explicit Device(const std::optional<NativeWindow>& window = std::nullopt);
  ~Device();
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  [[nodiscard]] const AdapterInfo& adapter() const;

  [[nodiscard]] Texture make_texture(const TextureDef& def);
  [[nodiscard]] Buffer make_buffer(BufferUse use, std::size_t size);
  [[nodiscard]] Sampler make_sampler();
  [[nodiscard]] Pipeline make_pipeline(const PipelineDef& def);
  /// By binding number. Give just those that the pipeline's functions use.
  [[nodiscard]] Bindings bind(const Pipeline& pipeline,
                              const std::map<std::uint32_t, Resource>& resources);

  /// A whole number of 4-byte words.
  void write(const Buffer& buffer, std::span<const std::byte> bytes);
  void write(const Texture& texture, Region region, int layer, std::span<const std::byte> bytes,
             std::size_t bytes_per_row);
  /// Waits for the GPU. The texture must be an `rgba8` target.
  [[nodiscard]] Picture read(const Texture& texture);

  void render(const Texture& target, Colour clear, const std::function<void(Pass&)>& draw);

  /// False without a window, and for a software GPU on Wayland: render to a texture and copy it.
  [[nodiscard]] bool can_present() const;
  [[nodiscard]] Format window_format() const;
  /// Renders to the window at that size in pixels. False if it had no picture to give just now.
  bool present(int width, int height, Colour clear, const std::function<void(Pass&)>& draw);

  struct Native;

 private:
  std::unique_ptr<Native> native_;
};

}  // namespace alluvium::gpu
