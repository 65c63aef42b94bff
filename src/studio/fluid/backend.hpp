#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gpu/gpu.hpp"
#include "tank/scene/scene.hpp"

namespace alluvium::studio {

/// Where a fluid is solved. `automatic` takes a real GPU, and otherwise the CPU.
enum class Backend : std::uint8_t { automatic, cpu, gpu };

/// In the order of `Backend`.
[[nodiscard]] const std::vector<std::string>& backend_names();

[[nodiscard]] inline bool solves_on_gpu(Backend backend, const std::function<bool()>& gpu_is_real) {
  return backend == Backend::gpu || (backend == Backend::automatic && gpu_is_real());
}

/// Within the memory that the machine has. With a device, the fluid is solved there.
[[nodiscard]] fluid::Execution fluid_execution(int threads, const std::string& simd,
                                               gpu::Device* device);

[[nodiscard]] inline fluid::Execution on_cpu(fluid::Execution execution) {
  execution.accelerator = nullptr;
  return execution;
}

/// "the CPU", or a GPU's name.
[[nodiscard]] std::string describe_backend(const gpu::Device* device);

}  // namespace alluvium::studio
