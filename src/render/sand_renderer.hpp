#pragma once

#include <optional>
#include <span>

#include "gpu/gpu.hpp"
#include "render/sand_fields.hpp"
#include "render/sand_view.hpp"
#include "sand/world/patch.hpp"

namespace alluvium::render {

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
  /// The pipelines of one look.
  struct Painter {
    gpu::Pipeline whole_cells, blended_cells, gliders;
  };

  [[nodiscard]] Painter make_painter(SandLook look) const;
  void fill_storage(const char* name, std::span<const std::byte> bytes);
  const Painter& draw_cells(gpu::Pass& pass, const SandView& view, const gpu::Buffer& buffer);
  [[nodiscard]] const gpu::Texture& texture(const char* name) const {
    return std::get<gpu::Texture>(resources_.at(name));
  }

  gpu::Device& device_;
  gpu::Format target_;
  std::string wgsl_;
  Painter plain_;
  std::optional<Painter> studio_;  ///< This and the fields are made when they are first wanted.
  std::optional<SandFields> fields_;
  gpu::Pipeline chunks_, flow_;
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
  std::size_t uploaded_bytes_ = 0;
};

}  // namespace alluvium::render
