#pragma once

#include <cstdint>

namespace alluvium {

/// The SplitMix64 finaliser (Steele, Lea and Flood, 2014): a bijection that scatters its input.
[[nodiscard]] constexpr std::uint64_t mix(std::uint64_t z) {
  z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ULL;
  z = (z ^ (z >> 27)) * 0x94D049BB133111EBULL;
  return z ^ (z >> 31);
}

/// Random bits as a pure function of a key and a position. There is no stream to advance, so the
/// order in which threads ask, and whether they ask at all, changes no answer.
class Dice {
 public:
  constexpr explicit Dice(std::uint64_t seed) : key_(mix(seed + golden_ratio)) {}

  /// Dice that are independent of these, and of every other `salt`: one per tick, purpose or rule.
  template <class Salt>
  [[nodiscard]] constexpr Dice fork(Salt salt) const {
    return Dice(key_ ^ (static_cast<std::uint64_t>(salt) * golden_ratio));
  }

  [[nodiscard]] constexpr std::uint64_t at(int x, int y) const {
    const std::uint64_t position =
        (std::uint64_t{static_cast<std::uint32_t>(y)} << 32) | static_cast<std::uint32_t>(x);
    return mix(key_ + (position * golden_ratio));
  }

 private:
  static constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15ULL;
  std::uint64_t key_;
};

/// A probability in 32-bit fixed point, so that a roll needs no floating point.
class Chance {
 public:
  static constexpr std::uint64_t one = std::uint64_t{1} << 32;

  constexpr Chance() = default;
  constexpr explicit Chance(double probability)
      : scaled_(static_cast<std::uint64_t>(probability * static_cast<double>(one))) {}

  /// Reads the high half of `roll`; the low half stays free for another use.
  [[nodiscard]] constexpr bool hit(std::uint64_t roll) const { return (roll >> 32) < scaled_; }
  [[nodiscard]] constexpr std::uint64_t scaled() const { return scaled_; }
  [[nodiscard]] constexpr bool never() const { return scaled_ == 0; }

 private:
  std::uint64_t scaled_ = 0;
};

}  // namespace alluvium
