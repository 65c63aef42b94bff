#pragma once

#include "solvers/solver.hpp"

// For compression that the density solve cannot take out. Both work on either back end.

namespace alluvium::fluid::dfsph {

/// Makes room where the liquid is most crowded, by passing particles along to its nearest free
/// surface: each in a chain takes the place of the next. Says whether there was such a surface.
///
/// The solve trusts only small impulses, and those cannot lift a long column in a pipe.
bool pass_along(Solver& solver, Contents& contents);

/// In a crevice the solids alone may compress a particle, and push it no way out. It is moved to
/// the nearest more open place that it can reach.
void free_pinched(Solver& solver, Contents& contents);

/// In a full tank a lattice can be just too tight, where the same particles in disorder would fit.
/// This moves each by a little, in another way for each `round`.
void shake(Solver& solver, Contents& contents, int round);

}  // namespace alluvium::fluid::dfsph
