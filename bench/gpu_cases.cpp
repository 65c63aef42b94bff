#include <chrono>

#include "bench/cases.hpp"
#include "io/scenes/scene_file.hpp"
#include "studio/fluid/backend.hpp"
#include "studio/fluid/camera.hpp"
#include "studio/fluid/particle_count.hpp"

namespace alluvium::bench {
namespace {

using Clock = std::chrono::steady_clock;

struct GpuCase {
  const char* name;
  const char* scene;
  double particles;
  double seconds;      ///< For a real GPU. A software one takes two steps.
  bool large = false;  ///< A software GPU would take minutes even so.
};

/// The speed comes from the wall clock, with no timestamps in the way; the passes, from the steps
/// that follow.
GpuTiming time_on_gpu(const GpuCase& timed, const Options& options) {
  const fluid::Scene scene =
      studio::with_particle_count(io::built_in<fluid::Scene>(timed.scene), timed.particles);
  gpu::Device device(std::nullopt, fluid_gpu::largest_buffer_for(
                                       static_cast<std::size_t>(fluid::most_particles(scene))));
  const bool software = device.adapter().software;
  const int steps = software ? 2 : 50;
  fluid::World world(scene, studio::fluid_execution(options.threads, options.simd, &device));
  const auto run = [&] {
    for (int step = 0; step < steps; ++step) world.step();
    world.finish();
  };
  world.step();  // It compiles the shaders.
  world.finish();

  const double from = world.time();
  const Clock::time_point start = Clock::now();
  if (software) {
    run();
  } else {
    world.advance(timed.seconds);
    world.finish();
  }
  const double wall = std::chrono::duration<double>(Clock::now() - start).count();
  GpuTiming timing{.name = timed.name,
                   .adapter = studio::describe_backend(&device),
                   .software = software,
                   .particles = world.size(),
                   .ms_per_step = 1000 * wall / static_cast<double>(world.effort().steps - 1),
                   .wall_per_second = wall / (world.time() - from)};

  render::FluidRenderer renderer(device, gpu::Format::rgba8);
  const render::FluidView view{.eye = studio::Camera(world.tank(), 1920, 1080).eye(),
                               .canvas = {0, 0, 1920, 1080}};
  renderer.show(render::FluidFrame(world));
  (void)renderer.photograph(view);
  if (device.start_timing()) {
    run();
    for (const auto& [pass, ms] : device.take_times()) timing.passes.emplace_back(pass, ms / steps);
    (void)renderer.photograph(view);
    for (const auto& pass : device.take_times()) timing.passes.emplace_back(pass);
  }
  return timing;
}

}  // namespace

std::vector<Case> gpu_cases() {
  std::vector<Case> cases{{"gpu-check", check_gpu, true}};
  for (const GpuCase& timed :
       {GpuCase{"gpu-relaxed", "playground", studio::ordinary_particle_count, 2},
        GpuCase{"gpu-dfsph", "dam-break-96k", 96000, 1},
        GpuCase{"gpu-mpm", "sandcastle", 100000, 1},
        GpuCase{"gpu-mpm-4m", "crater", 4e6, 0.3, true},
        GpuCase{"gpu-relaxed-4m", "playground", 4e6, 1, true},
        GpuCase{"gpu-spheric-650k", "spheric-2", 650000, 2, true}}) {
    const auto measure = [timed](const Options& options, Report& report) {
      report.gpus.push_back(time_on_gpu(timed, options));
    };
    cases.push_back({timed.name, measure, timed.large});
  }
  return cases;
}

}  // namespace alluvium::bench
