#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/suite.hpp"
#include "sand/scene.hpp"

// One function for each command of the program. They throw `Error`; `main` turns that into a
// message and an exit status.

namespace alluvium::cli {

/// What `run` and `play` share: which world, and how to compute it.
struct WorldOptions {
  std::string input;
  std::optional<std::uint64_t> seed;
  sand::Execution execution;
};

struct RunOptions {
  std::int64_t ticks = 1000;
  std::vector<std::string> outputs;
  double fps = 30;
};

[[nodiscard]] sand::Scene load_scene(const WorldOptions& options);

void run(const WorldOptions& world_options, const RunOptions& options, bool json);
void info(const WorldOptions& options, bool json);
void list_scenes(bool json);
void list_materials(bool json);
/// Says whether every goal was met.
[[nodiscard]] bool run_bench(const bench::Options& options, bool json);

}  // namespace alluvium::cli
