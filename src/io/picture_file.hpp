#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "core/picture.hpp"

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

/// Upright by its EXIF; of an animation, the first frame. Its colours are taken as they stand, with
/// no gamma or profile applied, so that an exact colour stays exact. One that is past the limits is
/// refused before anything is allocated.
[[nodiscard]] Picture decode_picture(std::string_view bytes, const std::string& file);

/// An opaque picture, asked for one row at a time.
[[nodiscard]] std::string encode_png(
    int width, int height, const std::function<void(int y, std::span<Colour> row)>& fill_row);

[[nodiscard]] inline std::string encode_png(const Picture& picture) {
  return encode_png(picture.width, picture.height, [&](int y, std::span<Colour> row) {
    std::ranges::copy(picture.row(y), row.begin());
  });
}

}  // namespace alluvium::io
