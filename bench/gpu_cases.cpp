#include <chrono>

#include "bench/cases.hpp"
#include "io/input.hpp"
#include "studio/backend.hpp"
#include "studio/camera.hpp"
#include "studio/particle_count.hpp"

namespace alluvium::bench {
namespace {

using Clock = std::chrono::steady_clock;

/// The speed comes from the wall clock, with no timestamps in the way; the passes, from the steps
/// that follow.
void time_on_gpu(const char* name, const fluid::Scene& scene, const Options& options,
                 Report& report) {
  gpu::Device device(std::nullopt, fluid_gpu::largest_buffer_for(
                                       static_cast<std::size_t>(fluid::most_particles(scene))));
  const bool software = device.adapter().software;
  const int steps = software ? 2 : 200;
  fluid::World world(scene, studio::fluid_execution(options.threads, options.simd, &device));
  const auto run = [&] {
    for (int step = 0; step < steps; ++step) world.step();
    world.finish();
  };
  run();

  GpuTiming timing{.name = name,
                   .adapter = studio::describe_backend(&device),
                   .software = software,
                   .particles = world.size()};
  const Clock::time_point start = Clock::now();
  run();
  timing.ms_per_step =
      std::chrono::duration<double, std::milli>(Clock::now() - start).count() / steps;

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
  report.gpus.push_back(timing);
}

Case gpu_case(const char* name, const char* scene_name, double particles) {
  return {name,
          [=](const Options& options, Report& report) {
            time_on_gpu(
                name,
                studio::with_particle_count(io::built_in<fluid::Scene>(scene_name), particles),
                options, report);
          },
          true};
}

}  // namespace

std::vector<Case> gpu_cases() {
  std::vector<Case> cases{gpu_case("gpu-relaxed", "playground", studio::ordinary_particle_count),
                          gpu_case("gpu-dfsph", "dam-break-96k", 96000),
                          gpu_case("gpu-relaxed-4m", "playground", 4e6),
                          gpu_case("gpu-spheric-652k", "spheric-2", 652212),
                          gpu_case("gpu-spheric-3m", "spheric-2", 3e6)};
  // A software GPU would take many minutes over the large ones.
  cases[0].needs_real_gpu = cases[1].needs_real_gpu = false;
  return cases;
}

}  // namespace alluvium::bench
