#include "studio/fluid/backend.hpp"

#include "core/platform.hpp"
#include "core/text.hpp"
#include "solvers/gpu/particle_buffers.hpp"
#include "solvers/registry/gpu/accelerator.hpp"

namespace alluvium::studio {

const std::vector<std::string>& backend_names() {
  static const std::vector<std::string> names{"auto", "cpu", "gpu"};
  return names;
}

fluid::Execution fluid_execution(int threads, const std::string& simd, gpu::Device* device) {
  // The fluid has no kernels for vectors wider than AVX2's.
  fluid::Execution execution{.threads = threads,
                             .simd = lower_case(simd) == "avx512" ? "avx2" : simd};
  execution.memory = platform::available_memory().value_or(execution.memory);
  if (device != nullptr) execution.accelerator = fluid_gpu::on_device(*device);
  return execution;
}

std::string describe_backend(const gpu::Device* device) {
  if (device == nullptr) return "the CPU";
  const gpu::AdapterInfo& adapter = device->adapter();
  return fmt::format("{} ({}{}", adapter.name, adapter.api, adapter.software ? ", software)" : ")");
}

}  // namespace alluvium::studio
