#pragma once

#include "sand/field/zone.hpp"

namespace alluvium::sand {

/// The liquid that an opening's pressures have to push, in nodes.
struct Reach {
  float length = 1;
  float fall = 0;  ///< How much lower its second end is than its first.
};

/// For an opening between a wet piece and a dry one. The air's pressure holds where the surface
/// lies between them, and not at the dry one's centre: the ghost fluid method (Gibou, Fedkiw, Cheng
/// and Kang, 2002).
[[nodiscard]] Reach reach_to_surface(const Zone& zone, const Passage& opening);

/// Gives the faces around the liquid the velocities of those nearest to it, as far as it can go in
/// a tick, but not through a wall.
void extend_velocities(Zone& zone, Field& field);

}  // namespace alluvium::sand
