#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/random.hpp"
#include "core/text.hpp"

namespace alluvium {

/// An order-sensitive 64-bit fingerprint, for telling states apart. Not cryptographic.
class Hasher {
 public:
  void add(std::uint64_t value) { state_ = mix(std::rotl(state_, 1) + value + 1); }
  void add_bytes(std::string_view bytes) {
    add(bytes.size());
    for (; !bytes.empty(); bytes.remove_prefix(std::min<std::size_t>(bytes.size(), 8))) {
      std::uint64_t word = 0;
      for (const char byte : bytes.substr(0, 8))
        word = (word << 8) | static_cast<std::uint8_t>(byte);
      add(word);
    }
  }
  [[nodiscard]] std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 0;
};

[[nodiscard]] inline std::string hash_text(std::uint64_t hash) {
  return fmt::format("{:016x}", hash);
}

}  // namespace alluvium
