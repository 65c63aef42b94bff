#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace alluvium::io {

/// What the run that made a save had recorded by then, so that a later run knows which files hold
/// the part before its own. It is no part of the world, and rides in the save's thumbnail.
struct Trail {
  double origin = 0;  ///< The tick or second of frame 0.
  double fps = 0;
  std::int64_t frame = 0;                ///< The newest.
  std::vector<std::uint64_t> sequences;  ///< For each, a hash of that frame and of how it was made.
  std::vector<std::uint64_t> films;      ///< Hashes of their names, those of earlier runs too.
};

/// The PNG, with a chunk of its own for a trail that names anything.
[[nodiscard]] std::string with_trail(std::string png, const Trail& trail);
/// One that names nothing, if the PNG has none.
[[nodiscard]] Trail trail_in(std::string_view png);

}  // namespace alluvium::io
