#pragma once

#include "sand/field/zone.hpp"

namespace alluvium::sand {

/// Lets currents carry the grains and bubbles that are in them, and lift grains off their bed.
void carry_silt(const Tick& tick, Crew& crew, Zone& zone, const Field& field);

}  // namespace alluvium::sand
