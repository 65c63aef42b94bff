#pragma once

#include <memory>

#include "sand/cells/chunk_set.hpp"

namespace alluvium::sand {

/// A byte for each place, of what electricity does there. It takes no memory until one is set.
class Charges {
 public:
  static constexpr std::uint8_t charged = 0x80;
  /// A gate has charge at its input. A wire crosses another here.
  static constexpr std::uint8_t fed = 0x40;
  /// A gate changed in the last tick.
  static constexpr std::uint8_t fresh = 0x20;
  /// The ticks for which a gate has been about to change.
  static constexpr std::uint8_t count = 0x1F;

  explicit Charges(const Grid& grid) : marked(grid.width, grid.height), grid_(grid) {}

  // These are for places in the world.
  [[nodiscard]] std::uint8_t at(int x, int y) const { return bytes_ ? (*bytes_)[index(x, y)] : 0; }
  [[nodiscard]] bool is_charged(int x, int y) const { return (at(x, y) & charged) != 0; }
  void set(int x, int y, int value) {
    if (value == at(x, y)) return;
    if (!bytes_)
      bytes_ =
          std::make_unique<ZeroedBuffer<std::uint8_t>>(grid_.index(grid_.strips, 0) * strip_width);
    (*bytes_)[index(x, y)] = static_cast<std::uint8_t>(value);
    marked.mark_cell(x, y);
  }
  /// Of one that is set. It leaves `marked` alone.
  void clear(int x, int y) { (*bytes_)[index(x, y)] = 0; }
  [[nodiscard]] std::size_t bytes() const { return bytes_ ? bytes_->bytes() : 0; }

  ChunkSet marked;  ///< It may have any.

 private:
  [[nodiscard]] std::ptrdiff_t index(int x, int y) const {
    return (grid_.index(x / strip_width, y) * strip_width) + (x % strip_width);
  }

  Grid grid_;
  std::unique_ptr<ZeroedBuffer<std::uint8_t>> bytes_;
};

}  // namespace alluvium::sand
