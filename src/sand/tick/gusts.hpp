#pragma once

#include "sand/cells/grid.hpp"

namespace alluvium::sand {

/// The wind as the gases feel it: for each 4×4 cells, its speed to the right through their left
/// side and their right one, and its speed down through their top and their bottom.
class Gusts {
 public:
  /// A cell a tick. It is also the most that a gust can be, less one.
  static constexpr int scale = 128;
  static constexpr int across_block = strip_width / 4;
  using Row = std::array<std::array<std::int8_t, across_block>, 4>;

  explicit Gusts(const Grid& grid)
      : rows_(divide_up(grid.height, 4)), values_(std::size_t{1} * rows_ * grid.strips) {}

  [[nodiscard]] Row& at(int strip, int y) { return values_[(strip * rows_) + (y / 4)]; }
  [[nodiscard]] const Row& at(int strip, int y) const { return values_[(strip * rows_) + (y / 4)]; }
  [[nodiscard]] std::size_t bytes() const { return values_.bytes(); }

 private:
  int rows_;
  ZeroedBuffer<Row> values_;
};

}  // namespace alluvium::sand
