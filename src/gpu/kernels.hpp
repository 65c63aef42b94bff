#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "gpu/gpu.hpp"

namespace alluvium::gpu {

/// The compute functions of one shader. Each is compiled when it is first wanted.
class Kernels {
 public:
  Kernels(Device& device, std::string wgsl) : device_(device), wgsl_(std::move(wgsl)) {}

  [[nodiscard]] const std::string& wgsl() const { return wgsl_; }
  [[nodiscard]] Stage stage(const std::string& function, const Resources& resources);

 private:
  Device& device_;
  std::string wgsl_;
  std::mutex mutex_;
  std::map<std::string, Pipeline> compiled_;
};

/// What stands behind `Device::kernels`.
class LatestKernels {
 public:
  [[nodiscard]] std::shared_ptr<Kernels> get(Device& device, const std::string& purpose,
                                             std::string wgsl);

 private:
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Kernels>> by_purpose_;
};

}  // namespace alluvium::gpu
