#pragma once

#include "fluid/mesh_field.hpp"
#include "io/files.hpp"

namespace alluvium::io {

inline constexpr std::int64_t max_triangles = 10'000'000;
/// A binary STL of that many fits.
inline constexpr std::size_t max_mesh_bytes = std::size_t{512} << 20;

struct MeshDef {
  fluid::FieldDef field;
  bool z_is_up = false;
};

[[nodiscard]] inline bool is_mesh_name(const Path& path) {
  const std::string extension = extension_of(path);
  return extension == ".stl" || extension == ".obj" || extension == ".ply" ||
         extension == ".gltf" || extension == ".glb";
}

/// Reads the faces of an STL, OBJ, PLY or glTF file, and nothing else of it.
[[nodiscard]] fluid::MeshField load_mesh(const Path& path, const MeshDef& def = {});

}  // namespace alluvium::io
