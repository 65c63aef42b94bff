#pragma once

#include <vector>

#include "sand/flow/pressure.hpp"

namespace alluvium::sand {

/// Gives liquids their pressure. It keeps no planes: all pools are found afresh from the cells.
class Leveller final : public Part {
 public:
  Leveller(const Grid& grid, const Kernels& kernels);

  /// Before the cells move: levels the pools that reach into `unlevelled` or beside it, if this is
  /// a tick for that, and holds the mouths of all pools still.
  void press(const Tick& tick);
  /// Afterwards: lets the jets out, and the mouths go.
  void release(const Tick& tick, Ledger& ledger);

  [[nodiscard]] bool asleep() const override { return unlevelled.empty(); }
  [[nodiscard]] std::size_t bytes() const override {
    return pools_.bytes() + (2 * nearby_.bytes());
  }

  ChunkSet unlevelled;  ///< Stirred since pools were last levelled.

 private:
  /// Calls `visit(piece)` with the unclaimed cells of each block, in the tiles that have all of
  /// these notes nearby.
  template <class Visit>
  void for_each_block_in(const Tick& tick, const ChunkSet& chunks, std::uint8_t notes,
                         const Visit& visit);
  /// Plans the pools that hold those cells.
  void plan_seeds(const Tick& tick, Piece first, bool with_pools_under);
  void plan_all(const Tick& tick, const ChunkSet& chunks);
  void plan_jets(const Tick& tick);

  PoolMap pools_;
  Pressure pressure_;
  ChunkSet nearby_;
  Pool pool_;
  Flows flows_;
  std::vector<Piece> seeds_;
  std::vector<int> bands_;
  std::vector<int> strips_;
};

}  // namespace alluvium::sand
