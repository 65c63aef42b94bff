#pragma once

#include <cstdint>
#include <utility>

#include "core/zeroed_buffer.hpp"
#include "sand/cells/grid.hpp"

namespace alluvium::sand {

/// Two plain row-major planes, the present and the next, with an ambient border.
class HeatGrid {
 public:
  explicit HeatGrid(const Grid& grid)
      : stride_((grid.strips * strip_width) + margin),
        present_(((grid.height + 2) * stride_) + margin),
        next_(((grid.height + 2) * stride_) + margin) {}

  [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
  [[nodiscard]] std::int16_t* at(int x, int y) { return &present_[index(x, y)]; }
  [[nodiscard]] const std::int16_t* at(int x, int y) const { return &present_[index(x, y)]; }
  [[nodiscard]] std::int16_t* next_at(int x, int y) { return &next_[index(x, y)]; }
  [[nodiscard]] std::size_t bytes() const { return present_.bytes() + next_.bytes(); }

  void flip() { std::swap(present_, next_); }

 private:
  static constexpr int margin = 32;  ///< One cache line.

  [[nodiscard]] std::ptrdiff_t index(int x, int y) const {
    return margin + ((y + 1) * stride_) + x;
  }

  std::ptrdiff_t stride_;
  ZeroedBuffer<std::int16_t> present_;
  ZeroedBuffer<std::int16_t> next_;
};

}  // namespace alluvium::sand
