#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sand/tick/kernels.hpp"

namespace alluvium::sand {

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
  int cells = 0;
};

/// What lies around each cell of a block: bit i of `near(dx, dy)` tells of the cell that far from
/// lane i.
class Vicinity {
 public:
  using Blocks = std::array<const MappedBlock*, 3>;
  explicit Vicinity(Blocks blocks) : blocks_(blocks) {}

  [[nodiscard]] Stillness operator()(int dx, int dy) const {
    const Stillness& own = blocks_[1][dy];
    if (dx == 0) return own;
    const Stillness& next = blocks_[1 + dx][dy];
    const auto shifted = [&](Lanes Stillness::* mask) {
      return dx < 0 ? (own.*mask << 1) | (next.*mask >> 63) : (own.*mask >> 1) | (next.*mask << 63);
    };
    return {shifted(&Stillness::liquid), shifted(&Stillness::gives), shifted(&Stillness::plain)};
  }

  /// The cells that are beside, above or diagonally above something that gives way.
  [[nodiscard]] Lanes leaking() const {
    const Vicinity& near = *this;
    return near(-1, 0).gives | near(1, 0).gives | near(-1, 1).gives | near(0, 1).gives |
           near(1, 1).gives;
  }
  [[nodiscard]] Lanes covered() const { return blocks_[1]->covered & (*this)(0, -1).settled(); }

  [[nodiscard]] bool is_airy() const {
    const Vicinity& near = *this;
    return (near(0, -1).empty() | near(-1, 0).empty() | near(1, 0).empty() | near(-1, 1).empty() |
            near(1, 1).empty()) != 0;
  }

  /// The settled cells that anything may flow to or from: they are near empty space, or another
  /// liquid lies calmly on them. The depths of a pool have none, even while sand or bubbles churn.
  [[nodiscard]] Lanes exposed() const {
    const Vicinity& near = *this;
    if (is_airy()) return near(0, 0).settled() & (near(0, -1).gives | leaking() | covered());
    return (near(0, -1).gives | near(0, 0).gives) == 0 ? covered() : 0;
  }

 private:
  Blocks blocks_;  ///< Left, own and right. Each has its neighbouring rows beside it in memory.
};

/// Finds pools, 64 cells at a time. It reads a tile when that is first asked for, so the cells
/// must not change between one `begin` and the next.
class PoolMap {
 public:
  PoolMap(const Grid& grid, const Kernels& kernels);

  void begin() { ++stamp_; }

  [[nodiscard]] bool has_settled(int strip, int band) { return tile(strip, band).has_settled; }
  /// For `y` from -1 to the height, and `strip` from -1 to the number of strips.
  [[nodiscard]] const MappedBlock& block(int strip, int y) {
    return is_inside(strip) ? inner_block(strip, y) : outside_[1];
  }
  /// For a block inside the world.
  [[nodiscard]] Vicinity vicinity(int strip, int y) {
    const auto rows = [&](int at) -> const MappedBlock* {
      if (!is_inside(at)) return &outside_[1];
      (void)tile(at, band_of(y - 1));
      return &inner_block(at, y + 1) - 1;
    };
    return Vicinity({rows(strip - 1), rows(strip), rows(strip + 1)});
  }
  [[nodiscard]] Lanes settled_as(MaterialId material, int strip, int y) {
    return inner_block(strip, y).settled() &
           kernels_.find_material(grid_.block(strip, y), material);
  }

  /// How far that way, through settled liquid, the first cell is that gives way. If anything else
  /// comes first, or nothing does, that is more than a strip's width.
  [[nodiscard]] int distance_to_flank(int x, int y, int way) {
    return distance_to_edge(x, y, way, &Stillness::settled, &Stillness::giving);
  }
  /// The same, through what gives way, to settled liquid.
  [[nodiscard]] int distance_to_bank(int x, int y, int way) {
    return distance_to_edge(x, y, way, &Stillness::giving, &Stillness::settled);
  }

  /// Finds the pool that an unclaimed cell is in.
  void flood(int strip, int y, int lane, Pool& pool);

  [[nodiscard]] std::size_t bytes() const { return blocks_.bytes() + tiles_.bytes(); }

 private:
  struct Tile {
    std::uint32_t stamp;
    bool has_settled;
  };

  [[nodiscard]] static int band_of(int y) { return y >> 4; }  // Row -1 is in band -1.
  [[nodiscard]] bool is_inside(int strip) const { return strip >= 0 && strip < grid_.strips; }
  [[nodiscard]] const Tile& tile(int strip, int band) {
    Tile& found = tiles_[(strip * (grid_.bands + 2)) + band + 1];
    if (found.stamp != stamp_) found = read(strip, band);
    return found;
  }
  [[nodiscard]] MappedBlock& inner_block(int strip, int y) {
    (void)tile(strip, band_of(y));
    return blocks_[grid_.index(strip, y)];
  }
  [[nodiscard]] Tile read(int strip, int band);

  using Kind = Lanes (Stillness::*)() const;
  [[nodiscard]] int distance_to_edge(int x, int y, int way, Kind over, Kind to) {
    const int lane = x % strip_width;
    const Stillness& own = block(x / strip_width, y);
    const Stillness& next = block((x / strip_width) + way, y);
    const auto first = [&](Lanes here, Lanes beyond) {
      // Two shifts, since one of 64 places is undefined.
      return way > 0 ? std::countr_zero(((here >> lane) >> 1) | (beyond << (63 - lane)))
                     : std::countl_zero(((here << (63 - lane)) << 1) | (beyond >> lane));
    };
    const int run = first(~(own.*over)(), ~(next.*over)());
    return 1 + (run == first((own.*to)(), (next.*to)()) ? run : strip_width);
  }

  Grid grid_;
  const Kernels& kernels_;
  ZeroedBuffer<MappedBlock> blocks_;
  ZeroedBuffer<Tile> tiles_;
  std::array<MappedBlock, 3> outside_{};
  std::uint32_t stamp_ = 0;
  std::vector<Piece> stack_;
};

}  // namespace alluvium::sand
