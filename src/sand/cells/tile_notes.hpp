#pragma once

#include <vector>

#include "sand/cells/grid.hpp"

namespace alluvium::sand {

/// What the fall pass last saw in each tile. Nothing moves further than the next tile in a tick, so
/// later passes can skip a tile without reading it when its neighbourhood holds nothing for them.
class TileNotes {
 public:
  static constexpr std::uint8_t lively = 1;
  static constexpr std::uint8_t gas = 2;
  static constexpr std::uint8_t tossed = 4;
  static constexpr std::uint8_t solid = 8;
  static constexpr std::uint8_t pooled = 16;  ///< A liquid that is not falling.
  static constexpr std::uint8_t drifting = gas | tossed;

  /// For a cell that an edit has made. These two are read before the next fall pass.
  [[nodiscard]] static std::uint8_t of(std::uint8_t code) {
    if (matter::is_solid(code)) return solid;
    return matter::is_liquid(code) ? pooled : 0;
  }

  explicit TileNotes(const Grid& grid)
      : stride_(grid.bands + 2), notes_(static_cast<std::size_t>(stride_) * (grid.strips + 2)) {}

  [[nodiscard]] std::uint8_t& at(int strip, int band) { return notes_[index(strip, band)]; }
  /// The notes of a tile and of those above and below it.
  [[nodiscard]] std::uint8_t in_column(int strip, int band) const {
    const int middle = index(strip, band);
    return notes_[middle - 1] | notes_[middle] | notes_[middle + 1];
  }
  [[nodiscard]] std::uint8_t around(int strip, int band) const {
    return in_column(strip - 1, band) | in_column(strip, band) | in_column(strip + 1, band);
  }
  [[nodiscard]] std::size_t bytes() const { return notes_.size(); }

 private:
  [[nodiscard]] int index(int strip, int band) const { return ((strip + 1) * stride_) + band + 1; }

  int stride_;
  std::vector<std::uint8_t> notes_;
};

}  // namespace alluvium::sand
