#pragma once

#include <vector>

#include "sand/field/field.hpp"
#include "sand/field/flood.hpp"
#include "sand/field/kernels.hpp"

namespace alluvium::sand {

/// Finds the pools of liquid that is at rest and not carried, one material at a time. It goes block
/// by block along a pool's shore, and tile by tile through its depths, so a deep pool costs hardly
/// more than a shallow one.
class StillPools {
 public:
  StillPools(const Grid& grid, const FieldKernels& kernels, const Field& field);

  /// The cells of those tiles may have changed, or whether they are carried.
  void review(const ChunkSet& chunks);
  /// Finds the pool of the seed's one cell, and returns how many cells it has.
  std::int64_t fill(Stretch seed, MaterialId material);
  void forget();

  /// No cell may change between this and `forget`.
  [[nodiscard]] Lanes still_in(int strip, int y);
  /// The liquid that a tile is full of, or `empty_id`.
  [[nodiscard]] MaterialId filling(Tile tile) const { return fillings_[index(tile)]; }
  /// Whether it has more of that all round.
  [[nodiscard]] bool is_deep(Tile tile) const;

  /// Whether the last pool's full tiles hang together, by themselves or through `bridges`. If not,
  /// it has a neck.
  [[nodiscard]] bool is_one_basin(MaterialId material, const ChunkSet& bridges);

  /// Calls `visit(tile)` for each deep tile of the last pool.
  template <class Visit>
  void for_each_deep(const Visit& visit) const {
    for (const auto& [word, band, strips] : depths_.region()) {
      for (const int strip : SetBits(strips)) visit(Tile{(word * strip_width) + strip, band});
    }
  }
  /// The rest of its cells.
  [[nodiscard]] std::span<const Stretch> shore() const { return shore_.region(); }
  /// Its cells. `y` may be from -1 to the height.
  [[nodiscard]] Lanes member(int strip, int y) const {
    return has_bit(depths_.member(strip >> 6, y >> 4), strip & 63) ? ~Lanes{0}
                                                                   : shore_.member(strip, y);
  }
  /// The cells of all pools since `forget`.
  [[nodiscard]] Lanes seen(int strip, int y) const {
    return has_bit(depths_.seen(strip >> 6, y >> 4), strip & 63) ? ~Lanes{0}
                                                                 : shore_.seen(strip, y);
  }
  [[nodiscard]] std::size_t bytes() const {
    return shore_.bytes() + depths_.bytes() + basin_.bytes() + fillings_.size();
  }

 private:
  [[nodiscard]] int index(Tile tile) const { return ((tile.band + 1) * stride_) + tile.strip + 1; }
  [[nodiscard]] Lanes find_still(int strip, int y) const;
  [[nodiscard]] MaterialId find_filling(Tile tile) const;
  /// Of the 64 tiles from that one on, those that are full of a liquid.
  [[nodiscard]] Lanes full_of(MaterialId material, Tile first) const;

  Grid grid_;
  const FieldKernels& kernels_;
  const Field& field_;
  Flood shore_;
  Flood depths_;  ///< It takes each tile for a cell.
  Flood basin_;   ///< So does this.
  int stride_;
  std::vector<MaterialId> fillings_;  ///< With a margin of empty tiles all round.
  std::vector<Tile> entries_;
  /// The blocks last asked about, and their answers. Wet sand has many pools in each.
  std::array<std::pair<std::ptrdiff_t, Lanes>, 64> recent_{};
};

}  // namespace alluvium::sand
