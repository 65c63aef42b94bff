#include "io/disk/save_codecs.hpp"

#include "io/pictures/picture_file.hpp"
#include "io/saves/thumbnail.hpp"

namespace alluvium::io {

std::string encode_save(const Scene& scene, const Trail& trail) {
  return pack_save(scene, with_trail(encode_png(thumbnail_of(scene)), trail));
}

void write_save(const Scene& scene, const Path& path) { write_file(path, encode_save(scene)); }

}  // namespace alluvium::io
