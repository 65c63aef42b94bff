#include <zlib.h>

#include "io/picture_file.hpp"
#include "io/save_file.hpp"
#include "io/thumbnail.hpp"

namespace alluvium::io {

std::string encode_save(const Scene& scene, const Trail& trail) {
  const std::string body = save_body(scene);
  // Shades and positions are noise, on which a higher level only takes longer.
  const int level = body.size() < (std::size_t{4} << 20) ? Z_DEFAULT_COMPRESSION : Z_BEST_SPEED;
  uLongf size = compressBound(static_cast<uLong>(body.size()));
  std::string packed(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                reinterpret_cast<const Bytef*>(body.data()), static_cast<uLong>(body.size()),
                level) != Z_OK)
    throw std::bad_alloc();
  return join_save(
      {with_trail(encode_png(thumbnail_of(scene)), trail), {packed.data(), size}, body.size()});
}

Scene decode_save(std::string_view bytes, const std::string& file) {
  const SaveParts parts = split_save(bytes, file);
  // Left unset, so that a false size costs no real memory.
  const auto body =
      std::make_unique_for_overwrite<char[]>(parts.body_bytes);  // NOLINT(modernize-avoid-c-arrays)
  auto size = static_cast<uLongf>(parts.body_bytes);
  if (uncompress(reinterpret_cast<Bytef*>(body.get()), &size,
                 reinterpret_cast<const Bytef*>(parts.packed.data()),
                 static_cast<uLong>(parts.packed.size())) != Z_OK ||
      size != parts.body_bytes)
    refuse_save(file, "its world cannot be unpacked");
  return read_save_body({body.get(), size}, file);
}

void write_save(const Scene& scene, const Path& path) { write_file(path, encode_save(scene)); }

}  // namespace alluvium::io
