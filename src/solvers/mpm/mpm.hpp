#pragma once

#include <memory>

#include "solvers/method.hpp"

namespace alluvium::fluid {

[[nodiscard]] std::unique_ptr<Solver> make_mpm(Contents& contents, const Kernels& kernels,
                                               ThreadPool& pool);

[[nodiscard]] const Method& mpm_method();

}  // namespace alluvium::fluid
