#pragma once

#include <cstdint>
#include <vector>

#include "sand/flow/flows.hpp"
#include "sand/flow/throat.hpp"

namespace alluvium::sand {

/// Works out the flows of one pool at a time. It changes no cell, so the order of the pools does
/// not matter. A cell only ever goes to a lower place, so a pool comes to rest.
class Pressure {
 public:
  void plan(const Tick& tick, PoolMap& pools, const Pool& pool, Flows& flows);

 private:
  void route(const Tick& tick, PoolMap& pools, const Pool& pool, Flows& flows);
  void open_jets(const Tick& tick, PoolMap& pools, Flows& flows);
  void add_jet(const Tick& tick, BoundarySite mouth);
  void plan_shifts(const Grid& grid, std::uint64_t order, Flows& flows);
  void plan_outflow(const Tick& tick, std::uint64_t order, Flows& flows);
  /// Uses up the next source that is above a sink, if the pool can carry that much in those ticks.
  [[nodiscard]] const BoundarySite* draw_for(const BoundarySite& sink, int ticks);
  [[nodiscard]] int speed_at(std::int64_t depth) const;

  MaterialId material_ = empty_id;
  const Traits* traits_ = nullptr;
  std::int64_t highest_ = 0;  ///< The depth of the highest source.
  std::size_t next_source_ = 0;
  Outline outline_;
  std::vector<BoundarySite> spouts_;
  Throat throat_;
};

}  // namespace alluvium::sand
