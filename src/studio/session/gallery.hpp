#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "render/fluid_renderer.hpp"
#include "render/sand_renderer.hpp"

namespace alluvium::studio {

/// The built-in scenes that each kind of world opens on.
inline constexpr const char* opening_sand_scene = "valley";
inline constexpr const char* opening_fluid_scene = "playground";

/// Whether a scene of that name takes as many particles as the machine solves in real time.
[[nodiscard]] bool fits_to_machine(std::string_view name);

enum class Shelf : std::uint8_t { sand, fluid, measured };

[[nodiscard]] const char* title_of(Shelf shelf);

struct GalleryEntry {
  std::string name;
  std::string title;
  std::string about;
  Shelf shelf;
  bool fluid;
};

/// The built-in scenes, shelf by shelf.
[[nodiscard]] std::vector<GalleryEntry> gallery();

/// An early moment of a scene, ready to be drawn.
struct Still {
  struct Sand {
    sand::WorldDef def;
    std::vector<sand::Patch> patches;
  };

  using Content = std::variant<Sand, render::FluidFrame>;

  std::string name;
  Content content;
};

/// Runs a built-in scene for its thumbnail. No picture is stored, so none can be out of date.
[[nodiscard]] Still make_still(const std::string& name);

/// Does that in a `Runner`, a slice of time in each step, so that it soon stops when the gallery or
/// the window is closed.
class StillMaker {
 public:
  using Command = std::string;  ///< The name of a built-in scene.
  using Update = std::vector<Still>;

  explicit StillMaker(std::chrono::milliseconds slice) : slice_(slice) {}

  void apply(const Command& name) { waiting_.push_back(name); }
  void step();
  /// Frees the one that is under way. The next step begins it again.
  void drop_world() { run_ = nullptr; }
  [[nodiscard]] bool idle() const { return waiting_.empty(); }
  [[nodiscard]] Update take_update() { return std::exchange(done_, {}); }

 private:
  std::chrono::milliseconds slice_;
  std::vector<std::string> waiting_;
  std::function<std::optional<Still::Content>()> run_;  ///< Of the first that waits.
  Update done_;
};

class ThumbnailPainter {
 public:
  static constexpr int width = 480;
  static constexpr int height = 270;

  explicit ThumbnailPainter(gpu::Device& device) : device_(device) {}

  [[nodiscard]] gpu::Texture paint(Still still);

 private:
  gpu::Device& device_;
  std::optional<render::SandRenderer> sand_;
  std::optional<render::FluidRenderer> fluid_;
};

}  // namespace alluvium::studio
