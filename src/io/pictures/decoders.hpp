#pragma once

#include "io/pictures/picture_file.hpp"

// One for each kind of picture, behind `decode_picture`.

namespace alluvium::io {

struct Decoded {
  Picture picture;
  std::string exif;  ///< From its TIFF header on.
};

[[nodiscard]] Decoded decode_png(std::string_view bytes, const std::string& file);
[[nodiscard]] Decoded decode_jpeg(std::string_view bytes, const std::string& file);
[[nodiscard]] Decoded decode_webp(std::string_view bytes, const std::string& file);
[[nodiscard]] Decoded decode_gif(std::string_view bytes, const std::string& file);

/// Throws if it is past the limits.
void check_picture_size(std::int64_t width, std::int64_t height, const std::string& file);

}  // namespace alluvium::io
