#pragma once

#include "sand/bodies/fleet.hpp"
#include "sand/field/flood.hpp"
#include "sand/field/kernels.hpp"

namespace alluvium::sand {

/// Finds what cuts have set free. Each part of a piece that no longer reaches wall or the world's
/// edge through solids is free; but if the piece never did, its largest part stays.
class Collapse {
 public:
  using Piece = std::vector<Point>;

  Collapse(const Grid& grid, const FieldKernels& kernels, const Fleet& fleet);

  /// Fixed solids have been taken from there.
  void add_cuts(Stretch cuts, Lanes were_wall);
  /// And forgets the cuts.
  [[nodiscard]] std::vector<Piece> take_free();
  /// The piece that holds a fixed solid, or nothing if it reaches wall or the edge.
  [[nodiscard]] Piece piece_at(Point place);
  /// The solids of a block that are no body's.
  [[nodiscard]] Lanes fixed(int strip, int y) const;
  [[nodiscard]] std::size_t bytes() const { return 5 * cuts_.bytes(); }

 private:
  template <class Visit>
  void for_each_beside(Stretch stretch, const Visit& visit) const;
  [[nodiscard]] bool is_on_edge(Stretch stretch) const;
  [[nodiscard]] bool is_harmless(Point cut) const;
  /// Fills `region_`, and says whether it is all of a piece that nothing holds.
  bool explore(Stretch seed);
  void follow(Stretch first_cut, std::vector<Piece>& free);
  [[nodiscard]] Piece cells_of_region() const;

  Grid grid_;
  const FieldKernels& kernels_;
  const Fleet& fleet_;
  std::vector<Stretch> listed_;
  CellSet cuts_;
  CellSet walls_;  ///< The cuts that were wall.
  CellSet held_;   ///< Solids that are known to stay.
  CellSet found_;  ///< Those of pieces that nothing holds.
  CellSet member_;
  std::vector<Stretch> region_;
  std::vector<Stretch> stack_;
  std::vector<Stretch> trail_;
};

}  // namespace alluvium::sand
