#pragma once

#include <bit>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/checks.hpp"

// The two ends of a stream of bytes, such as a section of a save. They have the same calls, so one
// function gives a layout for both. Numbers are little-endian, and a list or a text starts with its
// length in 32 bits.

namespace alluvium::io {

static_assert(std::endian::native == std::endian::little, "numbers are copied as memory has them");

template <class T>
concept PlainNumber = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

class ByteWriter {
 public:
  void numbers(const PlainNumber auto&... values) { (block(std::span(&values, 1)), ...); }

  template <class Enum>
  void choice(Enum value, Enum /*last*/) {
    numbers(static_cast<std::uint8_t>(value));
  }

  void flag(bool value) { numbers(static_cast<std::uint8_t>(value)); }
  void maybe(const std::optional<double>& value) {
    flag(value.has_value());
    if (value) numbers(*value);
  }

  void text(std::string_view value) {
    numbers(static_cast<std::uint32_t>(value.size()));
    bytes_ += value;
  }

  template <class T, std::size_t count>
  void block(std::span<T, count> values) {
    bytes_.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
  }

  template <class T, class Each>
  void list(const std::vector<T>& items, std::size_t /*most*/, const Each& each) {
    numbers(static_cast<std::uint32_t>(items.size()));
    for (const T& item : items) each(*this, item);
  }

  /// Puts a number in the place of one that was written when `size()` was `at`.
  void overwrite(std::size_t at, PlainNumber auto value) {
    std::memcpy(&bytes_[at], &value, sizeof value);
  }
  [[nodiscard]] std::size_t size() const { return bytes_.size(); }
  [[nodiscard]] std::string take() { return std::move(bytes_); }

 private:
  std::string bytes_;
};

/// Every call throws if the stream does not hold what it asks for.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  void numbers(PlainNumber auto&... values) { (block(std::span(&values, 1)), ...); }

  template <PlainNumber T>
  [[nodiscard]] T next() {
    T value{};
    numbers(value);
    return value;
  }

  template <class Enum>
  void choice(Enum& value, Enum last) {
    const auto code = next<std::uint8_t>();
    require(code <= static_cast<std::uint8_t>(last), "it names a kind that does not exist");
    value = static_cast<Enum>(code);
  }

  void flag(bool& value) { value = next<std::uint8_t>() != 0; }
  void maybe(std::optional<double>& value) {
    value = next<std::uint8_t>() != 0 ? std::optional(next<double>()) : std::nullopt;
  }

  void text(std::string& value) { value = take(next<std::uint32_t>()); }

  template <class T, std::size_t count>
  void block(std::span<T, count> values) {
    const std::string_view bytes = take(values.size_bytes());
    if (!bytes.empty()) std::memcpy(values.data(), bytes.data(), bytes.size());
  }

  template <class T, class Each>
  void list(std::vector<T>& items, std::size_t most, const Each& each) {
    const auto count = next<std::uint32_t>();
    require(count <= most, "a list is longer than its limit");
    while (items.size() < count) each(*this, items.emplace_back());
  }

  /// Before room is made for so many bytes.
  void expect(std::uint64_t bytes) const {
    require(bytes <= rest_.size(), "its world ends too soon");
  }
  [[nodiscard]] bool at_end() const { return rest_.empty(); }

  std::string_view take(std::uint64_t count) {
    expect(count);
    const std::string_view bytes = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return bytes;
  }

 private:
  std::string_view rest_;
};

}  // namespace alluvium::io
