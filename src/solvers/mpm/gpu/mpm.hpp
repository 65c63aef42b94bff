#pragma once

#include "solvers/gpu/gpu_solver.hpp"

namespace alluvium::fluid_gpu {

[[nodiscard]] std::unique_ptr<fluid::Solver> make_mpm(GpuSolver::Def def);

}  // namespace alluvium::fluid_gpu
