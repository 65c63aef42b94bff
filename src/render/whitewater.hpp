#pragma once

#include <map>

#include "gpu/kernels.hpp"
#include "render/fluid_frame.hpp"

namespace alluvium::render {

/// Spray, foam and bubbles: specks far finer than the liquid's particles. They are born where it is
/// churned, and are carried by it, but never act on it. They live on the GPU, from one picture to
/// the next, and are in no save.
class Whitewater {
 public:
  explicit Whitewater(gpu::Device& device) : device_(device) {}

  /// `shaders` has the solids, which the specks burst on.
  void use(std::string shaders) { kernels_ = device_.kernels("whitewater", std::move(shaders)); }
  /// Brings them to that time. The resources have the frame's particles and its view, and get the
  /// specks.
  void follow(gpu::Encoder& encoder, gpu::Resources& resources, const FluidFrame& frame,
              std::uint32_t particles, double time);

  [[nodiscard]] std::uint32_t count() const { return count_; }
  /// The structure that `follow` gives its shaders.
  [[nodiscard]] static std::string prelude();

 private:
  gpu::Device& device_;
  std::shared_ptr<gpu::Kernels> kernels_;
  std::uint32_t count_ = 0;
  std::optional<double> time_;
};

}  // namespace alluvium::render
