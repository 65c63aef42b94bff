#include "cli/commands.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "desktop/app.hpp"
#include "studio/gallery.hpp"
#include "studio/particle_count.hpp"

namespace alluvium::cli {

io::Scene load_scene(const WorldOptions& options) {
  io::Scene scene = io::load_input(options.input);
  if (auto* sand = std::get_if<sand::Scene>(&scene))
    sand->def.seed = options.seed.value_or(sand->def.seed);
  if (auto* fluid = std::get_if<fluid::Scene>(&scene)) {
    fluid->seed = options.seed.value_or(fluid->seed);
    if (const int count = options.particles.value_or(0); count > 0)
      *fluid = studio::with_particle_count(*fluid, count);
    // Before any window or GPU is opened.
    fluid::check(*fluid, studio::fluid_execution(1, "auto", nullptr).memory);
  }
  return scene;
}

void refuse_to_overwrite(const std::string& output, const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    if (std::error_code ignored;
        std::filesystem::equivalent(io::to_path(output), io::to_path(input), ignored))
      throw Error(ErrorCode::usage,
                  concat(output, ": that is an input of this run; give the output another name"));
  }
}

void play(WorldOptions options) {
  if (options.input.empty()) options.input = studio::opening_sand_scene;
  const bool fit =
      options.particles ? *options.particles == 0 : studio::fits_to_machine(options.input);
  desktop::play(options.input, load_scene(options), {options.execution, options.backend, fit});
}

void run(const WorldOptions& world_options, const RunOptions& options, bool json) {
  const io::Scene scene = load_scene(world_options);
  if (const auto* sand = std::get_if<sand::Scene>(&scene)) {
    run_sand(*sand, world_options, options, json);
  } else {
    run_fluid(std::get<fluid::Scene>(scene), world_options, options, json);
  }
}

}  // namespace alluvium::cli
