#include "cli/fluid_machine.hpp"

#include <iostream>

#include "solvers/gpu/particle_buffers.hpp"

namespace alluvium::cli {

FluidMachine::FluidMachine(const WorldOptions& options, double particles)
    : options_(options),
      particles_(static_cast<std::size_t>(std::min<double>(particles, fluid::max_particles))),
      solves_on_gpu_(studio::solves_on_gpu(options.backend, gpu::has_real_gpu)) {}

gpu::Device& FluidMachine::device() {
  if (!device_)
    device_ =
        std::make_unique<gpu::Device>(std::nullopt, fluid_gpu::largest_buffer_for(particles_));
  return *device_;
}

std::string FluidMachine::describe() {
  return studio::describe_backend(solves_on_gpu_ ? &device() : nullptr);
}

fluid::Execution FluidMachine::execution() {
  return studio::fluid_execution(options_.execution.threads, options_.execution.simd,
                                 solves_on_gpu_ ? &device() : nullptr);
}

fluid::World FluidMachine::build(const fluid::Scene& scene) {
  fluid::World world(scene, execution());
  for (const std::string& warning : world.warnings())
    std::cerr << "alluvium: warning: " << warning << '\n';
  return world;
}

}  // namespace alluvium::cli
