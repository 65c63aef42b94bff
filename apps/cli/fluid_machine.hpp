#pragma once

#include <memory>

#include "cli/commands.hpp"
#include "gpu/gpu.hpp"

namespace alluvium::cli {

/// The hardware of a headless fluid. A GPU is opened only if it is to solve or to draw.
class FluidMachine {
 public:
  /// `particles` is about the most that there will be.
  FluidMachine(const WorldOptions& options, double particles);

  [[nodiscard]] gpu::Device& device();
  [[nodiscard]] bool solves_on_gpu() const { return solves_on_gpu_; }
  [[nodiscard]] bool uses_gpu() const { return device_ != nullptr; }
  [[nodiscard]] std::string describe();
  [[nodiscard]] fluid::Execution execution();
  /// It prints the scene's warnings. The world must not outlive this.
  [[nodiscard]] fluid::World build(const fluid::Scene& scene);

 private:
  const WorldOptions& options_;
  std::size_t particles_;
  bool solves_on_gpu_;
  std::unique_ptr<gpu::Device> device_;
};

}  // namespace alluvium::cli
