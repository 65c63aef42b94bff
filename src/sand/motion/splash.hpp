#pragma once

#include <span>

#include "sand/tick/tick.hpp"

namespace alluvium::sand {

/// What lands slower makes no splash. Spray is thrown at less, so that it dies away.
inline constexpr int splashing_speed = 6;

/// Throws up the surface beside each impact.
void splash(const Tick& tick, std::span<const Impact> impacts);

}  // namespace alluvium::sand
