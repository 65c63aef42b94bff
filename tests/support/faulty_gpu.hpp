#pragma once

#include <cstdlib>
#include <vector>

#include "support/scratch.hpp"

namespace alluvium::test {

/// While it lives, every GPU that this process opens is behind the layer of tests/faulty_gpu.
class FaultyGpu {
 public:
  FaultyGpu() {
    for (const auto& [name, value] : variables_) setenv(name, value.c_str(), 1);
  }
  ~FaultyGpu() {
    for (const auto& [name, value] : variables_) unsetenv(name);
  }
  FaultyGpu(const FaultyGpu&) = delete;
  FaultyGpu& operator=(const FaultyGpu&) = delete;

  /// The same for another program, as arguments of `env`.
  [[nodiscard]] std::vector<std::string> environment() const {
    std::vector<std::string> words;
    words.reserve(variables_.size());
    for (const auto& [name, value] : variables_) words.push_back(name + ('=' + value));
    return words;
  }

  /// The next such call of Vulkan answers that the device is lost, and so do all that follow.
  void lose_at(const std::string& call) { folder_.write(call, ""); }
  /// A device that is opened from now on works.
  void mend(const std::string& call) { std::filesystem::remove(folder_.path(call)); }

  /// While it is busy, it takes submissions but finishes none.
  void set_busy(bool busy) {
    if (busy) {
      folder_.write("busy", "");
    } else {
      std::filesystem::remove(folder_.path("busy"));
    }
  }

  /// The workgroups of each submission so far.
  [[nodiscard]] std::vector<std::size_t> submissions() const {
    std::istringstream lines(folder_.read("submissions"));
    std::vector<std::size_t> all;
    for (std::size_t workgroups = 0; lines >> workgroups;) all.push_back(workgroups);
    return all;
  }
  void forget_submissions() { folder_.write("submissions", ""); }

 private:
  Scratch folder_;
  std::vector<std::pair<const char*, std::string>> variables_{
      {"VK_ADD_LAYER_PATH", ALLUVIUM_FAULTY_GPU},
      {"VK_INSTANCE_LAYERS", "VK_LAYER_ALLUVIUM_faulty_gpu"},
      {"FAULTY_GPU", folder_.path()}};
};

}  // namespace alluvium::test
