#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/printing.hpp"
#include "cli/progress.hpp"
#include "cli/run_outputs.hpp"
#include "core/checks.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/platform.hpp"
#include "core/text.hpp"
#include "io/sand_output.hpp"

namespace alluvium::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Outputs = io::Outputs<sand::World>;

/// Runs the world, stopping wherever an output has something to record. Returns the time that the
/// simulation alone took.
Clock::duration simulate(sand::World& world, std::int64_t total, double fps,
                         const Outputs& outputs) {
  const bool every_tick = std::ranges::any_of(outputs, &io::SandOutput::wants_steps);
  const bool frames = std::ranges::any_of(outputs, &io::SandOutput::wants_frames);
  const auto tick_of = [&](std::int64_t frame) {
    return std::llround(static_cast<double>(frame) * sand::ticks_per_second / fps);
  };

  Progress progress(std::cerr, platform::standard_error_is_terminal(), Clock::now());
  Clock::duration spent{};
  std::int64_t frame = 0;
  for (std::int64_t done = 0;;) {
    for (; frames && tick_of(frame) <= done; ++frame) {
      for (const auto& output : outputs) output->on_frame(world, {frame});
    }
    if (done == total || Interruption::signal() != 0) return spent;

    std::int64_t ticks =
        world.at_rest() && world.awake_chunks() == 0 && !every_tick ? total - done : 1;
    if (frames) ticks = std::min<std::int64_t>(ticks, tick_of(frame) - done);
    const Clock::time_point start = Clock::now();
    world.advance(ticks);
    const Clock::time_point end = Clock::now();
    spent += end - start;
    done += ticks;
    for (const auto& output : outputs) output->on_step(world);
    progress.update(done, total, end);
  }
}

}  // namespace

int run_sand(const sand::Scene& scene, const WorldOptions& world_options, const RunOptions& options,
             bool json) {
  if (options.seconds)
    throw Error(ErrorCode::usage,
                concat(world_options.input, " is sand: give --ticks, not --seconds"));
  if (!options.surfaces.empty())
    throw Error(ErrorCode::usage, concat(world_options.input, " is sand, so it has no --surface"));
  const std::int64_t total = options.ticks.value_or(1000);
  check_range("--fps", options.fps, 0.001, sand::ticks_per_second, ErrorCode::usage);
  sand::World world = sand::build_world(scene, world_options.execution);
  refuse_to_overwrite(options, world_options.input, scene.saved != nullptr, scene.pictures);
  Outputs outputs;
  for (const std::string& name : options.outputs)
    outputs.push_back(io::open_output(name, world, {options.fps, options.scale, scene.about}));

  const Interruption interruption;
  const std::int64_t first = world.ticks();
  std::chrono::duration<double, std::milli> spent{};
  run_with_outputs(
      world, outputs, world_options.input,
      [&] { spent = simulate(world, total, options.fps, outputs); },
      [&] {
        leave_save(sand::save(world, scene.about), world_options.input, options,
                   concat("--ticks ", total - (world.ticks() - first)));
      });

  const double ms_per_tick =
      spent.count() / static_cast<double>(std::max<std::int64_t>(world.ticks() - first, 1));
  if (json) {
    print(io::describe_run(world, ms_per_tick));
    return Interruption::signal();
  }
  std::cout << world_options.input << ": " << world.width() << 'x' << world.height()
            << " cells after " << world.ticks() << " ticks, hash " << to_hex(world.hash()) << '\n'
            << count_lines(world) << std::setprecision(3) << ms_per_tick << " ms a tick ("
            << world.simd() << ", " << count_of(world.threads(), "thread") << "); "
            << world.awake_chunks() << " chunks awake\n";
  return Interruption::signal();
}

}  // namespace alluvium::cli
