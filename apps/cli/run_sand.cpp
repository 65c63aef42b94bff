#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/summary.hpp"
#include "core/checks.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/platform.hpp"
#include "core/text.hpp"
#include "io/sand_output.hpp"

namespace alluvium::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Outputs = std::vector<std::unique_ptr<io::SandOutput>>;

/// Runs the world, stopping wherever an output has something to record. Returns the time that the
/// simulation alone took.
Clock::duration simulate(sand::World& world, std::int64_t total, double fps,
                         const Outputs& outputs) {
  const bool every_tick = std::ranges::any_of(outputs, &io::SandOutput::wants_every_tick);
  const bool frames = std::ranges::any_of(outputs, &io::SandOutput::wants_frames);
  const auto tick_of = [&](std::int64_t frame) {
    return std::llround(static_cast<double>(frame) * sand::ticks_per_second / fps);
  };

  Progress progress(std::cerr, platform::standard_error_is_terminal(), Clock::now());
  Clock::duration spent{};
  std::int64_t frame = 0;
  for (std::int64_t done = 0;;) {
    for (; frames && tick_of(frame) <= done; ++frame) {
      for (const auto& output : outputs) output->on_frame(world, frame);
    }
    if (done == total) return spent;

    std::int64_t ticks =
        world.at_rest() && world.awake_chunks() == 0 && !every_tick ? total - done : 1;
    if (frames) ticks = std::min<std::int64_t>(ticks, tick_of(frame) - done);
    const Clock::time_point start = Clock::now();
    world.advance(ticks);
    const Clock::time_point end = Clock::now();
    spent += end - start;
    done += ticks;
    for (const auto& output : outputs) output->on_tick(world);
    progress.update(done, total, end);
  }
}

}  // namespace

void run_sand(const sand::Scene& scene, const WorldOptions& world_options,
              const RunOptions& options, bool json) {
  if (options.seconds)
    throw Error(ErrorCode::usage,
                concat(world_options.input, " is sand: give --ticks, not --seconds"));
  const std::int64_t total = options.ticks.value_or(1000);
  check_range("--fps", options.fps, 0.001, sand::ticks_per_second, ErrorCode::usage);
  sand::World world = sand::build_world(scene, world_options.execution);
  std::vector<std::string> inputs = scene.pictures;
  inputs.push_back(world_options.input);
  Outputs outputs;
  for (const std::string& name : options.outputs) {
    refuse_to_overwrite(name, inputs);
    outputs.push_back(io::SandOutput::open(name));
  }

  for (const auto& output : outputs) output->on_start(world);
  const std::chrono::duration<double, std::milli> spent =
      simulate(world, total, options.fps, outputs);
  for (const auto& output : outputs) output->on_end(world);

  const double ms_per_tick = spent.count() / static_cast<double>(std::max<std::int64_t>(total, 1));
  if (json) {
    Json summary = describe(world);
    summary.update({{"awake_chunks", world.awake_chunks()},
                    {"ms_per_tick", ms_per_tick},
                    {"simd", world.simd()},
                    {"threads", world.threads()}});
    print(summary);
    return;
  }
  std::cout << world_options.input << ": " << world.width() << 'x' << world.height()
            << " cells after " << world.ticks() << " ticks, hash " << to_hex(world.hash()) << '\n'
            << count_lines(world) << std::setprecision(3) << ms_per_tick << " ms a tick ("
            << world.simd() << ", " << count_of(world.threads(), "thread") << "); "
            << world.awake_chunks() << " chunks awake\n";
}

}  // namespace alluvium::cli
