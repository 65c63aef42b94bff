#include "solvers/registry/gpu/accelerator.hpp"

#include "solvers/dfsph/gpu/dfsph.hpp"
#include "solvers/mpm/gpu/mpm.hpp"
#include "solvers/relaxed/gpu/relaxed.hpp"

namespace alluvium::fluid_gpu {

fluid::Accelerator on_device(gpu::Device& device) {
  return [&device](const fluid::Scene& scene, fluid::Contents& contents,
                   std::unique_ptr<fluid::Solver> on_cpu) -> std::unique_ptr<fluid::Solver> {
    GpuSolver::Def def{device, scene, contents, std::move(on_cpu)};
    // With no default, a solver that is missing here does not compile.
    switch (scene.solver) {
      case fluid::SolverKind::dfsph: return make_dfsph(std::move(def));
      case fluid::SolverKind::relaxed: return make_relaxed(std::move(def));
      case fluid::SolverKind::mpm: return make_mpm(std::move(def));
    }
    throw Error(ErrorCode::bad_value, "there is no such solver");
  };
}

}  // namespace alluvium::fluid_gpu
