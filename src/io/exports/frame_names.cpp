#include "io/exports/frame_names.hpp"

#include <charconv>

#include "core/text.hpp"

namespace alluvium::io {
namespace {

/// The number that makes the pattern into just that name.
std::optional<std::int64_t> number_in(std::string_view pattern, std::string_view name) {
  const std::size_t start = pattern.find(frame_mark);
  if (start >= name.size()) return std::nullopt;
  for (std::size_t end = start + 1; end <= name.size(); ++end) {
    std::int64_t number = -1;
    if (std::from_chars(&name[start], name.data() + end, number).ptr != name.data() + end) break;
    if (number >= 0 && frame_name(pattern, number) == name) return number;
  }
  return std::nullopt;
}

/// The folder that comes before any number, resolved; and the rest of the pattern.
std::pair<Path, Path> split_pattern(std::string_view pattern) {
  const Path before = to_path(pattern.substr(0, pattern.find(frame_mark)));
  const Path rest = to_path(
      fmt::format("{}{}", to_text(before.filename()), pattern.substr(pattern.find(frame_mark))));
  return {resolved(before.has_parent_path() ? before.parent_path() : "."), rest.lexically_normal()};
}

}  // namespace

std::string frame_name(std::string_view pattern, std::int64_t frame) {
  return replace_all(pattern, frame_mark, fmt::format("{:05}", frame));
}

std::optional<std::int64_t> frame_of(std::string_view pattern, const Path& file) {
  const auto [folder, rest] = split_pattern(pattern);
  return number_in(to_text(rest), to_text(resolved(file).lexically_relative(folder)));
}

std::set<std::int64_t> frames_on_disk(std::string_view pattern) {
  const auto [folder, rest] = split_pattern(pattern);
  const std::string first_part = to_text(*rest.begin());
  std::set<std::int64_t> frames;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const auto frame = number_in(first_part, to_text(entry.path().filename()));
    if (frame && std::filesystem::is_regular_file(
                     folder / to_path(frame_name(to_text(rest), *frame)), ignored))
      frames.insert(*frame);
  }
  std::int64_t last = last_padded_frame;
  while (frames.contains(last) && frames.contains(last + 1)) ++last;
  frames.erase(frames.upper_bound(last), frames.end());
  return frames;
}

}  // namespace alluvium::io
