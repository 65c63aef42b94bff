#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tank/world/world.hpp"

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

struct FluidTiming {
  std::string name;
  int threads = 0;
  double simulated = 0;  ///< Seconds.
  double wall = 0;       ///< Seconds, simulation only: the least of the repeats.
  int particles = 0;
  fluid::Effort effort;
  double peak_compression = 0;
  int outside = 0;
  std::size_t bytes = 0;

  [[nodiscard]] double each_step(std::int64_t total) const {
    return static_cast<double>(total) / static_cast<double>(effort.steps);
  }
  [[nodiscard]] double ms_per_step() const {
    return 1e3 * wall / static_cast<double>(effort.steps);
  }
  [[nodiscard]] double ns_per_particle_step() const {
    return 1e9 * wall / static_cast<double>(effort.particle_steps);
  }
};

struct GpuTiming {
  std::string name;
  std::string adapter;
  bool software = false;
  int particles = 0;
  double ms_per_step = 0;
  double wall_per_second = 0;
  /// Milliseconds a step, or a 1920×1080 frame. None if the GPU has no timestamps.
  std::vector<std::pair<std::string, double>> passes;

  [[nodiscard]] double particle_steps_per_second() const {
    return 1000.0 * particles / ms_per_step;
  }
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
  std::vector<FluidTiming> fluids;
  std::vector<GpuTiming> gpus;
  std::vector<Goal> goals;
};

[[nodiscard]] std::vector<std::string> case_names();

[[nodiscard]] Report run_suite(const Options& options,
                               const std::function<void(const std::string& name)>& on_start);

}  // namespace alluvium::bench
