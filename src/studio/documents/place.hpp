#pragma once

#include <array>

#include "studio/documents/library.hpp"

namespace alluvium::studio {

/// Differs between releases, whose ticks may play out differently.
[[nodiscard]] const std::string& present_rules();

/// What a window or tab has open, as a text that is short enough to be written at once.
struct Place {
  struct Entry {
    std::string version;  ///< Empty if no world of its kind has been kept.
    io::Json journal;     ///< From that version on; or null.
    std::string rules;    ///< `present_rules()` of the program that wrote the journal.
    /// But for its id. It comes back with no work, so its `saved_work` is 0 or else -1.
    Document document;

    /// Whether the journal has edits, and not just time.
    [[nodiscard]] bool has_work() const { return journal.is_array() && journal.size() > 1; }
    [[nodiscard]] bool has_ticks() const { return has_work() && journal.front() != 0; }
  };

  std::array<Entry, 2> worlds;         ///< By `WorldKind`.
  io::Json view = io::Json::object();  ///< The session's own.

  /// A text that is damaged is a place with nothing open.
  [[nodiscard]] static Place parse(const std::string& text);
  [[nodiscard]] std::string text() const;
};

}  // namespace alluvium::studio
