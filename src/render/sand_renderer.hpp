#pragma once

#include <span>

#include "gpu/gpu.hpp"
#include "sand/patch.hpp"

namespace alluvium::render {

/// Keeps the looks of a world's cells on the GPU, two bytes each, and draws them through the
/// palette.
class SandRenderer {
 public:
  /// It starts out showing an empty world.
  SandRenderer(gpu::Device& device, gpu::Format target, const sand::WorldDef& world);

  void upload(std::span<const sand::Patch> patches);
  /// Stretches the whole world over a region of the target. Once in a pass.
  void draw(gpu::Pass& pass, gpu::Region region);

 private:
  void render_glow();

  gpu::Device& device_;
  int width_;
  int height_;
  int layers_across_;
  gpu::Texture looks_;
  gpu::Texture sharp_glow_;
  gpu::Texture soft_glow_;
  gpu::Buffer view_;
  gpu::Stage gather_;
  gpu::Stage blur_;
  gpu::Stage cells_;
  bool glow_stale_ = true;
};

}  // namespace alluvium::render
