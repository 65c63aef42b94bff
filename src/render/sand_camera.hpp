#pragma once

#include "render/sand_renderer.hpp"

namespace alluvium::render {

/// Takes pictures of a whole sand world in the studio look, with no window.
class SandCamera {
 public:
  /// It takes the world's changes, so nothing else may. The world must keep its layout.
  SandCamera(gpu::Device& device, sand::World& world);

  /// `scale` is the pixels for each cell. A picture of any size is as fine as a small one, since it
  /// is drawn in tiles.
  [[nodiscard]] Picture photograph(int scale);

 private:
  gpu::Device& device_;
  sand::World& world_;
  SandRenderer renderer_;
  gpu::Texture tile_;
};

}  // namespace alluvium::render
