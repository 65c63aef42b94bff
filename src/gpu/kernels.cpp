#include "gpu/kernels.hpp"

namespace alluvium::gpu {

Stage Kernels::stage(const std::string& function, const Resources& resources) {
  const std::scoped_lock lock(mutex_);
  Pipeline& pipeline = compiled_[function];
  if (!pipeline.native) pipeline = device_.make_kernel(wgsl_, function);
  return device_.stage(pipeline, resources);
}

std::shared_ptr<Kernels> LatestKernels::get(Device& device, const std::string& purpose,
                                            std::string wgsl) {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<Kernels>& latest = by_purpose_[purpose];
  if (!latest || latest->wgsl() != wgsl)
    latest = std::make_shared<Kernels>(device, std::move(wgsl));
  return latest;
}

}  // namespace alluvium::gpu
