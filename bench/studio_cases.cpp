#include <chrono>

#include "bench/cases.hpp"
#include "core/step_clock.hpp"
#include "io/scenes/scene_file.hpp"
#include "studio/sand/sand_editor.hpp"

namespace alluvium::bench {
namespace {

double milliseconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

sand::Execution execution_of(const Options& options) {
  return {.threads = options.threads, .simd = options.simd};
}

/// A minute of fast play, so that the budget fills and keyframes have to be thinned. A bare world
/// and a sandbox take turns by the second.
void time_history(const Options& options, Report& report) {
  constexpr int speed = 4;
  constexpr int ticks_a_second = speed * sand::ticks_per_second;
  auto scene = io::built_in<sand::Scene>("rain");
  scene.speed = speed;
  sand::World bare = sand::build_world(scene, execution_of(options));
  studio::Sandbox sandbox({scene}, execution_of(options));
  double without = 0;
  double with = 0;
  for (int second = 0; second < 60; ++second) {
    without += milliseconds_of([&] { bare.advance(ticks_a_second); });
    with += milliseconds_of([&] {
      for (int step = 0; step < StepClock::steps_per_second; ++step) sandbox.step();
    });
  }
  report.goals.push_back(
      {"history: time of rain with it, over without", with / without, 1.1, false});
  report.goals.push_back({"history: MiB after a minute of rain",
                          static_cast<double>(sandbox.history().bytes()) / (1 << 20),
                          studio::History::usual_budget >> 20, false});

  double slowest = 0;
  for (int second = 59; second >= 0; second -= 6) {
    sandbox.apply(studio::Seek{(second * ticks_a_second) + 200});
    slowest = std::max(slowest, milliseconds_of([&] {
                         while (sandbox.history().travelling()) sandbox.step();
                       }));
  }
  report.goals.push_back(
      {"history: seconds of the slowest of ten scrubs in it", slowest / 1000, 2, false});
}

/// With every overlay on, and the pointer moving.
void count_uploads(const Options& options, Report& report) {
  const auto scene = io::built_in<sand::Scene>("avalanche");
  studio::Sandbox sandbox({scene}, execution_of(options));
  gpu::Device device;
  render::SandRenderer renderer(device, gpu::Format::rgba8, scene.def);
  int frame = 0;
  const auto next_frame = [&] {
    sandbox.apply(studio::Watch{studio::Spot{++frame % 100, 0}, true, sand::Lens::colour, true,
                                sandbox.world().bounds()});
    sandbox.step();
    studio::show(sandbox.take_update(), renderer);
  };
  while (frame < 2 || (!sandbox.idle() && frame < 10000)) next_frame();
  const std::size_t falling = renderer.uploaded_bytes();
  report.goals.push_back(
      {"uploads: KiB a frame while sand falls", static_cast<double>(falling) / frame / 1024, 1});
  for (int i = 0; i < 600; ++i) next_frame();
  report.goals.push_back({"uploads: bytes in 600 frames at rest",
                          static_cast<double>(renderer.uploaded_bytes() - falling), 0, false});
}

/// Only the upload happens on the window's thread.
void time_fill(const Options& options, Report& report) {
  const sand::Scene scene{.def = {.width = 4096, .height = 4096}};
  studio::Sandbox sandbox({scene}, execution_of(options));
  gpu::Device device;
  render::SandRenderer renderer(device, gpu::Format::rgba8, scene.def);
  studio::Sandbox::Update update;
  const double filling = milliseconds_of([&] {
    sandbox.apply(studio::Fill{0, 0, scene.def.materials->id("water")});
    update = sandbox.take_update();
  });
  report.goals.push_back({"fill: ms to fill 4096x4096", filling, 1000, false});
  report.goals.push_back({"fill: ms of that frame's upload",
                          milliseconds_of([&] { studio::show(update, renderer); }), 100, false});
}

}  // namespace

std::vector<Case> studio_cases() {
  return {{"history", time_history}, {"uploads", count_uploads}, {"fill", time_fill}};
}

}  // namespace alluvium::bench
