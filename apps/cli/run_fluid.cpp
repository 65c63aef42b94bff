#include <iomanip>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/fluid_machine.hpp"
#include "cli/fluid_pictures.hpp"
#include "cli/printing.hpp"
#include "cli/progress.hpp"
#include "cli/run_outputs.hpp"
#include "core/checks.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/platform.hpp"
#include "core/text.hpp"
#include "io/disk/save_codecs.hpp"
#include "io/exports/fluid_output.hpp"
#include "io/saves/save_file.hpp"
#include "studio/fluid/checkpoint.hpp"
#include "studio/fluid/particle_count.hpp"
#include "tank/world/fill.hpp"
#include "tank/world/scene_checks.hpp"

namespace alluvium::cli {
namespace {

using Clock = std::chrono::steady_clock;

struct Tally {
  fluid::Effort before;  ///< Of the world, as this run found it.
  double first_time = 0;
  std::chrono::duration<double> spent{};  ///< In the simulation alone.
  double peak_compression = 0;
  double summed_compression = 0;
  int looks = 0;  ///< At the compression.
};

struct Stretch {
  double start = 0;  ///< The world may be a little before this.
  double end = 0;
  bool keeps_unbroken = false;
  std::shared_ptr<const fluid::Snapshot> unbroken;
};

/// `relaxed` is soft and never stops itself, but this much is no softness unless that was asked
/// for.
void check_compression(const fluid::World& world, double compression) {
  const fluid::Settings& settings = world.settings();
  const bool softened = settings.substeps > 0 || settings.pressure < 1;
  if (softened || compression < std::max(settings.target_density, 1.0) - 0.6) return;
  throw Error(ErrorCode::unstable,
              fmt::format("stopped at {:g} s: the liquid is compressed by {}%; the likely cause is "
                          "more liquid than there is room for",
                          world.time(), std::lround(100 * compression)));
}

/// Frames fall between steps, so that asking for them changes no result.
Tally simulate(fluid::World& world, Stretch& stretch, io::OutputPlan& plan,
               const std::function<void()>& between_steps) {
  Progress progress(std::cerr, platform::standard_error_is_terminal(), Clock::now());
  Tally tally{world.effort(), world.time()};
  // To measure the compression waits for a GPU, and costs more than a step that it has queued.
  const int steps_a_look = world.queues_steps() ? 16 : 1;
  const auto next_frame_at = [&] { return plan.clock().time_of(plan.next_frame()); };
  while (true) {
    while (world.has_reached(next_frame_at()))
      plan.record_frame(std::max(world.time() - next_frame_at(), 0.0));
    if (world.has_reached(Interruption::signal() != 0 ? stretch.start : stretch.end)) return tally;
    if (world.time() > stretch.start && !stretch.unbroken) between_steps();
    if (stretch.keeps_unbroken && !stretch.unbroken && world.would_cut_short(stretch.end))
      stretch.unbroken = std::make_shared<const fluid::Snapshot>(world.snapshot());
    const Clock::time_point start = Clock::now();
    world.step(stretch.end);
    const bool looks = world.effort().steps % steps_a_look == 0 || world.has_reached(stretch.end) ||
                       Interruption::signal() != 0;
    if (looks || plan.wants_steps() || world.has_reached(next_frame_at())) world.finish();
    const Clock::time_point end = Clock::now();
    tally.spent += end - start;
    if (looks) {
      const double compression = world.compression();
      check_compression(world, compression);
      tally.peak_compression = std::max(tally.peak_compression, compression);
      tally.summed_compression += compression;
      ++tally.looks;
    }
    if (world.time() > stretch.start) plan.record_step();
    progress.update_seconds(world.time() - stretch.start, stretch.end - stretch.start, end);
  }
}

void report(const std::string& input, const fluid::World& world, FluidMachine& machine,
            const Tally& tally, bool json) {
  const fluid::Effort& effort = world.effort();
  const auto each_step = [&](auto total) {
    return static_cast<double>(total) /
           static_cast<double>(std::max<std::int64_t>(effort.steps - tally.before.steps, 1));
  };
  const double ms_per_step = each_step(1000 * tally.spent.count());
  const double seconds = world.time() - tally.first_time;
  const double wall_per_second = seconds > 0 ? tally.spent.count() / seconds : 0;
  if (json) {
    Json summary = describe(world);
    summary.update({{"backend", machine.solves_on_gpu() ? "gpu" : "cpu"},
                    {"device", machine.describe()},
                    {"ms_per_step", ms_per_step},
                    {"wall_per_second", wall_per_second},
                    {"peak_compression", tally.peak_compression},
                    {"mean_compression", tally.summed_compression / std::max(tally.looks, 1)},
                    {"outside", world.outside()},
                    {"divergence_iterations",
                     each_step(effort.divergence_iterations - tally.before.divergence_iterations)},
                    {"density_iterations",
                     each_step(effort.density_iterations - tally.before.density_iterations)},
                    {"simd", world.simd()},
                    {"threads", world.threads()}});
    print(summary);
    return;
  }
  std::cout << input << ": " << world.size() << " particles after " << world.time() << " s in "
            << effort.steps << " steps, hash " << hash_text(world.hash()) << '\n'
            << std::setprecision(3) << "  compression " << 100 * tally.peak_compression
            << "% at the worst step; " << world.outside() << " outside\n"
            << "  " << ms_per_step << " ms a step, " << wall_per_second
            << " s for each simulated second (" << solver_name(world.scene()) << " on "
            << machine.describe()
            << (machine.solves_on_gpu()
                    ? ""
                    : fmt::format(", {}, {}", world.simd(), count_of(world.threads(), "thread")))
            << ")\n";
}

}  // namespace

int run_fluid(const fluid::Scene& scene, const WorldOptions& world_options,
              const RunOptions& options, bool json) {
  if (options.ticks)
    throw Error(ErrorCode::usage,
                fmt::format("{} is a fluid: give --seconds, not --ticks", world_options.input));
  const double seconds = options.seconds.value_or(1);
  check_range("--seconds", seconds, 0, fluid::max_seconds, ErrorCode::usage);
  check_range("--fps", options.fps, 0.001, 100000, ErrorCode::usage);

  const std::array size = world_options.size.value_or(std::array{1280, 720});
  const int width = size[0];
  const int height = size[1];
  for (const int side : {width, height})
    check_range("a side of --size", side, 16, 8192, ErrorCode::usage);

  FluidMachine machine(world_options, fluid::most_particles(scene));
  Stretch stretch{.start = scene.saved ? scene.saved->time : 0};
  stretch.end = fluid::time_after(stretch.start, seconds);
  stretch.keeps_unbroken = !machine.solves_on_gpu() &&
                           std::ranges::any_of(options.outputs, io::is_save_name, io::to_path);
  fluid::Scene first =
      world_options.particles == 0
          ? studio::with_particle_count(scene, studio::real_time_count(scene, machine.execution()))
          : scene;
  if (scene.saved && seconds == 0) stretch.unbroken = scene.saved->unbroken;
  if (scene.saved && seconds > 0 && scene.saved->unbroken) first.saved = scene.saved->unbroken;
  fluid::World world = machine.build(first);
  if (!world_options.particles) {
    for (const std::string& warning : fluid::lattice_warnings(first))
      std::cerr << "alluvium: warning: " << warning << '\n';
  }

  io::Course course = course_of(world_options, options, scene.saved != nullptr, scene.meshes);
  course.start = stretch.start;
  course.end = stretch.end;
  io::OutputPlan plan(course);
  const render::FluidLook look = options.fluid_look.value_or(render::FluidLook::water);
  const io::FluidOutputDef def{
      {width, height, options.fps},
      render::look_names()[static_cast<std::size_t>(look)],
      [&] { return make_photographer(machine.device(), world, look, width, height); },
      [&] { return io::encode_save(world.save(stretch.unbroken), plan.trail()); },
      [&] { return fluid::World(scene, machine.execution()); }};
  for (const std::string& name : options.outputs) plan.add(io::make_output(name, world, def));
  for (const std::string& name : options.surfaces)
    plan.add(io::make_surface_output(name, world, false));
  for (const std::string& name : options.grounds)
    plan.add(io::make_surface_output(name, world, true));
  if (options.poses) plan.add(io::make_pose_output(*options.poses, world, def));

  studio::Checkpoint checkpoint(scene);
  std::optional<io::Trail> checkpoint_trail;
  const auto keep_checkpoint = [&] {
    if (machine.uses_gpu() && checkpoint.follow(world)) checkpoint_trail = plan.trail();
  };
  bool fallen_back = false;
  Tally tally;
  const Interruption interruption;
  run_with_outputs(
      plan, {world_options, options, json},
      {[&] { tally = simulate(world, stretch, plan, keep_checkpoint); },
       [&] {
         return fallen_back
                    ? io::encode_save(checkpoint.scene(), checkpoint_trail.value_or(io::Trail()))
                    : def.save();
       },
       [&] {
         const double reached = fallen_back ? checkpoint.time() : world.time();
         return fmt::format("--seconds {}{}", decimal(std::max(stretch.end - reached, 0.0)),
                            world_options.size ? fmt::format(" --size {}x{}", width, height) : "");
       },
       [&] { return fallen_back = checkpoint_trail.has_value(); }});
  report(world_options.input, world, machine, tally, json);
  return Interruption::signal();
}

}  // namespace alluvium::cli
