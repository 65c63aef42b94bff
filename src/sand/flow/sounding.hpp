#pragma once

#include <array>

#include "sand/cells/grid.hpp"

namespace alluvium::sand {

/// Goes down a strip, and tells which of its columns are well under the surface of a pool.
class Sounding {
 public:
  /// What lies under a solid may be another pool.
  void pass_solids(Lanes lanes) {
    for (Lanes& depth : depths_) depth &= ~lanes;
  }
  /// All that lies under liquid counts as deep.
  void pass_liquid(Lanes lanes) { depths_.back() |= lanes; }
  /// A row of nodes, which has the pool beside it in those lanes.
  void pass_nodes(Lanes flanked) {
    for (int n = deep_nodes - 1; n > 0; --n) depths_[n] |= depths_[n - 1] & flanked;
    depths_[0] |= flanked;
  }
  [[nodiscard]] Lanes deep() const { return depths_.back(); }

 private:
  /// Where the pool's pressure matches that of a plunge at 6 cells a tick: v² / 2g.
  static constexpr int deep_nodes = 6;

  std::array<Lanes, deep_nodes> depths_{};  ///< The n-th has the lanes that are over n nodes deep.
};

}  // namespace alluvium::sand
