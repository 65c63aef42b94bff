#pragma once

#include <string>
#include <string_view>

#include "core/document.hpp"
#include "io/files.hpp"
#include "sand/scene.hpp"

namespace alluvium::io {

inline constexpr std::size_t max_picture_bytes = std::size_t{1} << 30;

/// Pictures are looked for beside `file`.
[[nodiscard]] sand::Scene read_sand_scene(const Value& root, const Path& file);

/// A world with one cell for each pixel of a PNG.
[[nodiscard]] sand::Scene picture_scene(std::string_view bytes, const Path& file);

}  // namespace alluvium::io
