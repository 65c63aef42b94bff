#pragma once

#include "bench/suite.hpp"

namespace alluvium::bench {

struct Case {
  std::string name;
  std::function<void(const Options&, Report&)> measure;
  bool needs_real_gpu = false;  ///< Otherwise it runs only when it is named.
};

[[nodiscard]] std::vector<Case> sand_cases();
[[nodiscard]] std::vector<Case> studio_cases();
[[nodiscard]] std::vector<Case> fluid_cases();
[[nodiscard]] std::vector<Case> gpu_cases();

/// Holds a GPU's results to the CPU's.
void check_gpu(const Options& options, Report& report);

/// Runs once, and returns a time.
using Contestant = std::function<double()>;

/// The least time of each. They take turns, so that a busy moment on the machine hits them alike.
/// One that has had ten seconds in all stops repeating: noise matters little over that long.
[[nodiscard]] std::vector<double> race(const std::vector<Contestant>& contestants, int repeats);

}  // namespace alluvium::bench
