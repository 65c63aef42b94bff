#pragma once

#include <span>

#include "sand/tick.hpp"

namespace alluvium::sand {

/// Carries out the events that the workers listed, and empties their lists. An event whose cells an
/// earlier one has changed is dropped. The order is random, so it favours no direction, and it does
/// not depend on who listed what.
void apply_events(const Tick& tick, std::span<Worker> workers);

}  // namespace alluvium::sand
