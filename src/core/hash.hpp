#pragma once

#include <bit>
#include <cstdint>
#include <string>

#include "core/random.hpp"

namespace alluvium {

/// An order-sensitive 64-bit fingerprint, for telling states apart. Not cryptographic.
class Hasher {
 public:
  void add(std::uint64_t value) { state_ = mix(std::rotl(state_, 1) + value + 1); }
  [[nodiscard]] std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 0;
};

[[nodiscard]] inline std::string to_hex(std::uint64_t value) {
  std::string out(16, '0');
  for (auto digit = out.rbegin(); digit != out.rend(); ++digit, value >>= 4) {
    *digit = "0123456789abcdef"[value & 15];
  }
  return out;
}

}  // namespace alluvium
