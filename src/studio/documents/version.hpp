#pragma once

#include <set>
#include <span>

#include "studio/documents/storage.hpp"
#include "studio/history/progress.hpp"

namespace alluvium::studio {

/// What the note of a record says. A note that lacks a field, as those of worlds that 0.1.0 kept
/// do, stands for the lasting version of a world of its own.
struct Version {
  std::string key;
  std::string world;  ///< The same for all the versions that the library shows as one world.
  std::string name = "world";
  std::int64_t time = 0;  ///< Milliseconds since 1970.
  bool made = true;       ///< If not, it was only looked at, and is kept just for a reload.
  bool lasting = true;    ///< No later version stands in for it.
  std::string writer;     ///< One document of one session, whose later versions do.
  std::int64_t work = 0;

  [[nodiscard]] static Version of(const Storage::Record& record);
  [[nodiscard]] Storage::Record record() const;
};

/// The versions that may go. `all` is newest first. What the user made goes only where a later
/// version stands in for it, and a few of those stay too. Writers whose names do not start with
/// `session` may still be using their recent ones.
[[nodiscard]] std::vector<std::string> spare_versions(std::span<const Version> all,
                                                      std::string_view session,
                                                      const std::set<std::string>& in_use,
                                                      std::int64_t now);

}  // namespace alluvium::studio
