#pragma once

#include <functional>
#include <map>
#include <optional>

#include "io/files/bytes.hpp"

// A save's payload is a run of sections: a tag of four letters, a `u64` length, and that many
// bytes. A reader must understand each whose tag starts with a capital, and may pass over any
// other.

namespace alluvium::io {

void write_section(ByteWriter& payload, std::string_view tag,
                   const std::function<void(ByteWriter&)>& write);

class Sections {
 public:
  explicit Sections(std::string_view payload);

  [[nodiscard]] bool has(std::string_view tag) const { return sections_.contains(tag); }
  /// Throws `ErrorCode::newer_save` if any other must be understood.
  void expect_only(std::span<const std::string_view> known) const;
  [[nodiscard]] std::optional<ByteReader> find(std::string_view tag) const;
  /// Throws if there is no such section, or if `reader` leaves some of it.
  void read(std::string_view tag, const std::function<void(ByteReader&)>& reader) const;

 private:
  std::map<std::string_view, std::string_view> sections_;
};

/// For what a save names, and this version does not know.
[[noreturn]] void refuse_as_newer(std::string_view what, std::string_view name);

}  // namespace alluvium::io
