// A page is given one file at a time, and decodes pictures with the browser's own codecs. So what a
// scene names beside itself is out of reach.

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/mesh_file.hpp"
#include "io/picture_file.hpp"

namespace alluvium::io {
namespace {

[[noreturn]] void refuse_file(std::string_view name) {
  throw Error(ErrorCode::unreadable_file, concat("a browser cannot reach '", name,
                                                 "'; open this scene in the desktop app and save "
                                                 "it, since a save holds all that it needs"));
}

}  // namespace

Path find_beside(const Path& /*scene*/, std::string_view name) { refuse_file(name); }
Picture decode_picture(std::string_view /*bytes*/, const std::string& file) { refuse_file(file); }
fluid::MeshField load_mesh(const Path& path, const MeshDef& /*def*/) { refuse_file(to_text(path)); }

}  // namespace alluvium::io
