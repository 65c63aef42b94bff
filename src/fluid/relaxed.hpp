#pragma once

#include <memory>

#include "fluid/solver.hpp"

namespace alluvium::fluid {

[[nodiscard]] std::unique_ptr<Solver> make_relaxed(Body& body, const Kernels& kernels,
                                                   ThreadPool& pool);

}  // namespace alluvium::fluid
