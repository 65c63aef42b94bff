#pragma once

#include "sand/wind/wind.hpp"

namespace alluvium::sand {

/// Lets the wind carry grains, and carry gases further than the one step that they take themselves.
void blow_about(const Tick& tick, Crew& crew, const Wind& wind);

}  // namespace alluvium::sand
