#pragma once

#include <cstdint>

#include "core/picture.hpp"

namespace alluvium {

/// A colour in Oklab (Ottosson, 2020), where equal distances look about equally different. It is in
/// 4096ths, and computed in integers, so that every machine finds the same nearest colour.
struct Oklab {
  int lightness = 0;
  int a = 0;
  int b = 0;

  [[nodiscard]] static Oklab of(Colour colour);

  [[nodiscard]] int squared_distance(const Oklab& other) const {
    const auto square = [](int value) { return value * value; };
    return square(lightness - other.lightness) + square(a - other.a) + square(b - other.b);
  }
};

}  // namespace alluvium
