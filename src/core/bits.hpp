#pragma once

#include <bit>
#include <cstdint>

namespace alluvium {

/// The positions of the set bits of a word, lowest first: `for (int lane : SetBits(mask))`.
class SetBits {
 public:
  constexpr explicit SetBits(std::uint64_t bits) : bits_(bits) {}

  [[nodiscard]] constexpr SetBits begin() const { return *this; }
  [[nodiscard]] static constexpr SetBits end() { return SetBits(0); }
  constexpr int operator*() const { return std::countr_zero(bits_); }
  constexpr void operator++() { bits_ &= bits_ - 1; }
  constexpr bool operator==(const SetBits&) const = default;

 private:
  std::uint64_t bits_;
};

/// Takes the lowest set bit from a word, or else the highest, and returns its position.
constexpr int take_bit(std::uint64_t& bits, bool lowest) {
  const int position = lowest ? std::countr_zero(bits) : 63 - std::countl_zero(bits);
  bits ^= std::uint64_t{1} << position;
  return position;
}

[[nodiscard]] constexpr std::uint64_t bit(int position) { return std::uint64_t{1} << position; }

/// The bits from `first` up to but not including `last`; either may lie outside the word.
[[nodiscard]] constexpr std::uint64_t bit_range(int first, int last) {
  const auto below = [](int n) -> std::uint64_t {
    if (n <= 0) return 0;
    return n >= 64 ? ~std::uint64_t{0} : bit(n) - 1;
  };
  return below(last) & ~below(first);
}

/// `std::popcount` is a call where the instruction cannot be assumed.
[[nodiscard]] constexpr int count_of(std::uint64_t bits) {
  bits -= (bits >> 1) & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + ((bits >> 2) & 0x3333333333333333);
  return static_cast<int>((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101) >> 56);
}

[[nodiscard]] constexpr int divide_up(int value, int divisor) {
  return (value + divisor - 1) / divisor;
}

}  // namespace alluvium
