#pragma once

#include "core/picture.hpp"
#include "io/input.hpp"
#include "io/trail.hpp"

// Saved worlds, as docs/formats.md lays them out. A save is read and written as a scene that has
// `saved` set. Whatever is wrong with one is thrown, and no world has been touched by then.

namespace alluvium::io {

inline constexpr std::uint32_t save_version = 1;
/// Of the file, and of its body when that is unpacked.
inline constexpr std::uint64_t max_save_bytes = std::uint64_t{3} << 30;

[[nodiscard]] bool is_save(std::string_view bytes);
[[nodiscard]] inline bool is_save_name(const Path& path) { return extension_of(path) == ".alv"; }

[[nodiscard]] std::string encode_save(const Scene& scene, const Trail& trail = {});
[[nodiscard]] Scene decode_save(std::string_view bytes, const std::string& file);
void write_save(const Scene& scene, const Path& path);

// The steps of those that need no codec. A browser puts its own between them.

struct SaveParts {
  std::string_view thumbnail;  ///< A PNG.
  std::string_view packed;     ///< The body, as a zlib stream.
  std::uint64_t body_bytes = 0;
};

[[nodiscard]] std::string join_save(const SaveParts& parts);
/// It checks the version, the limits and the checksum.
[[nodiscard]] SaveParts split_save(std::string_view bytes, const std::string& file);
[[nodiscard]] std::string save_body(const Scene& scene);
[[nodiscard]] Scene read_save_body(std::string_view bytes, const std::string& file);
[[noreturn]] void refuse_save(const std::string& file, std::string_view cause);

}  // namespace alluvium::io
