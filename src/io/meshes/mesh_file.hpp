#pragma once

#include "io/files/file_kinds.hpp"
#include "io/scenes/assets.hpp"

namespace alluvium::io {

inline constexpr std::int64_t max_triangles = 10'000'000;
/// A binary STL of that many fits.
inline constexpr std::size_t max_mesh_bytes = std::size_t{512} << 20;

/// Reads the faces of an STL, OBJ, PLY or glTF file, and nothing else of it.
[[nodiscard]] fluid::MeshField load_mesh(const Path& path, const MeshDef& def = {});

}  // namespace alluvium::io
