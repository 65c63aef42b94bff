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
#include "io/fluid_output.hpp"
#include "io/save_file.hpp"
#include "studio/particle_count.hpp"

namespace alluvium::cli {
namespace {

using Clock = std::chrono::steady_clock;
using FluidOutputs = io::Outputs<fluid::World>;

struct Tally {
  fluid::Effort before;  ///< Of the world, as this run found it.
  double first_time = 0;
  std::chrono::duration<double> spent{};  ///< In the simulation alone.
  double peak_compression = 0;
  double summed_compression = 0;
};

struct Course {
  double start = 0;  ///< The world may be a little before this.
  double end = 0;
  double fps = 30;
  bool keeps_unbroken = false;
  std::shared_ptr<const fluid::Moment> unbroken;
};

/// Frames fall between steps, so that asking for them changes no result.
Tally simulate(fluid::World& world, Course& course, const FluidOutputs& outputs) {
  Progress progress(std::cerr, platform::standard_error_is_terminal(), Clock::now());
  Tally tally{world.effort(), world.time()};
  const auto time_of = [&](std::int64_t frame) {
    return course.start + (static_cast<double>(frame) / course.fps);
  };
  for (std::int64_t frame = 0;;) {
    for (; world.has_reached(time_of(frame)); ++frame) {
      for (const auto& output : outputs)
        output->on_frame(world, {frame, std::max(world.time() - time_of(frame), 0.0)});
    }
    if (world.has_reached(course.end) || Interruption::signal() != 0) return tally;
    if (course.keeps_unbroken && !course.unbroken && world.would_cut_short(course.end))
      course.unbroken = std::make_shared<const fluid::Moment>(world.moment());
    const Clock::time_point start = Clock::now();
    world.step(course.end);
    world.finish();
    const Clock::time_point end = Clock::now();
    tally.spent += end - start;
    const double compression = world.compression();
    tally.peak_compression = std::max(tally.peak_compression, compression);
    tally.summed_compression += compression;
    for (const auto& output : outputs) {
      if (world.time() > course.start) output->on_step(world);
    }
    progress.update_seconds(world.time() - course.start, course.end - course.start, end);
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
                    {"mean_compression", each_step(tally.summed_compression)},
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
            << effort.steps << " steps, hash " << to_hex(world.hash()) << '\n'
            << std::setprecision(3) << "  compression " << 100 * tally.peak_compression
            << "% at the worst step; " << world.outside() << " outside\n"
            << "  " << ms_per_step << " ms a step, " << wall_per_second
            << " s for each simulated second (" << solver_name(world.scene()) << " on "
            << machine.describe()
            << (machine.solves_on_gpu()
                    ? ""
                    : concat(", ", world.simd(), ", ", count_of(world.threads(), "thread")))
            << ")\n";
}

}  // namespace

int run_fluid(const fluid::Scene& scene, const WorldOptions& world_options,
              const RunOptions& options, bool json) {
  if (options.ticks)
    throw Error(ErrorCode::usage,
                concat(world_options.input, " is a fluid: give --seconds, not --ticks"));
  const double seconds = options.seconds.value_or(1);
  check_range("--seconds", seconds, 0, fluid::max_seconds, ErrorCode::usage);
  check_range("--fps", options.fps, 0.001, 100000, ErrorCode::usage);

  const std::array size = world_options.size.value_or(std::array{1280, 720});
  const int width = size[0];
  const int height = size[1];
  for (const int side : {width, height})
    check_range("a side of --size", side, 16, 8192, ErrorCode::usage);
  refuse_to_overwrite(options, world_options.input, scene.saved != nullptr, scene.meshes);

  FluidMachine machine(world_options, fluid::most_particles(scene));
  Course course{.start = scene.saved ? scene.saved->time : 0, .fps = options.fps};
  // To the nanosecond, so that two runs end where one of their sum does.
  course.end = std::round((course.start + seconds) * 1e9) / 1e9;
  course.keeps_unbroken = !machine.solves_on_gpu() &&
                          std::ranges::any_of(options.outputs, io::is_save_name, io::to_path);
  fluid::Scene first =
      world_options.particles == 0
          ? studio::with_particle_count(scene, studio::real_time_count(scene, machine.execution()))
          : scene;
  if (scene.saved && seconds == 0) course.unbroken = scene.saved->unbroken;
  if (scene.saved && seconds > 0 && scene.saved->unbroken) first.saved = scene.saved->unbroken;
  fluid::World world = machine.build(first);

  const io::FluidOutputDef def{
      {width, height, options.fps},
      [&] { return make_photographer(machine.device(), world, options.look, width, height); },
      [&](fluid::World& now) { return now.save(course.unbroken); }};
  FluidOutputs outputs;
  for (const std::string& name : options.outputs) outputs.push_back(io::open_output(name, def));
  for (const std::string& name : options.surfaces) outputs.push_back(io::open_surface_output(name));

  const Interruption interruption;
  Tally tally;
  run_with_outputs(
      world, outputs, world_options.input, [&] { tally = simulate(world, course, outputs); },
      [&] {
        leave_save(
            def.save(world), world_options.input, options,
            concat("--seconds ", std::setprecision(12), std::max(course.end - world.time(), 0.0)));
      });
  report(world_options.input, world, machine, tally, json);
  return Interruption::signal();
}

}  // namespace alluvium::cli
