#pragma once

#include "core/picture.hpp"

namespace alluvium::sand {

/// A colour that a cell has in place of its material's, and carries with it: one of 16 reds, 16
/// greens and 15 blues. It stands in the cell's shade and, as the cell must be one that lives for
/// ever, in its life.
struct Tint {
  std::uint8_t life = 0;  ///< 0 means no tint.
  std::uint8_t shade = 0;

  [[nodiscard]] static constexpr Tint nearest(Colour colour) {
    const auto level = [](int value, int top) { return ((value * top) + 127) / 255; };
    return {static_cast<std::uint8_t>((16 * (level(colour.b, 14) + 1)) + level(colour.r, 15)),
            static_cast<std::uint8_t>(level(colour.g, 15))};
  }

  [[nodiscard]] constexpr Colour colour() const {
    return {static_cast<std::uint8_t>(17 * (life % 16)), static_cast<std::uint8_t>(17 * shade),
            static_cast<std::uint8_t>(255 * std::max((life / 16) - 1, 0) / 14)};
  }

  [[nodiscard]] constexpr Tint darkened(int percent) const {
    const auto less = [&](int value) {
      return static_cast<std::uint8_t>(value * (100 - percent) / 100);
    };
    return nearest({less(colour().r), less(colour().g), less(colour().b)});
  }

  bool operator==(const Tint&) const = default;
};

}  // namespace alluvium::sand
