#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "core/bits.hpp"
#include "core/zeroed_buffer.hpp"
#include "sand/cells/cell_code.hpp"
#include "sand/materials/materials.hpp"

namespace alluvium::sand {

/// The world is cut into upright strips of this many columns, the lanes. One row of one strip is a
/// block: a cache line in each plane, and a 64-bit word as a mask, whatever the vector width.
inline constexpr int strip_width = 64;
/// Chunks are the squares that sleep. A band is a row of them; a tile is one band of one strip.
inline constexpr int chunk_size = 16;

/// One bit for each lane of a block; bit 0 is the leftmost.
using Lanes = std::uint64_t;

/// Left, right, up and down: the cells that a cell touches.
inline constexpr std::array<std::array<int, 2>, 4> direct_neighbours{
    {{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

enum class Edges : std::uint8_t { wall, open };

/// Offsets in a block of the planes that every move carries.
namespace hot {
inline constexpr int material = 0;
inline constexpr int matter = strip_width;
inline constexpr int state = 2 * strip_width;
inline constexpr int pace = 3 * strip_width;
inline constexpr int bytes = 4 * strip_width;
}  // namespace hot

/// The planes that only lively and tossed cells use lie apart, and mostly stay out of the cache.
namespace cold {
inline constexpr int life = 0;
inline constexpr int vx = strip_width;
inline constexpr int bytes = 2 * strip_width;
}  // namespace cold

/// Points at one cell, and through it at the rest of its block and strip.
struct Site {
  std::uint8_t* hot;
  std::uint8_t* cold;

  [[nodiscard]] std::uint8_t& material() const { return hot[hot::material]; }
  [[nodiscard]] std::uint8_t& matter() const { return hot[hot::matter]; }
  [[nodiscard]] std::uint8_t& state() const { return hot[hot::state]; }
  [[nodiscard]] std::uint8_t& pace() const { return hot[hot::pace]; }
  [[nodiscard]] std::uint8_t& life() const { return cold[cold::life]; }
  [[nodiscard]] int vx() const { return static_cast<std::int8_t>(cold[cold::vx]); }
  void set_vx(int eighths) const { cold[cold::vx] = static_cast<std::uint8_t>(eighths); }

  [[nodiscard]] bool thrown_up() const {
    return int{matter::is_loose(matter())} + int{(pace() & pace::top_speed) == 0} ==
           2;  // No branch.
  }
  /// Cells a tick; positive is down.
  [[nodiscard]] int vy() const {
    return thrown_up() ? -(state() & state::speed) : state() & state::speed;
  }
  /// Of a material that faces: it stands in the low bits of the shade.
  [[nodiscard]] Facing facing() const { return static_cast<Facing>((state() >> 4) & 3); }
  void face(Facing way) const {
    state() = static_cast<std::uint8_t>((state() & ~0x30) | (static_cast<int>(way) << 4));
  }
  [[nodiscard]] bool uses_cold() const {
    return (matter() & (matter::lively | matter::tossed)) != 0;
  }

  [[nodiscard]] Site down(std::ptrdiff_t rows) const {
    return {hot + (rows * hot::bytes), cold + (rows * cold::bytes)};
  }
  /// Only within the block.
  [[nodiscard]] Site right(int lanes) const { return {hot + lanes, cold + lanes}; }

  void clear() const {
    if (uses_cold()) cold[cold::life] = cold[cold::vx] = 0;
    for (int plane = 0; plane < hot::bytes; plane += strip_width) hot[plane] = 0;
  }

  void swap_with(Site other) const {
    if (uses_cold() || other.uses_cold()) {
      std::swap(cold[cold::life], other.cold[cold::life]);
      std::swap(cold[cold::vx], other.cold[cold::vx]);
    }
    for (int plane = 0; plane < hot::bytes; plane += strip_width)
      std::swap(hot[plane], other.hot[plane]);
  }
};

/// Where the planes lie. It is a view, small enough for a kernel to copy: the compiler must assume
/// that a store to a plane changes anything that it reaches through a pointer.
///
/// Each strip is contiguous from top to bottom, so falling walks straight through memory. Rows -1
/// and `height`, and the lanes past `width`, hold the outside (wall or empty) and never change.
struct Grid {
  int width = 0;
  int height = 0;
  int strips = 0;
  int bands = 0;
  bool open = false;
  std::ptrdiff_t blocks_per_strip = 0;
  std::uint8_t* hot_planes = nullptr;
  std::uint8_t* cold_planes = nullptr;
  Lanes* unmoved_masks = nullptr;

  [[nodiscard]] bool contains(int x, int y) const {
    return x >= 0 && x < width && y >= 0 && y < height;
  }
  [[nodiscard]] Lanes lanes_inside(int strip) const {
    return bit_range(0, width - (strip * strip_width));
  }
  [[nodiscard]] int band_end(int band) const {
    return band + 1 < bands ? (band + 1) * chunk_size : height;
  }

  [[nodiscard]] std::ptrdiff_t index(int strip, int y) const {
    return (strip * blocks_per_strip) + y + 1;
  }
  [[nodiscard]] Site block(int strip, int y) const {
    return Site{hot_planes, cold_planes}.down(index(strip, y));
  }
  [[nodiscard]] Site site(int x, int y) const { return block(x >> 6, y).right(x & 63); }

  /// The powders, liquids and gases of a block that have not moved in this tick.
  [[nodiscard]] Lanes& unmoved(int strip, int y) const { return unmoved_masks[index(strip, y)]; }
  [[nodiscard]] bool is_unmoved(int x, int y) const {
    return (unmoved(x >> 6, y) & bit(x & 63)) != 0;
  }
  void set_moved(int x, int y) const { unmoved(x >> 6, y) &= ~bit(x & 63); }

  /// For any `x`, and `y` from -1 to `height`.
  [[nodiscard]] std::uint8_t matter_at(int x, int y) const {
    if (x >= 0 && x < width) return site(x, y).matter();
    return open ? 0 : matter::solid;
  }
  [[nodiscard]] MaterialId material_at(int x, int y) const {
    if (x >= 0 && x < width) return site(x, y).material();
    return open ? empty_id : wall_id;
  }
};

/// Owns the memory of a `Grid`.
class GridStorage {
 public:
  GridStorage(int width, int height, Edges edges);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] std::size_t bytes() const {
    return hot_.bytes() + cold_.bytes() + unmoved_.bytes();
  }

 private:
  Grid grid_;
  ZeroedBuffer<std::uint8_t> hot_;
  ZeroedBuffer<std::uint8_t> cold_;
  ZeroedBuffer<Lanes> unmoved_;
};

}  // namespace alluvium::sand
