#include "core/text.hpp"

#include <utf8/checked.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <numeric>
#include <vector>

namespace alluvium {
namespace {

/// Insertions, deletions, substitutions and swaps of neighbours each count as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

/// Half a surrogate pair is left for the reader of the text to refuse, with its line.
std::string from_utf16(std::string_view bytes, bool big_endian) {
  std::u16string units(bytes.size() / 2, 0);
  const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(bytes[at]); };
  for (std::size_t i = 0; i < units.size(); ++i) {
    units[i] = static_cast<char16_t>((byte((2 * i) + (big_endian ? 0 : 1)) << 8) |
                                     byte((2 * i) + (big_endian ? 1 : 0)));
  }
  std::string text;
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::invalid_utf16&) {
    text += '\xFF';
  }
  return text;
}

}  // namespace

std::string decimal(double value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

std::string lower_case(std::string_view text) {
  std::string out(text);
  for (char& c : out) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return out;
}

std::string as_title(std::string_view name) {
  std::string title = replace_all(replace_all(name, "_", " "), "-", " ");
  if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') title[0] -= 'a' - 'A';
  return title;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string out;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i > 0) out += separator;
    out += parts[i];
  }
  return out;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string out;
  for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    out.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return out.append(text);
}

std::string xml_text(std::string_view text) {
  std::string out;
  for (const char c : text) {
    const bool special = std::string_view("<>&\"'\t\n\r").find(c) != std::string_view::npos;
    out += special ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return out;
}

std::string nearest_name(std::string_view given, std::span<const std::string> names) {
  const std::string lowered = lower_case(given.substr(0, 64));
  const auto nearest = std::ranges::min_element(
      names, {}, [&](const std::string& name) { return edit_distance(lowered, name); });
  return nearest == names.end() ? std::string() : *nearest;
}

bool is_close(std::string_view given, std::string_view name) {
  return 2 * edit_distance(lower_case(given.substr(0, 64)), name) <= name.size();
}

std::string unknown_name_message(std::string_view what, std::string_view given,
                                 std::span<const std::string> names) {
  std::string message = fmt::format("unknown {} '{}'", what, given.substr(0, 200));
  if (names.empty()) return message;
  const std::string nearest = nearest_name(given, names);
  message += is_close(given, nearest) ? fmt::format("; did you mean '{}'?", nearest)
                                      : fmt::format("; the nearest is '{}'", nearest);
  if (names.size() > 1 && names.size() <= 10)
    message += fmt::format(" (one of: {})", join(names, ", "));
  return message;
}

std::string to_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) return std::string(bytes.substr(3));
  if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes.substr(2), false);
  if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes.substr(2), true);
  return std::string(bytes);
}

}  // namespace alluvium
