#pragma once

#include <optional>
#include <set>

#include "io/files/files.hpp"

// The names of a sequence's files. A pattern holds "{frame}", once or more, anywhere in its path.

namespace alluvium::io {

inline constexpr std::string_view frame_mark = "{frame}";
/// Numbers have five digits up to here. A longer one in a name may well be a date.
inline constexpr std::int64_t last_padded_frame = 99999;

[[nodiscard]] inline bool is_sequence(std::string_view name) {
  return name.find(frame_mark) != std::string_view::npos;
}

[[nodiscard]] std::string frame_name(std::string_view pattern, std::int64_t frame);

/// Which frame of the pattern that file is, however either is spelled.
[[nodiscard]] std::optional<std::int64_t> frame_of(std::string_view pattern, const Path& file);

/// The frames that are on the disk. One with a longer number counts only after the one before it.
[[nodiscard]] std::set<std::int64_t> frames_on_disk(std::string_view pattern);

}  // namespace alluvium::io
