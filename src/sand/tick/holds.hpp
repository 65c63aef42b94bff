#pragma once

#include <vector>

#include "sand/cells/chunk_set.hpp"

namespace alluvium::sand {

/// The cells that something else moves in this tick. They neither fall nor slide.
class Holds {
 public:
  explicit Holds(const Grid& grid)
      : grid_(grid), masks_(grid.index(grid.strips, 0)), chunks_(grid.width, grid.height) {}

  void add(int strip, int y, Lanes lanes) {
    masks_[grid_.index(strip, y)] |= lanes;
    chunks_.mark(strip, y / chunk_size, lanes);
  }
  void clear() {
    chunks_.for_each_tile([&](int strip, int band) {
      for (int y = band * chunk_size; y < grid_.band_end(band); ++y)
        masks_[grid_.index(strip, y)] = 0;
    });
    chunks_.clear();
  }

  [[nodiscard]] bool has(int x, int y) const {
    return (masks_[grid_.index(x / strip_width, y)] & bit(x % strip_width)) != 0;
  }
  /// By row of the world; or null, if the tile has none.
  [[nodiscard]] const Lanes* in_tile(int strip, int band) const {
    return chunks_.has_tile(strip, band) ? &masks_[grid_.index(strip, 0)] : nullptr;
  }
  [[nodiscard]] std::size_t bytes() const { return masks_.bytes() + chunks_.bytes(); }

 private:
  Grid grid_;
  ZeroedBuffer<Lanes> masks_;
  ChunkSet chunks_;
};

}  // namespace alluvium::sand
