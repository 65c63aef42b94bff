#pragma once

#include <memory>

#include "fluid/solver.hpp"

namespace alluvium::fluid {

/// `tallest_block` is as `RelaxedTuning` has it.
[[nodiscard]] std::unique_ptr<Solver> make_relaxed(Body& body, double tallest_block,
                                                   const Kernels& kernels, ThreadPool& pool);

}  // namespace alluvium::fluid
