// In place of io/native: what the scene readers call for a picture or a mesh.

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/mesh_file.hpp"
#include "io/picture_file.hpp"

namespace alluvium::io {
namespace {

[[noreturn]] void refuse_file(std::string_view name) {
  throw Error(ErrorCode::unreadable_file,
              concat("cannot read '", name,
                     "': the library has no codecs for pictures or meshes; use shapes"));
}

}  // namespace

Path find_beside(const Path& /*scene*/, std::string_view name) { refuse_file(name); }
Picture decode_picture(std::string_view /*bytes*/, const std::string& file) { refuse_file(file); }
fluid::MeshField load_mesh(const Path& path, const MeshDef& /*def*/) { refuse_file(to_text(path)); }

}  // namespace alluvium::io
