#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/suite.hpp"
#include "io/scenes/scene_file.hpp"
#include "render/fluid_frame.hpp"
#include "render/sand_view.hpp"
#include "studio/fluid/backend.hpp"
#include "tank/world/world.hpp"

// One function for each command of the program. They throw `Error`; `main` turns that into a
// message and an exit status.

namespace alluvium::cli {

/// What `run` and `play` share: which world, and how to compute it.
struct WorldOptions {
  std::string input;
  std::string pack;  ///< A file of materials.
  std::optional<std::uint64_t> seed;
  sand::Execution execution;
  studio::Backend backend = studio::Backend::automatic;
  std::optional<int> particles;  ///< 0 means as many as run in real time.
  /// Of the world that a picture is fitted to, or of a fluid's pictures.
  std::optional<std::array<int, 2>> size;
  // As in `sand::PictureStyle`.
  std::optional<std::string> keep_colours;
  std::vector<std::string> use;
  bool dither = false;
};

struct RunOptions {
  std::optional<std::int64_t> ticks;
  std::optional<double> seconds;
  std::vector<std::string> outputs;
  double fps = 30;
  std::optional<double> speed;  ///< In place of a sand scene's.
  std::optional<render::SandLook> sand_look;
  std::optional<render::FluidLook> fluid_look;
  std::vector<std::string> surfaces;
  std::vector<std::string> grounds;
  std::optional<std::string> poses;
  int scale = 1;
  bool replace = false;
};

struct ValidateOptions {
  std::vector<std::string> only;
  std::string plots = "validation-plots";
  double coarsen = 1;
};

[[nodiscard]] io::Pack load_pack(const WorldOptions& options);
[[nodiscard]] io::Scene load_scene(const WorldOptions& options);

void play(WorldOptions options);
// These return the signal that interrupted the run, or 0.
[[nodiscard]] int run(const WorldOptions& world_options, const RunOptions& options, bool json);
[[nodiscard]] int run_sand(const sand::Scene& scene, const WorldOptions& world_options,
                           const RunOptions& options, bool json);
[[nodiscard]] int run_fluid(const fluid::Scene& scene, const WorldOptions& world_options,
                            const RunOptions& options, bool json);

void info(const WorldOptions& options, bool json);
void list_scenes(bool json);
void list_materials(const WorldOptions& options, bool json, bool markdown);
/// Says whether every goal was met.
[[nodiscard]] bool run_bench(const bench::Options& options, bool json);
/// Says whether every limit holds.
[[nodiscard]] bool validate(const WorldOptions& world_options, const ValidateOptions& options,
                            bool json);

}  // namespace alluvium::cli
