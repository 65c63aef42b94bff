#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/random.hpp"
#include "sand/cells/grid.hpp"

namespace alluvium::sand {

static_assert(std::endian::native == std::endian::little, "masks are stored and loaded as bytes");

/// Hashing each lane would cost more than moving it. A block hashes its position once, and the hash
/// picks a window into this table and a number to add to it. Each lane's byte is then exactly
/// uniform, costs one load a vector, and is the same at every vector width.
inline constexpr int noise_windows = 4096;
inline constexpr auto noise_table = [] {
  std::array<std::uint8_t, noise_windows + strip_width> table{};
  for (int i = 0; i < std::ssize(table); ++i)
    table[i] = static_cast<std::uint8_t>(Dice(0).at(i, 0));
  return table;
}();

struct NoiseWindow {
  NoiseWindow(Dice dice, int strip, int y) {
    const std::uint64_t roll = dice.at(~strip, y);
    bytes = &noise_table[roll % noise_windows];
    shift = static_cast<int>(roll >> 56);
  }

  [[nodiscard]] int at(int lane) const { return (bytes[lane] + shift) & 0xFF; }

  const std::uint8_t* bytes;
  int shift;
};

}  // namespace alluvium::sand
