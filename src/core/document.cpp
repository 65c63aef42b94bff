#include "core/document.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/text.hpp"

namespace alluvium {

std::string Value::place() const { return fmt::format("{}:{}:{}", *file_, line_, column_); }

void Value::fail(ErrorCode code, std::string_view cause) const {
  throw Error(code, fmt::format("{}: {}", place(), cause));
}

std::string Value::describe() const {
  switch (type_) {
    case Type::table: return "a table";
    case Type::array: return fmt::format("a list of {}", children_.size());
    case Type::text: return fmt::format(R"(the text "{}")", text_.substr(0, 60));
    case Type::integer: return fmt::to_string(integer_);
    case Type::real: return fmt::format("{:g}", real_);
    case Type::flag: return integer_ != 0 ? "true" : "false";
    case Type::date: break;
  }
  return "a date or time";
}

void Value::expected(std::string_view what) const {
  fail(ErrorCode::bad_value, fmt::format("'{}' needs {}, not {}", key_, what, describe()));
}

void Value::allow_keys(const std::vector<std::string>& keys,
                       const std::vector<std::string>& top_keys) const {
  if (type_ != Type::table) expected("a table");
  for (const Value& member : children_) {
    if (std::ranges::find(keys, member.key_) == keys.end()) {
      if (std::ranges::count(top_keys, member.key_) > 0) {
        member.fail(ErrorCode::unknown_key,
                    fmt::format("'{}' is not a {} key; if it is meant for the whole scene, move it "
                                "above the first section",
                                member.key_, key_));
      }
      const std::string what = key_.empty() ? "key" : fmt::format("{} key", key_);
      member.fail(ErrorCode::unknown_key, unknown_name_message(what, member.key_, keys));
    }
  }
}

const Value* Value::find(std::string_view key) const {
  if (type_ != Type::table) expected("a table");
  const auto found = std::ranges::find(children_, key, &Value::key_);
  return found == children_.end() ? nullptr : &*found;
}

const Value& Value::require(std::string_view key) const {
  const Value* found = find(key);
  if (found == nullptr) {
    fail(ErrorCode::missing_key,
         fmt::format("this {} needs '{}'", key_.empty() ? "file" : key_, key));
  }
  return *found;
}

std::span<const Value> Value::members() const {
  return type_ == Type::table ? std::span(children_) : one_or_more();
}

std::span<const Value> Value::one_or_more() const {
  return type_ == Type::array ? std::span(children_) : std::span(this, 1);
}

std::span<const Value> Value::sections(std::string_view key) const {
  const Value* found = find(key);
  return found == nullptr ? std::span<const Value>() : found->one_or_more();
}

std::span<const Value> Value::tuple(const std::vector<std::string>& names) const {
  if (type_ != Type::array || children_.size() != names.size()) {
    expected(fmt::format("[{}]", join(names, ", ")));
  }
  return children_;
}

const std::string& Value::text() const {
  if (type_ != Type::text) expected("text in quotes");
  return text_;
}

bool Value::flag() const {
  if (type_ != Type::flag) expected("true or false");
  return integer_ != 0;
}

std::int64_t Value::whole(std::int64_t min, std::int64_t max) const {
  const bool whole_real =
      type_ == Type::real && std::abs(real_) < 0x1p53 && real_ == std::floor(real_);
  const std::int64_t value = whole_real ? static_cast<std::int64_t>(real_) : integer_;
  if ((type_ != Type::integer && !whole_real) || value < min || value > max) {
    expected(fmt::format("a whole number from {} to {}", min, max));
  }
  return value;
}

double Value::real(double min, double max) const {
  const bool in_range = real_ >= min && real_ <= max;  // False for NaN.
  if ((type_ != Type::integer && type_ != Type::real) || !in_range) {
    expected(fmt::format("a number from {:g} to {:g}", min, max));
  }
  return real_;
}

double Value::probability() const {
  if (type_ != Type::text) return real(0, 1);
  const char* const end = text_.data() + text_.size();
  unsigned above = 0;
  unsigned below = 0;
  const auto [slash, error] = std::from_chars(text_.data(), end, above);
  const bool parsed = error == std::errc() && slash != end && *slash == '/' &&
                      std::from_chars(slash + 1, end, below).ptr == end;
  if (!parsed || below == 0 || above > below) {
    expected(R"(a number from 0 to 1 without quotes, or a fraction such as "1/20")");
  }
  return static_cast<double>(above) / below;
}

std::size_t Value::choice(std::string_view what, std::span<const std::string> names) const {
  const auto found = std::ranges::find(names, lower_case(text()));
  if (found == names.end()) fail(ErrorCode::unknown_name, unknown_name_message(what, text_, names));
  return static_cast<std::size_t>(found - names.begin());
}

Colour Value::colour() const {
  const auto parts = tuple({"red", "green", "blue"});
  const auto channel = [&](int i) { return static_cast<std::uint8_t>(parts[i].integer(0, 255)); };
  return {channel(0), channel(1), channel(2)};
}

std::string in_quotes(std::string_view text) {
  std::string out = "\"";
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (code < 0x20 || code == 0x7F) {
      out += fmt::format("\\u{:04X}", code);
    } else {
      if (letter == '"' || letter == '\\') out += '\\';
      out += letter;
    }
  }
  return out + '"';
}

}  // namespace alluvium
