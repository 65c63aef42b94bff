#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace alluvium::bench {

struct Options {
  std::vector<std::string> only;  ///< Names from `case_names()`; none means all.
  int threads = 0;                ///< For the threaded figures; 0 means all cores.
  std::string simd = "auto";
  int repeats = 5;
};

/// Milliseconds a tick, simulation only: the least of the repeats, since noise only ever adds.
struct SceneTiming {
  std::string name;
  int width = 0;
  int height = 0;
  int ticks = 0;
  double one_thread = 0;
  double all_threads = 0;
  std::optional<double> baseline;
};

/// A figure that the project holds itself to.
struct Goal {
  std::string name;
  double value = 0;
  double limit = 0;
  bool at_least = true;

  [[nodiscard]] bool met() const { return at_least ? value >= limit : value <= limit; }
};

struct Report {
  std::string simd;
  int threads = 0;
  std::vector<SceneTiming> scenes;
  std::vector<Goal> goals;
};

/// The benchmark scenes, then "scaling", "small-fire" and "memory".
[[nodiscard]] std::vector<std::string> case_names();

/// The contestants of each case take turns, so that a busy moment on the machine hits them alike.
[[nodiscard]] Report run_suite(const Options& options,
                               const std::function<void(const std::string& name)>& on_start);

}  // namespace alluvium::bench
