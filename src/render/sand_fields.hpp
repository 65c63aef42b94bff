#pragma once

#include <string_view>

#include "gpu/gpu.hpp"
#include "render/sand_view.hpp"
#include "sand/cells/rect.hpp"

namespace alluvium::render {

/// The smooth pictures that the studio look draws with the cells: flames, clouds, froth, depth and
/// light. They cover only what is in sight, so a huge world costs what a small one does.
class SandFields {
 public:
  /// Cells. Nothing is lit, shaded or darkened from farther away.
  static constexpr int light_reach = 128;
  /// While no more than a square of this side is in sight, the finest field has every cell.
  static constexpr int finest_side = 1024;

  struct Area {
    sand::Rect cells;
    /// Cells along a texel of the flames. Clouds and froth have twice as many, and light four
    /// times.
    int texel = 0;

    bool operator==(const Area&) const = default;
  };

  /// For a world of that size. Texels keep their places in it, and the area reaches far enough
  /// beyond the canvas, so that a pan changes nothing that stays in sight.
  [[nodiscard]] static Area area_for(const SandView& view, int width, int height);

  SandFields(gpu::Device& device, std::string_view wgsl);

  /// The cells have changed.
  void forget() { stale_ = true; }
  /// Draws them if anything has changed, and keeps them among the resources. The uniforms there
  /// must be of the same area and glow.
  void update(const Area& area, bool glow, gpu::Resources& resources);

 private:
  void allocate(const Area& area, gpu::Resources& resources);

  gpu::Device& device_;
  std::map<std::string_view, gpu::Pipeline> pipelines_;
  Area area_;
  bool glow_ = false;
  bool stale_ = true;
};

}  // namespace alluvium::render
