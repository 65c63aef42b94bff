#pragma once

#include "solvers/mpm/brick.hpp"

// What happens on the nodes, between the particles' scattering and their gathering.
//
// The water's pressure resists water, grains and solids together overfilling a cell. So its volume
// cannot drift, and the same pressure buoys the grains. A node that is part full lies at a surface,
// and has the pressure that a level surface has where it fills a node so far: without that, the top
// layer would collapse, and a shallow stream would not run. A viscosity that acts on swelling alone
// damps sound, and cancels that pressure in falling water.

namespace alluvium::fluid::mpm {

struct Surroundings {
  const Transfers& transfers;
  const Tuning& tuning;
  const BodyForces& forces;
  const Contents& contents;
  Vec3 wall_velocity;  ///< Of the far walls.
};

/// Brings `Brick::surfaces` up to date.
void find_surfaces(Brick& brick, const Contents& contents, const Lattice& lattice);

/// All that a brick needs where no brick has water.
void move_dry(Brick& brick, const Surroundings& around);

// Otherwise these three, each for all bricks before the next.
void weigh(Brick& brick, const Surroundings& around);
void find_pressure(Brick& brick, const Surroundings& around);
void move_wet(Brick& brick, const Surroundings& around);

/// After `weigh`, in place of the other two: hands the water how far its nodes are overfilled.
void hand_excess(Brick& brick, const Surroundings& around);

}  // namespace alluvium::fluid::mpm
