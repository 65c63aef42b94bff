#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/summary.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/platform.hpp"
#include "core/text.hpp"
#include "io/input.hpp"
#include "io/sand_output.hpp"

namespace alluvium::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Outputs = std::vector<std::unique_ptr<io::SandOutput>>;

Outputs open_outputs(const RunOptions& options, const std::vector<std::string>& inputs) {
  Outputs outputs;
  for (const std::string& name : options.outputs) {
    for (const std::string& input : inputs) {
      if (std::error_code ignored;
          std::filesystem::equivalent(io::to_path(name), io::to_path(input), ignored)) {
        throw Error(ErrorCode::usage,
                    concat(name, ": that is an input of this run; give the output another name"));
      }
    }
    outputs.push_back(io::SandOutput::open(name));
  }
  return outputs;
}

/// Runs the world, stopping wherever an output has something to record. Returns the time that the
/// simulation alone took.
Clock::duration simulate(sand::World& world, const RunOptions& options, const Outputs& outputs) {
  const bool every_tick = std::ranges::any_of(outputs, &io::SandOutput::wants_every_tick);
  const bool frames = std::ranges::any_of(outputs, &io::SandOutput::wants_frames);
  const auto tick_of = [&](std::int64_t frame) {
    return std::llround(static_cast<double>(frame) * sand::ticks_per_second / options.fps);
  };

  Progress progress(std::cerr, platform::standard_error_is_terminal(), Clock::now());
  Clock::duration spent{};
  std::int64_t frame = 0;
  for (std::int64_t done = 0;;) {
    for (; frames && tick_of(frame) <= done; ++frame) {
      for (const auto& output : outputs) output->on_frame(world, frame);
    }
    if (done == options.ticks) return spent;

    std::int64_t ticks =
        world.at_rest() && world.awake_chunks() == 0 && !every_tick ? options.ticks - done : 1;
    if (frames) ticks = std::min<std::int64_t>(ticks, tick_of(frame) - done);
    const Clock::time_point start = Clock::now();
    world.advance(ticks);
    const Clock::time_point end = Clock::now();
    spent += end - start;
    done += ticks;
    for (const auto& output : outputs) output->on_tick(world);
    progress.update(done, options.ticks, end);
  }
}

}  // namespace

sand::Scene load_scene(const WorldOptions& options) {
  sand::Scene scene = io::load_input(options.input);
  if (options.seed) scene.def.seed = *options.seed;
  return scene;
}

void run(const WorldOptions& world_options, const RunOptions& options, bool json) {
  const bool fps_in_range = options.fps >= 0.001 && options.fps <= sand::ticks_per_second;
  if (!fps_in_range)
    throw Error(ErrorCode::usage,
                concat("--fps needs a number from 0.001 to 240, not ", options.fps));
  const sand::Scene scene = load_scene(world_options);
  sand::World world = sand::build_world(scene, world_options.execution);
  std::vector<std::string> inputs = scene.pictures;
  inputs.push_back(world_options.input);
  const Outputs outputs = open_outputs(options, inputs);

  for (const auto& output : outputs) output->on_start(world);
  const std::chrono::duration<double, std::milli> spent = simulate(world, options, outputs);
  for (const auto& output : outputs) output->on_end(world);

  const double ms_per_tick =
      spent.count() / static_cast<double>(std::max<std::int64_t>(options.ticks, 1));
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
            << world.simd() << ", " << world.threads()
            << (world.threads() == 1 ? " thread); " : " threads); ") << world.awake_chunks()
            << " chunks awake\n";
}

}  // namespace alluvium::cli
