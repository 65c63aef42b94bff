#pragma once

#include "solvers/solver.hpp"
#include "tank/scene/snapshot.hpp"

// What `dfsph` does between its steps, on either back end. Both add their iterations to `effort`.

namespace alluvium::fluid::dfsph {

/// Brings the compression within its limit, or throws.
///
/// The density solve is linear, and sees neither a start off the lattice, nor new particles, nor
/// what a step's curve adds. Where the densities, summed afresh, are too high, it runs again.
void ease(Solver& solver, Contents& contents, double dt, Effort& effort);

/// Before the first step: lets the lattice settle, and gives it the pressure of its weight. Deep
/// liquid would otherwise sag until the pressure had built up, and then ring.
void settle(Solver& solver, Contents& contents, const BodyForces& forces, double dt,
            Effort& effort);

}  // namespace alluvium::fluid::dfsph
