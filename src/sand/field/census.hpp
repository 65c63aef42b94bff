#pragma once

#include "sand/field/nodes.hpp"

namespace alluvium::sand {

/// What the field makes of the cells of one block.
struct Census {
  Lanes solid = 0;
  Lanes open = 0;    ///< Neither a solid nor a grain at rest.
  Lanes liquid = 0;  ///< Of a pool: it is still, or the field carries it. A drop in flight is not.
  Lanes powder = 0;
  Lanes air = 0;  ///< Empty or a gas.
  Lanes empty = 0;
  Lanes tossed = 0;
};

/// Just two of those.
struct Occupancy {
  Lanes solid = 0;
  Lanes empty = 0;
};

/// A census of a group.
struct GroupCensus {
  Rows open{};
  Rows liquid{};
  Rows powder{};
  Rows air{};
  Rows empty{};
  Nodes sprayed = 0;               ///< It holds thrown drops.
  MaterialId material = empty_id;  ///< One of its liquids.
  bool mixed = false;              ///< It has another too.
};

}  // namespace alluvium::sand
