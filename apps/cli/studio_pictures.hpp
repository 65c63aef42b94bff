#pragma once

#include <memory>

#include "io/exports/output.hpp"
#include "render/sand_camera.hpp"

namespace alluvium::cli {

/// The pictures of a run of sand in the studio look. All its outputs share one GPU, which is opened
/// only if one of them asks.
class StudioPictures {
 public:
  StudioPictures(sand::World& world, int scale) : world_(world), scale_(scale) {}

  /// Throws if there is no GPU. What it gives must not outlive this.
  [[nodiscard]] io::Photographer photographer();

 private:
  sand::World& world_;
  int scale_;
  std::unique_ptr<gpu::Device> device_;
  std::unique_ptr<render::SandCamera> camera_;
};

}  // namespace alluvium::cli
