#pragma once

#include "solvers/mpm/tuning.hpp"

namespace alluvium::fluid::mpm {

/// Squeezes each column of water that stands on something as its own weight would, or deep water
/// would ring for seconds. It does nothing unless gravity is along an axis of the tank.
void weigh_down(Contents& contents, const Tuning& tuning);

}  // namespace alluvium::fluid::mpm
