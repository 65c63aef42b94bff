#pragma once

#include <string>
#include <string_view>

// What to say of a picture that cannot be decoded. The first sixteen bytes are enough.

#include "io/files/files.hpp"

namespace alluvium::io {

inline constexpr std::size_t max_picture_bytes = std::size_t{1} << 30;
inline constexpr std::int64_t max_picture_pixels = std::int64_t{16384} * 16384;
inline constexpr int max_picture_side = 65535;

enum class PictureKind : std::uint8_t { none, png, jpeg, webp, gif };

/// By the first bytes of a file.
[[nodiscard]] constexpr PictureKind picture_kind(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return PictureKind::png;
  if (bytes.starts_with("\xFF\xD8\xFF")) return PictureKind::jpeg;
  if (bytes.starts_with("GIF8")) return PictureKind::gif;
  if (bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8, 4) == "WEBP")
    return PictureKind::webp;
  return PictureKind::none;
}

[[nodiscard]] inline bool is_mesh_name(const Path& path) {
  const std::string extension = extension_of(path);
  return extension == ".stl" || extension == ".obj" || extension == ".ply" ||
         extension == ".gltf" || extension == ".glb";
}

/// Names its kind, if that is known.
[[noreturn]] void refuse_picture(std::string_view bytes, const std::string& file);

/// For a file that is about to be read as text: throws if its bytes or its name are a picture's.
void refuse_foreign_picture(std::string_view bytes, const std::string& file);

}  // namespace alluvium::io
