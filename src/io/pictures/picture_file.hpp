#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "core/picture.hpp"
#include "io/files/file_kinds.hpp"

namespace alluvium::io {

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
