#include <iostream>

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "core/error.hpp"
#include "core/platform.hpp"
#include "core/text.hpp"
#include "desktop/app.hpp"
#include "io/disk/input.hpp"
#include "io/scenes/sand_scene_file.hpp"
#include "studio/fluid/particle_count.hpp"
#include "studio/session/gallery.hpp"

namespace alluvium::cli {

namespace {

io::Scene import_picture(const io::PictureInput& input, const WorldOptions& options,
                         const io::Pack& pack) {
  sand::WorldDef def = input.usual_world();
  def.materials = pack.over();
  if (options.size) std::tie(def.width, def.height) = std::tuple_cat(*options.size);
  sand::PictureStyle style{.dither = options.dither};
  if (options.keep_colours) style.keep_colours = def.materials->id(*options.keep_colours);
  for (const std::string& name : options.use) style.materials.push_back(def.materials->id(name));
  return io::picture_scene(input.picture, def, style);
}

io::Scene open_scene(const WorldOptions& options) {
  const Heartbeat heartbeat(std::cerr, "reading " + options.input, std::chrono::seconds(3));
  const io::Pack pack = load_pack(options);
  io::Input input = io::open_input(options.input, pack);
  if (std::holds_alternative<io::Pack>(input)) {
    throw Error(ErrorCode::usage, fmt::format("{} holds only materials; give it to --materials, or "
                                              "give it a 'kind' to make it a scene",
                                              options.input));
  }
  if (const auto* picture = std::get_if<io::PictureInput>(&input))
    return import_picture(*picture, options, pack);
  if (options.keep_colours || !options.use.empty() || options.dither) {
    throw Error(ErrorCode::usage,
                fmt::format("{} is not a picture, so it takes no --keep-colours, --use or --dither",
                            options.input));
  }
  io::Scene scene = std::get<io::Scene>(std::move(input));
  if (options.size && std::holds_alternative<sand::Scene>(scene)) {
    throw Error(
        ErrorCode::usage,
        fmt::format("{} has its own size; --scale makes its pictures larger", options.input));
  }
  if (options.particles && io::is_saved(scene))
    throw Error(ErrorCode::usage,
                fmt::format("{} is a saved world, so it takes no --particles", options.input));
  return scene;
}

}  // namespace

io::Pack load_pack(const WorldOptions& options) {
  if (options.pack.empty()) return {};
  return io::Pack::read(io::to_path(options.pack));
}

io::Scene load_scene(const WorldOptions& options) {
  io::Scene scene = open_scene(options);
  if (auto* sand = std::get_if<sand::Scene>(&scene))
    sand->def.seed = options.seed.value_or(sand->def.seed);
  if (auto* fluid = std::get_if<fluid::Scene>(&scene)) {
    if (fluid->saved && fluid->saved->effort.steps > 0 &&
        options.seed.value_or(fluid->seed) != fluid->seed) {
      throw Error(ErrorCode::usage,
                  fmt::format("{} is a fluid that has started with seed {}, and a seed acts only "
                              "on the first step; give --seed to its scene",
                              options.input, fluid->seed));
    }
    fluid->seed = options.seed.value_or(fluid->seed);
    if (const int count = options.particles.value_or(0); count > 0)
      *fluid = studio::with_particle_count(*fluid, count);
    // Before any window or GPU is opened.
    fluid::check(*fluid, studio::fluid_execution(1, "auto", nullptr).memory);
  }
  return scene;
}

void play(WorldOptions options) {
  // With nothing given, the last world comes back. A seed or a pack is for the opening scene.
  const bool changes_scene = options.seed || !options.pack.empty() || options.size ||
                             options.keep_colours || !options.use.empty() || options.dither;
  if (options.input.empty() && changes_scene) options.input = studio::opening_sand_scene;
  desktop::PlayOptions play{.fit_to_machine = options.particles
                                                  ? *options.particles == 0
                                                  : studio::fits_to_machine(options.input),
                            .pack = load_pack(options),
                            .execution = options.execution,
                            .backend = options.backend};
  platform::terminate_on_hang_up();
  if (!options.input.empty()) play.input.emplace(options.input, load_scene(options));
  desktop::play(std::move(play));
}

int run(const WorldOptions& world_options, const RunOptions& options, bool json) {
  const io::Scene scene = load_scene(world_options);
  if (const auto* sand = std::get_if<sand::Scene>(&scene))
    return run_sand(*sand, world_options, options, json);
  if (!world_options.pack.empty()) {
    throw Error(ErrorCode::usage,
                fmt::format("{} is a fluid, so it takes no --materials", world_options.input));
  }
  if (options.speed) {
    throw Error(ErrorCode::usage,
                fmt::format("{} is a fluid, so it takes no --speed", world_options.input));
  }
  if (options.sand_look) {
    throw Error(ErrorCode::usage,
                fmt::format("{} is a fluid, so its --look is one of: {}", world_options.input,
                            join(render::look_names(), ", ")));
  }
  return run_fluid(std::get<fluid::Scene>(scene), world_options, options, json);
}

}  // namespace alluvium::cli
