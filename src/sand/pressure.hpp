#pragma once

#include <cstdint>
#include <vector>

#include "sand/mouths.hpp"
#include "sand/throat.hpp"

namespace alluvium::sand {

/// Pools are levelled on one tick in this many. Their jets play on every tick.
inline constexpr int levelling_period = 4;

/// A place on the edge of a pool, or some steps in or out from there.
struct Brink {
  /// Its row less the weight of its cover, times the liquid's density: the larger, the lower.
  std::int64_t depth = 0;
  int x = 0;  ///< Of the pool's own cell.
  int y = 0;
  int dx = 0;  ///< The way out of the pool.
  int dy = 0;
  int steps = 0;  ///< Along that way.
  int cover = 0;  ///< Cells of lighter liquids that lie on it, and move up or down with it.

  [[nodiscard]] int place_x() const { return x + (dx * steps); }
  [[nodiscard]] int place_y() const { return y + (dy * steps); }
};

/// One cell that pressure moves.
struct Transfer {
  std::uint64_t order = 0;  ///< The same for a whole pool, and for no other.
  MaterialId material = empty_id;
  Brink from;
  Brink to;
  Speed speed;  ///< Of a jet.
};

/// What pressure is to do in one tick.
struct Flows {
  std::vector<Transfer> shifts;  ///< Before the cells move.
  std::vector<Mouth> held;       ///< While they move.
  std::vector<Transfer> jets;    ///< Afterwards.
};

/// Works out the flows of one pool at a time. It changes no cell, so the order of the pools does
/// not matter. A cell only ever goes to a lower place, so a pool comes to rest.
class Pressure {
 public:
  void plan(const Tick& tick, Survey& survey, const Pool& pool, Flows& flows);

 private:
  void find_edges(const Tick& tick, Survey& survey, const Pool& pool);
  void add_surface(const Tick& tick, int x, int y);
  void add_shore(const Tick& tick, int x, int y, int way);
  void add_layers(const Tick& tick, int layers);
  void open_jets(const Tick& tick, Flows& flows);
  void add_jet(const Tick& tick, Brink mouth);
  void pair_up(std::span<const Brink> sinks, int ticks, std::vector<Transfer>& transfers);
  [[nodiscard]] int speed_at(std::int64_t depth) const;

  MaterialId material_ = empty_id;
  const Traits* traits_ = nullptr;
  std::int64_t highest_ = 0;  ///< The depth of the highest source.
  std::size_t next_source_ = 0;
  std::vector<Brink> sources_;
  std::vector<Brink> sinks_;
  std::vector<Brink> faces_;
  std::vector<Brink> spouts_;
  std::vector<Mouth> mouths_;
  Throat throat_;
};

}  // namespace alluvium::sand
