#pragma once

#include <optional>
#include <span>

#include "gpu/gpu.hpp"
#include "sand/world/patch.hpp"

namespace alluvium::render {

struct SandView {
  gpu::Region canvas;  ///< Nothing is drawn outside it.
  double x = 0;        ///< The pixel of the world's top left corner.
  double y = 0;
  double scale = 1;  ///< Pixels for each cell.
  double phase = 0;  ///< How far the glides have got, from 0 to 1.
  bool glow = true;
  std::optional<gpu::Region> map;  ///< For a small picture of the whole world.
};

/// The whole world, as large as fits, in the middle of the canvas.
[[nodiscard]] SandView fitted_view(const sand::WorldDef& world, gpu::Region canvas);

/// What the heat view shows for a heat from 0 to 255.
[[nodiscard]] Colour heat_colour(int heat);
/// What the pressure view shows for a `sand::pressure_level`.
[[nodiscard]] Colour pressure_colour(int level);

/// Keeps the looks of a world's cells on the GPU, two bytes each, and draws them through the
/// palette.
class SandRenderer {
 public:
  /// It starts out showing an empty world, as it does after `reset`.
  SandRenderer(gpu::Device& device, gpu::Format target, const sand::WorldDef& world);
  void reset(const sand::WorldDef& world);

  void upload(std::span<const sand::Patch> patches, sand::Lens lens = sand::Lens::colour);
  void set_glides(std::span<const sand::Glide> glides);
  /// The flow to draw over the cells, and how many cells lie between its arrows.
  void set_arrows(std::span<const sand::Arrow> arrows, int spacing);
  /// The chunks to mark; one of no size marks none.
  void set_awake(const Raster<std::uint8_t>& chunks);

  /// Once in a pass.
  void draw(gpu::Pass& pass, const SandView& view);

  /// All the cells, glides, arrows and chunks that have been sent to the GPU.
  [[nodiscard]] std::size_t uploaded_bytes() const { return uploaded_bytes_; }

 private:
  /// The glow is made for the cells in sight, so that it is as fine in a huge world as in a small.
  struct GlowArea {
    sand::Rect cells;
    int texel = 0;  ///< Cells along its side.

    bool operator==(const GlowArea&) const = default;
  };

  [[nodiscard]] GlowArea glow_area(const SandView& view) const;
  void render_glow();
  void fill_storage(const char* name, std::span<const std::byte> bytes);
  void draw_cells(gpu::Pass& pass, const SandView& view, const gpu::Buffer& buffer);
  [[nodiscard]] const gpu::Texture& texture(const char* name) const {
    return std::get<gpu::Texture>(resources_.at(name));
  }

  gpu::Device& device_;
  gpu::Pipeline gather_, blur_across_, blur_down_, whole_cells_, blended_cells_, gliders_, chunks_;
  gpu::Pipeline flow_;
  gpu::Resources resources_;
  gpu::Buffer view_;
  gpu::Buffer map_view_;
  int width_ = 0;
  int height_ = 0;
  sand::Lens lens_ = sand::Lens::colour;
  int glides_ = 0;
  int arrows_ = 0;
  int arrow_spacing_ = 0;
  Raster<std::uint8_t> awake_;
  GlowArea glow_;
  bool glow_stale_ = true;
  std::size_t uploaded_bytes_ = 0;
};

}  // namespace alluvium::render
