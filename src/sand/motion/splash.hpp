#pragma once

#include <span>

#include "sand/tick/tick.hpp"

namespace alluvium::sand {

/// What lands slower makes no splash. Spray is thrown at less, so that it dies away.
inline constexpr int splashing_speed = 6;

/// Throws up the surface beside each of the workers' `impacts`.
void splash(const Tick& tick, std::span<Worker> workers);

}  // namespace alluvium::sand
