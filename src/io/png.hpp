#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "core/picture.hpp"

namespace alluvium::io {

[[nodiscard]] bool is_png(std::string_view bytes);

/// Reads any kind of PNG. Its colours are taken as they stand, with no gamma or profile applied, so
/// that an exact colour stays exact. A side above `max_side` is refused before anything is
/// allocated.
[[nodiscard]] Picture decode_png(std::string_view bytes, const std::string& file, int max_side);

/// An opaque picture, asked for one row at a time.
[[nodiscard]] std::string encode_png(
    int width, int height, const std::function<void(int y, std::span<Colour> row)>& fill_row);

}  // namespace alluvium::io
