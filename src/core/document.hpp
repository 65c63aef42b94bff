#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/picture.hpp"

namespace alluvium {

/// A value in a TOML file that knows where it stands. Every getter checks type and range, and
/// throws an `Error` that reads "file:line:column: cause". Keys and names ignore letter case.
class Value {
 public:
  enum class Type : std::uint8_t { table, array, text, integer, real, flag, date };

  /// `file` is the name that messages use.
  [[nodiscard]] static Value parse_toml(std::string_view bytes, const std::string& file);

  [[nodiscard]] Type type() const { return type_; }
  [[nodiscard]] const std::string& key() const { return key_; }

  /// Requires a table, and refuses every key in it that is not listed. One of `top_keys` was
  /// written too low in the file, where TOML gives it to the section above, and is told so.
  void allow_keys(const std::vector<std::string>& keys,
                  const std::vector<std::string>& top_keys = {}) const;
  [[nodiscard]] const Value* find(std::string_view key) const;
  [[nodiscard]] const Value& require(std::string_view key) const;

  /// The members of a table in the file's order, the items of an array, or else the value itself.
  [[nodiscard]] std::span<const Value> members() const;
  /// The items of an array, or else the value itself.
  [[nodiscard]] std::span<const Value> one_or_more() const;
  /// The items under `key`, if it is there: the `[[key]]` sections of a file.
  [[nodiscard]] std::span<const Value> sections(std::string_view key) const;
  /// An array with one item for each of `names`, which the message shows as the form to follow.
  [[nodiscard]] std::span<const Value> tuple(const std::vector<std::string>& names) const;

  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] bool flag() const;
  /// A real that has no fraction counts as whole.
  [[nodiscard]] std::int64_t whole(std::int64_t min, std::int64_t max) const;
  [[nodiscard]] int integer(int min, int max) const { return static_cast<int>(whole(min, max)); }
  [[nodiscard]] double real(double min, double max) const;
  /// A number from 0 to 1, or a fraction in quotes such as "1/20".
  [[nodiscard]] double probability() const;
  [[nodiscard]] Colour colour() const;
  /// The index of this text in `names`. `what` says what they are names of.
  [[nodiscard]] std::size_t choice(std::string_view what, std::span<const std::string> names) const;

  /// "file:line:column".
  [[nodiscard]] std::string place() const;
  [[noreturn]] void fail(ErrorCode code, std::string_view cause) const;

 private:
  friend struct ValueBuilder;

  [[noreturn]] void expected(std::string_view what) const;
  [[nodiscard]] std::string describe() const;

  Type type_ = Type::table;
  std::shared_ptr<const std::string> file_;
  std::uint32_t line_ = 1;
  std::uint32_t column_ = 1;
  std::string key_;  ///< An item has its array's key.
  std::string text_;
  std::int64_t integer_ = 0;
  double real_ = 0;
  std::vector<Value> children_;
};

/// A text as TOML writes it.
[[nodiscard]] std::string in_quotes(std::string_view text);

}  // namespace alluvium
