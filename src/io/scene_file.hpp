#pragma once

#include <string>
#include <string_view>

#include "io/files.hpp"
#include "sand/scene.hpp"

namespace alluvium::io {

inline constexpr std::size_t max_scene_bytes = std::size_t{16} << 20;
inline constexpr std::size_t max_picture_bytes = std::size_t{1} << 30;

/// Reads the TOML of a scene. Messages name `file`, and pictures are looked for beside it.
[[nodiscard]] sand::Scene parse_scene(std::string_view text, const Path& file);

/// A world with one cell for each pixel of a PNG.
[[nodiscard]] sand::Scene picture_scene(std::string_view bytes, const Path& file);

}  // namespace alluvium::io
