// The only file that sees toml++, which is slow to compile.

#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <algorithm>
#include <utility>

#include "core/document.hpp"
#include "core/text.hpp"

namespace alluvium {

struct ValueBuilder {
  std::shared_ptr<const std::string> file;

  [[nodiscard]] Value build(const toml::node& node, const std::string& key, int depth) const {
    Value value;
    value.file_ = file;
    value.key_ = key;
    value.line_ = std::max(node.source().begin.line, 1U);
    value.column_ = std::max(node.source().begin.column, 1U);
    if (depth > 32) value.fail(ErrorCode::too_large, "values are nested more than 32 deep");

    if (const auto* table = node.as_table()) {
      add_members(value, *table, depth);
    } else if (const auto* array = node.as_array()) {
      value.type_ = Value::Type::array;
      for (const toml::node& item : *array) value.children_.push_back(build(item, key, depth + 1));
    } else if (const auto* text = node.as_string()) {
      value.type_ = Value::Type::text;
      value.text_ = text->get();
    } else if (const auto* integer = node.as_integer()) {
      value.type_ = Value::Type::integer;
      value.integer_ = integer->get();
      value.real_ = static_cast<double>(integer->get());
    } else if (const auto* real = node.as_floating_point()) {
      value.type_ = Value::Type::real;
      value.real_ = real->get();
    } else if (const auto* flag = node.as_boolean()) {
      value.type_ = Value::Type::flag;
      value.integer_ = flag->get() ? 1 : 0;
    } else {
      value.type_ = Value::Type::date;
    }
    return value;
  }

  void add_members(Value& value, const toml::table& table, int depth) const {
    std::vector<Value>& members = value.children_;
    for (const auto& [name, member] : table) {
      members.push_back(build(member, lower_case(name.str()), depth + 1));
    }
    const auto place = [](const Value& v) { return std::pair(v.line_, v.column_); };
    std::ranges::sort(members, {}, [&](const Value& v) { return std::pair(v.key_, place(v)); });
    const auto twin = std::ranges::adjacent_find(members, {}, &Value::key_);
    if (twin != members.end()) {
      twin[1].fail(ErrorCode::syntax,
                   concat("'", twin->key_, "' is also given on line ", twin->line_,
                          " in another letter case; spell both the same way"));
    }
    std::ranges::sort(members, {}, place);
  }
};

namespace {

/// Ends every line with LF, and refuses what is plainly not a TOML file.
std::string normalise(std::string_view bytes, const std::string& file) {
  const std::string text = to_utf8(bytes);
  std::string out;
  out.reserve(text.size());
  int line = 1;
  int dots = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    if (c == '\r' && i + 1 < text.size() && text[i + 1] == '\n') continue;
    if (c == '\r') c = '\n';
    if (c == '\0') {
      throw Error(ErrorCode::syntax,
                  concat(file, ':', line, ": not UTF-8 text: it holds a zero byte"));
    }
    // The parser recurses once for each part of a dotted key, with no limit of its own.
    if (c == '.' && ++dots > 1000) {
      throw Error(ErrorCode::too_large,
                  concat(file, ':', line, ": more than 1000 dots on one line"));
    }
    if (c == '\n') {
      ++line;
      dots = 0;
    }
    out += c;
  }
  return out;
}

}  // namespace

Value Value::parse_toml(std::string_view bytes, const std::string& file) {
  try {
    const ValueBuilder builder{std::make_shared<const std::string>(file)};
    return builder.build(toml::parse(normalise(bytes, file)), "", 0);
  } catch (const toml::parse_error& error) {
    const toml::source_position place = error.source().begin;
    throw Error(ErrorCode::syntax, concat(file, ':', place.line, ':', place.column,
                                          ": not valid TOML: ", error.description()));
  }
}

}  // namespace alluvium
