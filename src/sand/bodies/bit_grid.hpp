#pragma once

#include <span>
#include <vector>

#include "sand/bodies/geometry.hpp"

namespace alluvium::sand {

/// A bit for each cell of a rectangle. All others read as clear.
class BitGrid {
 public:
  BitGrid() = default;
  explicit BitGrid(Rect rect) { reset(rect); }

  void reset(Rect rect) {
    rect_ = rect;
    stride_ = divide_up(rect.width, strip_width) + 1;
    words_.assign(std::size_t{1} * stride_ * rect.height, 0);
  }

  [[nodiscard]] Rect rect() const { return rect_; }
  [[nodiscard]] bool has(Point cell) const {
    return rect_.contains(cell.x, cell.y) &&
           (words_[index(cell)] & bit((cell.x - rect_.x) & 63)) != 0;
  }
  // These are for cells of the rectangle.
  void set(Point cell) { words_[index(cell)] |= bit((cell.x - rect_.x) & 63); }
  void set(std::span<const Point> cells) {
    Lanes* const words = words_.data();
    const Rect rect = rect_;
    const int stride = stride_;
    for (const Point cell : cells)
      words[((cell.y - rect.y) * stride) + ((cell.x - rect.x) >> 6)] |= bit((cell.x - rect.x) & 63);
  }
  void clear(Point cell) { words_[index(cell)] &= ~bit((cell.x - rect_.x) & 63); }
  /// The word that holds the cell.
  [[nodiscard]] Lanes& word(Point cell) { return words_[index(cell)]; }

  /// The 4×4 cells from that corner on, row by row. They must lie in the rectangle, or else they
  /// all read as clear.
  [[nodiscard]] std::uint32_t window(Point corner) const {
    const int x = corner.x - rect_.x;
    const int y = corner.y - rect_.y;
    if (x < 0 || y < 0 || x + 4 > rect_.width || y + 4 > rect_.height) return 0;
    const Lanes* row = &words_[index(corner)];
    const int shift = x & 63;
    std::uint32_t bits = 0;
    for (int i = 0; i < 4; ++i, row += stride_) {
      const Lanes lanes = (row[0] >> shift) | ((row[1] << 1) << (63 - shift));
      bits |= static_cast<std::uint32_t>(lanes & 15) << (4 * i);
    }
    return bits;
  }
  [[nodiscard]] std::size_t bytes() const { return std::span(words_).size_bytes(); }

 private:
  [[nodiscard]] int index(Point cell) const {
    return ((cell.y - rect_.y) * stride_) + ((cell.x - rect_.x) >> 6);
  }

  Rect rect_;
  int stride_ = 0;
  std::vector<Lanes> words_;
};

/// A bit for each cell of a world, which can be cleared in the time that it took to set.
class CellSet {
 public:
  explicit CellSet(const Grid& grid) : grid_(grid), words_(grid.index(grid.strips, 0)) {}

  /// `y` may be from -1 to the height.
  [[nodiscard]] Lanes in(int strip, int y) const { return words_[grid_.index(strip, y)]; }
  [[nodiscard]] bool has(Point cell) const {
    return grid_.contains(cell.x, cell.y) && (in(cell.x >> 6, cell.y) & bit(cell.x & 63)) != 0;
  }
  void add(int strip, int y, Lanes lanes) {
    Lanes& word = words_[grid_.index(strip, y)];
    if (word == 0) used_.push_back(&word);
    word |= lanes;
  }
  void add(Point cell) { add(cell.x >> 6, cell.y, bit(cell.x & 63)); }
  void remove(int strip, int y, Lanes lanes) { words_[grid_.index(strip, y)] &= ~lanes; }
  void clear() {
    for (Lanes* const word : used_) *word = 0;
    used_.clear();
  }
  [[nodiscard]] std::size_t bytes() const { return words_.bytes(); }

 private:
  Grid grid_;
  ZeroedBuffer<Lanes> words_;
  std::vector<Lanes*> used_;
};

}  // namespace alluvium::sand
