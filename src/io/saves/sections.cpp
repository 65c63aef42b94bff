#include "io/saves/sections.hpp"

#include <algorithm>

namespace alluvium::io {

void write_section(ByteWriter& payload, std::string_view tag,
                   const std::function<void(ByteWriter&)>& write) {
  payload.block(std::span(tag));
  const std::size_t length_at = payload.size();
  payload.numbers(std::uint64_t{0});
  write(payload);
  payload.overwrite(length_at, std::uint64_t{payload.size() - length_at - sizeof(std::uint64_t)});
}

Sections::Sections(std::string_view payload) {
  for (ByteReader rest(payload); !rest.at_end();) {
    const std::string_view tag = rest.take(4);
    require(std::ranges::all_of(lower_case(tag), [](char c) { return c >= 'a' && c <= 'z'; }),
            "a section has no tag");
    require(sections_.emplace(tag, rest.take(rest.next<std::uint64_t>())).second,
            "it has a section twice");
  }
}

void Sections::expect_only(std::span<const std::string_view> known) const {
  for (const auto& [tag, bytes] : sections_) {
    if (tag.front() <= 'Z' && std::ranges::count(known, tag) == 0) refuse_as_newer("section", tag);
  }
}

std::optional<ByteReader> Sections::find(std::string_view tag) const {
  return has(tag) ? std::optional(ByteReader(sections_.at(tag))) : std::nullopt;
}

void Sections::read(std::string_view tag, const std::function<void(ByteReader&)>& reader) const {
  require(has(tag), fmt::format("it has no section {}", tag));
  ByteReader section(sections_.at(tag));
  reader(section);
  require(section.at_end(), fmt::format("there are stray bytes in its section {}", tag));
}

void refuse_as_newer(std::string_view what, std::string_view name) {
  throw Error(
      ErrorCode::newer_save,
      fmt::format("saved by a newer version of Alluvium, with the {} '{:.40}'; upgrade to open it",
                  what, name));
}

}  // namespace alluvium::io
