#pragma once

#include "core/picture.hpp"
#include "io/scenes/scene_file.hpp"

// Saved worlds, as docs/formats.md lays them out. A save is read and written as a scene that has
// `saved` set. Whatever is wrong with one is thrown, and no world has been touched by then.

namespace alluvium::io {

inline constexpr std::uint32_t save_version = 2;
/// Of the file, and of its payload when that is unpacked.
inline constexpr std::uint64_t max_save_bytes = std::uint64_t{3} << 30;

[[nodiscard]] bool is_save(std::string_view bytes);
[[nodiscard]] inline bool is_save_name(const Path& path) { return extension_of(path) == ".alv"; }

// These are the steps that need no codec. io/packing puts zlib between them, and the page
// the browser's own.

struct SaveParts {
  std::string_view thumbnail;  ///< A PNG, or nothing.
  std::string_view packed;     ///< The payload, as a zlib stream.
  std::uint64_t payload_bytes = 0;
  std::uint32_t version = save_version;
};

/// A file ends with the CRC-32 of all that comes before.
inline constexpr std::size_t checksum_bytes = 4;

/// All of the file but its checksum.
[[nodiscard]] std::string join_save(const SaveParts& parts);
/// It checks the version and the limits, and that the file ends with this `checksum`.
[[nodiscard]] SaveParts split_save(std::string_view bytes, std::uint32_t checksum,
                                   const std::string& file);
[[nodiscard]] std::string write_payload(const Scene& scene);
[[nodiscard]] Scene read_payload(std::string_view payload, const std::string& file,
                                 std::uint32_t version = save_version);
[[noreturn]] void refuse_save(const std::string& file, std::string_view cause);

}  // namespace alluvium::io
