#include <iomanip>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/fluid_machine.hpp"
#include "cli/fluid_pictures.hpp"
#include "cli/progress.hpp"
#include "cli/summary.hpp"
#include "core/checks.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/platform.hpp"
#include "core/text.hpp"
#include "io/fluid_output.hpp"
#include "studio/particle_count.hpp"

namespace alluvium::cli {
namespace {

using Clock = std::chrono::steady_clock;
using FluidOutputs = std::vector<std::unique_ptr<io::FluidOutput>>;

struct Tally {
  std::chrono::duration<double> spent{};  ///< In the simulation alone.
  double peak_compression = 0;
  double summed_compression = 0;
};

/// Frames fall between steps, so that asking for them changes no result.
Tally simulate(fluid::World& world, double seconds, double fps, const FluidOutputs& outputs) {
  Progress progress(std::cerr, platform::standard_error_is_terminal(), Clock::now());
  Tally tally;
  for (std::int64_t frame = 0;;) {
    for (; world.has_reached(static_cast<double>(frame) / fps); ++frame) {
      for (const auto& output : outputs)
        output->on_frame(world, frame, static_cast<double>(frame) / fps);
    }
    if (world.has_reached(seconds)) return tally;

    const Clock::time_point start = Clock::now();
    world.step(seconds);
    world.finish();
    const Clock::time_point end = Clock::now();
    tally.spent += end - start;
    const double compression = world.compression();
    tally.peak_compression = std::max(tally.peak_compression, compression);
    tally.summed_compression += compression;
    for (const auto& output : outputs) output->on_step(world);
    progress.update_seconds(world.time(), seconds, end);
  }
}

void report(const std::string& input, const fluid::World& world, FluidMachine& machine,
            const Tally& tally, bool json) {
  const fluid::Effort& effort = world.effort();
  const auto each_step = [&](auto total) {
    return static_cast<double>(total) /
           static_cast<double>(std::max<std::int64_t>(effort.steps, 1));
  };
  const double ms_per_step = each_step(1000 * tally.spent.count());
  const double wall_per_second = world.time() > 0 ? tally.spent.count() / world.time() : 0;
  if (json) {
    Json summary = describe(world);
    summary.update({{"backend", machine.solves_on_gpu() ? "gpu" : "cpu"},
                    {"device", machine.describe()},
                    {"ms_per_step", ms_per_step},
                    {"wall_per_second", wall_per_second},
                    {"peak_compression", tally.peak_compression},
                    {"mean_compression", each_step(tally.summed_compression)},
                    {"outside", world.outside()},
                    {"divergence_iterations", each_step(effort.divergence_iterations)},
                    {"density_iterations", each_step(effort.density_iterations)},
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

void run_fluid(const fluid::Scene& scene, const WorldOptions& world_options,
               const RunOptions& options, bool json) {
  if (options.ticks)
    throw Error(ErrorCode::usage,
                concat(world_options.input, " is a fluid: give --seconds, not --ticks"));
  const double seconds = options.seconds.value_or(1);
  check_range("--seconds", seconds, 0, fluid::max_seconds, ErrorCode::usage);
  check_range("--fps", options.fps, 0.001, 100000, ErrorCode::usage);

  FluidMachine machine(world_options, fluid::most_particles(scene));
  fluid::World world = machine.build(
      world_options.particles == 0
          ? studio::with_particle_count(scene, studio::real_time_count(scene, machine.execution()))
          : scene);
  FluidOutputs outputs;
  for (const std::string& name : options.outputs) {
    refuse_to_overwrite(name, {world_options.input});
    outputs.push_back(io::extension_of(io::to_path(name)) == ".png"
                          ? open_fluid_picture(name, machine.device(), options)
                          : io::FluidOutput::open(name));
  }

  for (const auto& output : outputs) output->on_start(world);
  Tally tally;
  try {
    tally = simulate(world, seconds, options.fps, outputs);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::write_failed) throw;
    for (const auto& output : outputs) output->close();
    throw Error(error.code(), concat(world_options.input, ": ", error.what()));
  }
  for (const auto& output : outputs) output->close();
  for (const auto& output : outputs) output->on_end(world);
  report(world_options.input, world, machine, tally, json);
}

}  // namespace alluvium::cli
