#pragma once

#include <cstdint>
#include <vector>

#include "sand/kernels/kernels.hpp"

namespace alluvium::sand {

/// Liquid that is neither falling nor thrown. Only that carries pressure.
[[nodiscard]] inline bool is_settled(const Grid& grid, int x, int y) {
  const std::uint8_t code = grid.body_at(x, y);
  return body::is_liquid(code) && (code & body::tossed) == 0 &&
         (grid.site(x, y).state() & state::speed) == 0;
}

/// Empty, a gas, or liquid in flight: what holds nothing up.
[[nodiscard]] inline bool gives_way(const Grid& grid, int x, int y) {
  return (grid.body_at(x, y) & body::firm) == 0 && !is_settled(grid, x, y);
}

/// Some cells of one block.
struct Piece {
  int strip = 0;
  int y = 0;
  Lanes lanes = 0;
};

/// Settled cells of one liquid that are joined by their edges.
struct Pool {
  MaterialId material = empty_id;
  std::vector<Piece> pieces;
};

/// Finds pools, 64 cells at a time. It reads a block when that is first asked for, so the cells
/// must not change between one `begin` and the next.
class Survey {
 public:
  Survey(const Grid& grid, const Kernels& kernels);

  void begin() { ++stamp_; }

  /// For `y` from -1 to the height.
  [[nodiscard]] Lanes settled(int strip, int y) { return block(strip, y).settled; }
  /// The cells of a block whose neighbour `dx` across, from -1 to 1, gives way.
  [[nodiscard]] Lanes giving(int strip, int y, int dx = 0);
  [[nodiscard]] Lanes settled_as(MaterialId material, int strip, int y);
  /// The settled cells that are in no pool found so far.
  [[nodiscard]] Lanes unclaimed(int strip, int y) { return block(strip, y).unclaimed; }

  /// Whether anything can flow to or from a block: it is near empty space, or another liquid may
  /// lie calmly on it. The depths of a pool are not, even while sand or bubbles churn them.
  [[nodiscard]] bool is_exposed(int strip, int y) {
    Block& here = block(strip, y);
    if (here.exposure == Exposure::unknown) here.exposure = find_exposure(strip, y);
    return here.exposure == Exposure::some;
  }

  /// Finds the pool that an unclaimed cell is in.
  void flood(int strip, int y, int lane, Pool& pool);

  [[nodiscard]] std::size_t bytes() const { return blocks_.bytes(); }

 private:
  enum class Exposure : std::uint8_t { unknown, none, some };
  struct Block {
    Lanes settled;
    Lanes gives;
    Lanes unclaimed;
    Lanes reached;  ///< By the flood, which has yet to spread from there.
    std::uint32_t stamp;
    MaterialId only;  ///< The material of all its settled cells, or else `empty_id`.
    bool has_empty;
    Exposure exposure;
  };

  [[nodiscard]] Block& block(int strip, int y) {
    Block& found = blocks_[grid_.index(strip, y)];
    if (found.stamp != stamp_) read(found, grid_.block(strip, y));
    return found;
  }
  void read(Block& block, Site cells) const;
  [[nodiscard]] Exposure find_exposure(int strip, int y);
  void reach(int strip, int y, Lanes lanes);

  Grid grid_;
  const Kernels& kernels_;
  ZeroedBuffer<Block> blocks_;
  std::uint32_t stamp_ = 0;
  std::vector<Piece> queue_;
};

}  // namespace alluvium::sand
