#pragma once

#include <cstdint>
#include <vector>

#include "sand/flow/mouths.hpp"

namespace alluvium::sand {

/// Pools are levelled on one tick in this many. Their jets play on every tick.
inline constexpr int levelling_period = 4;

/// A place on the edge of a pool, or some steps in or out from there.
struct BoundarySite {
  /// Its row less the weight of its cover, times the liquid's density: the larger, the lower.
  std::int64_t depth = 0;
  int x = 0;  ///< Of the pool's own cell.
  int y = 0;
  int dx = 0;  ///< The way out of the pool.
  int dy = 0;
  int steps = 0;  ///< Along that way.
  int cover = 0;  ///< Cells of lighter liquids that lie on it, and move up or down with it.
  /// In a steep bank this is above zero, and the greatest goes first. Other places go by depth.
  int urgency = 0;
  std::int64_t key = 0;  ///< For sorting.

  [[nodiscard]] int place_x() const { return x + (dx * steps); }
  [[nodiscard]] int place_y() const { return y + (dy * steps); }
};

/// How far the edges of a pool may move in one levelling.
struct Stride {
  int layers = 1;  ///< Cells up or down, for a flat surface.
  /// A bank turns about the depth midway between these, its top going back and its foot forward.
  std::int64_t highest = 0;
  std::int64_t lowest = 0;
  int reach = 0;  ///< Cells across, at either end.

  [[nodiscard]] int reach_at(std::int64_t depth) const {
    return static_cast<int>(reach * ((2 * depth) - highest - lowest) / (lowest - highest));
  }
};

/// The places where a pool can give up a cell, or take one in.
class Outline {
 public:
  std::vector<BoundarySite> sources;
  std::vector<BoundarySite> sinks;
  std::vector<Mouth> mouths;

  void trace(const Tick& tick, PoolMap& pools, const Pool& pool);
  /// Adds the places that open up behind each source and above each rising surface, and puts all in
  /// the order in which they are to be used.
  void add_layers(const Tick& tick, PoolMap& pools, const Stride& stride);

 private:
  void add_edges(const Tick& tick, PoolMap& pools, const Piece& piece);
  void add_surface(const Tick& tick, int x, int y);
  void add_shore(const Tick& tick, int x, int y, int way);
  void deepen_sources(const Grid& grid, PoolMap& pools, const Stride& stride);
  void raise_sinks(const Grid& grid, PoolMap& pools, const Stride& stride);

  [[nodiscard]] bool holds(const Grid& grid, const BoundarySite& place) const;
  /// The place that many cells further up.
  [[nodiscard]] BoundarySite layer(BoundarySite boundary, int up) const;
  /// From one place up or down, as far as a cell could move between two levellings.
  template <class Test>
  [[nodiscard]] int count_layers(const BoundarySite& first, int up, const Test& is_usable) const;

  MaterialId material_ = empty_id;
  const Traits* traits_ = nullptr;
};

/// Each column of a bank is filled to its top before the next; then the deepest places are.
void sort_sinks(const Tick& tick, std::vector<BoundarySite>& sinks);

/// A stream that lands piles up as a thin pillar, which must sink into the pool as fast as it
/// grows.
[[nodiscard]] bool is_in_pillar(PoolMap& pools, int x, int y);

[[nodiscard]] inline bool is_near_solid(const Tick& tick, int strip, int y) {
  return (tick.notes.around(strip, y / chunk_size) & TileNotes::solid) != 0;
}

}  // namespace alluvium::sand
