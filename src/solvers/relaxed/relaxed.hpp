#pragma once

#include <memory>

#include "solvers/method.hpp"

namespace alluvium::fluid {

[[nodiscard]] std::unique_ptr<Solver> make_relaxed(Contents& contents, const Kernels& kernels,
                                                   ThreadPool& pool);

[[nodiscard]] const Method& relaxed_method();

}  // namespace alluvium::fluid
