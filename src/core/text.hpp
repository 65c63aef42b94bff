#pragma once

#include <fmt/format.h>

#include <span>
#include <string>
#include <string_view>

namespace alluvium {

/// The shortest that reads back as the same number.
[[nodiscard]] std::string decimal(double value);

/// Lowers ASCII letters and leaves all other bytes alone.
[[nodiscard]] std::string lower_case(std::string_view text);

/// "oil-fire" and "oil_fire" give "Oil fire".
[[nodiscard]] std::string as_title(std::string_view name);

[[nodiscard]] std::string join(std::span<const std::string> parts, std::string_view separator);

[[nodiscard]] std::string replace_all(std::string_view text, std::string_view from,
                                      std::string_view to);

/// Safe between tags, and in an attribute.
[[nodiscard]] std::string xml_text(std::string_view text);

/// "1 thread", "2 threads".
[[nodiscard]] inline std::string count_of(long long count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// The name that takes the fewest edits to reach from `given`. Empty if there are no names.
[[nodiscard]] std::string nearest_name(std::string_view given, std::span<const std::string> names);

/// Whether `given` looks like a slip for `name`.
[[nodiscard]] bool is_close(std::string_view given, std::string_view name);

/// "unknown material 'snad'; did you mean 'sand'?", followed by the choices if they are few.
/// A name that is not close is given as "the nearest", and not as a guess.
[[nodiscard]] std::string unknown_name_message(std::string_view what, std::string_view given,
                                               std::span<const std::string> names);

/// Drops a byte order mark, and converts UTF-16 that has one. Other text passes as it is.
[[nodiscard]] std::string to_utf8(std::string_view bytes);

}  // namespace alluvium
