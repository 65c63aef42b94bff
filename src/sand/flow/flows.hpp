#pragma once

#include <cstdint>
#include <vector>

#include "sand/flow/outline.hpp"

namespace alluvium::sand {

/// One cell that pressure moves. A drop that a bank takes in goes from where it is to there.
struct Shift {
  std::uint64_t order = 0;  ///< The same for a whole pool, and for no other.
  MaterialId material = empty_id;
  BoundarySite from;
  BoundarySite to;
};

/// One cell of a jet.
struct Spurt {
  BoundarySite to;
  Speed speed;
};

/// The jets of one pool. They are let out after the cells have moved, by when many a source has
/// gone, so each spurt takes the first that is left.
struct Outflow {
  std::uint64_t order = 0;
  MaterialId material = empty_id;
  std::vector<BoundarySite> sources;
  std::vector<Spurt> spurts;
};

/// What pressure is to do in one tick.
struct Flows {
  std::vector<Shift> shifts;      ///< Before the cells move.
  std::vector<Mouth> held;        ///< While they move.
  std::vector<Outflow> outflows;  ///< Afterwards.
};

/// Before the cells move: makes the shifts, and turns the mouths into solids.
void start_flows(const Tick& tick, Flows& flows);
/// Afterwards: lets the jets out, and the mouths go. Nothing is then left in `flows`.
void finish_flows(const Tick& tick, Ledger& ledger, Flows& flows);

}  // namespace alluvium::sand
