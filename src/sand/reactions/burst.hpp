#pragma once

#include "sand/pressure/pockets.hpp"
#include "sand/wind/wind.hpp"

namespace alluvium::sand {

/// Adds the gas that the worker has listed to the pockets that it is in. One that has grown
/// stronger than its walls bursts them at their weakest place.
void press_on_walls(const Tick& tick, Worker& worker, const Field& field, Pockets& pockets,
                    Wind& wind);

}  // namespace alluvium::sand
