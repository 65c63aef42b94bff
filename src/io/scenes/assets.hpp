#pragma once

#include "core/picture.hpp"
#include "core/text.hpp"
#include "io/files/files.hpp"
#include "tank/meshes/mesh_field.hpp"

namespace alluvium::io {

struct MeshDef {
  fluid::FieldDef field;
  bool z_is_up = false;
};

/// How the pictures and meshes that a scene names are got. Each call throws if it cannot be done.
struct Assets {
  std::function<Path(const Path& scene, std::string_view name)> find;
  std::function<Picture(const Path&)> picture;
  std::function<fluid::MeshField(const Path&, const MeshDef&)> mesh;

  /// Where there are none to be had.
  [[nodiscard]] static Assets refused(
      const char* why = "the library has no codecs for pictures or meshes; use shapes") {
    return {.find = [why](const Path& /*scene*/, std::string_view name) -> Path {
      throw Error(ErrorCode::unreadable_file, fmt::format("cannot read '{}': {}", name, why));
    }};
  }
};

}  // namespace alluvium::io
