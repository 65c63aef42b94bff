#pragma once

#include <vector>

#include "sand/bodies/bit_grid.hpp"
#include "sand/field/flood.hpp"
#include "sand/field/zone.hpp"

namespace alluvium::sand {

/// Keeps liquids in their layers when bodies move them. What a body takes from one layer is set
/// down wherever its pool has room, which may be in another. So each such cell then changes places
/// with one at the top of its own layer, and that with one at the top of the next.
class Strata {
 public:
  Strata(const Grid& grid, const Field& field, const FieldKernels& kernels)
      : grid_(grid), field_(field), kernels_(kernels), flood_(grid), unsorted_(grid), room_(grid) {}

  /// A place in which a cell has been set down, and the field's pool that it is of, or 0.
  void add(Point place, int pool) { moved_.push_back({place, pool}); }
  void sort(const Tick& tick);
  [[nodiscard]] std::size_t bytes() const { return flood_.bytes() + (2 * room_.bytes()); }

 private:
  struct Moved {
    Point place;
    int pool = 0;
  };
  /// A place, and the liquid that belongs in it.
  struct Claim {
    Point place;
    MaterialId wanted = empty_id;
  };

  [[nodiscard]] MaterialId material_at(Point place) const {
    return grid_.material_at(place.x, place.y);
  }
  [[nodiscard]] bool is_liquid(Point place) const {
    return matter::is_liquid(grid_.matter_at(place.x, place.y));
  }
  /// The liquid of a block, but for drops in flight.
  [[nodiscard]] Lanes pooled_in(int strip, int y) const {
    return kernels_.take_census(grid_.block(strip, y), field_.carried[grid_.index(strip, y)])
        .liquid;
  }
  [[nodiscard]] std::vector<Claim> find_claims();
  [[nodiscard]] std::vector<Point> list_edge(MaterialId material, bool is_over, Point near) const;
  void sort_liquid(const Tick& tick, MaterialId material, std::vector<Claim>& claims);
  void find_pool(Point seed);
  void sort_pool(const Tick& tick, std::vector<Claim> claims);

  Grid grid_;
  const Field& field_;
  const FieldKernels& kernels_;
  Flood flood_;
  std::vector<Moved> moved_;
  CellSet unsorted_;
  CellSet room_;  ///< Of the pool: the liquid whose turn it is and those that are lighter.
};

}  // namespace alluvium::sand
