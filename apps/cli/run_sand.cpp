#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/printing.hpp"
#include "cli/progress.hpp"
#include "cli/run_outputs.hpp"
#include "cli/studio_pictures.hpp"
#include "core/checks.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/platform.hpp"
#include "core/text.hpp"
#include "io/disk/save_codecs.hpp"
#include "io/exports/sand_output.hpp"
#include "io/saves/save_file.hpp"

namespace alluvium::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// Runs the world, stopping wherever an output has something to record. Returns the time that the
/// simulation alone took.
Clock::duration simulate(sand::World& world, std::int64_t total, io::OutputPlan& plan) {
  const bool every_tick = plan.wants_steps();
  const bool frames = std::ranges::any_of(plan.outputs(), &io::Output::wants_frames);
  const double head_start = static_cast<double>(world.ticks()) - plan.clock().origin;
  const auto next_frame_at = [&] {
    return std::llround(plan.clock().since_origin(plan.next_frame()) - head_start);
  };

  Progress progress(std::cerr, platform::standard_error_is_terminal(), Clock::now());
  Clock::duration spent{};
  for (std::int64_t done = 0;;) {
    while (frames && next_frame_at() <= done) plan.record_frame();
    if (done == total || Interruption::signal() != 0) return spent;

    std::int64_t ticks =
        world.at_rest() && world.awake_chunks() == 0 && !every_tick ? total - done : 1;
    if (frames) ticks = std::min<std::int64_t>(ticks, next_frame_at() - done);
    const Clock::time_point start = Clock::now();
    world.advance(ticks);
    const Clock::time_point end = Clock::now();
    spent += end - start;
    done += ticks;
    plan.record_step();
    progress.update(done, total, end);
  }
}

}  // namespace

int run_sand(const sand::Scene& scene, const WorldOptions& world_options, const RunOptions& options,
             bool json) {
  if (options.seconds)
    throw Error(ErrorCode::usage,
                fmt::format("{} is sand: give --ticks, not --seconds", world_options.input));
  for (const auto& [given, option] : {std::pair(options.poses.has_value(), "--poses"),
                                      {!options.surfaces.empty(), "--surface"},
                                      {!options.grounds.empty(), "--ground"}}) {
    if (given)
      throw Error(ErrorCode::usage,
                  fmt::format("{} is sand, so it has no {}", world_options.input, option));
  }
  if (options.fluid_look) {
    throw Error(ErrorCode::usage,
                fmt::format("{} is sand, so its --look is one of: {}", world_options.input,
                            join(render::sand_look_names(), ", ")));
  }
  const std::int64_t total = options.ticks.value_or(1000);
  const double speed = options.speed.value_or(scene.speed);
  check_range("--speed", speed, sand::slowest_speed, sand::fastest_speed, ErrorCode::usage);
  // A frame for each tick or, where those are fewer, for each step.
  check_range(fmt::format("at speed {}, --fps", decimal(speed)), options.fps, 0.001,
              std::max(speed, 1.0) * sand::ticks_per_second, ErrorCode::usage);
  sand::World world = sand::build_world(scene, world_options.execution);
  const std::int64_t first = world.ticks();
  io::Course course = course_of(world_options, options, scene.saved != nullptr, scene.pictures);
  course.start = static_cast<double>(first);
  course.end = static_cast<double>(first + total);
  course.clock.ticks_a_second = speed * sand::ticks_per_second;
  if (scene.saved && speed != scene.speed) course.former_speed = scene.speed;
  StudioPictures pictures(world, options.scale);
  io::OutputPlan plan(course);
  const auto save = [&] {
    return io::encode_save(sand::save(world, scene.about, speed), plan.trail());
  };
  io::SandOutputDef def{options.fps, options.scale, save};
  if (options.sand_look == render::SandLook::studio)
    def.make_photographer = [&] { return pictures.photographer(); };
  for (const std::string& name : options.outputs) plan.add(io::make_output(name, world, def));

  std::chrono::duration<double, std::milli> spent{};
  const Interruption interruption;
  run_with_outputs(plan, {world_options, options, json},
                   {[&] { spent = simulate(world, total, plan); }, save,
                    [&] { return fmt::format("--ticks {}", total - (world.ticks() - first)); }});

  const double ms_per_tick =
      spent.count() / static_cast<double>(std::max<std::int64_t>(world.ticks() - first, 1));
  if (json) {
    print(io::describe_run(world, ms_per_tick));
    return Interruption::signal();
  }
  std::cout << world_options.input << ": " << world.width() << 'x' << world.height()
            << " cells after " << world.ticks() << " ticks, hash " << hash_text(world.hash())
            << '\n'
            << count_lines(world) << std::setprecision(3) << ms_per_tick << " ms a tick ("
            << world.simd() << ", " << count_of(world.threads(), "thread") << "); "
            << world.awake_chunks() << " chunks awake\n";
  return Interruption::signal();
}

}  // namespace alluvium::cli
