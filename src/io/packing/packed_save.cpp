#include "io/packing/packed_save.hpp"

#include <zlib.h>

#include "io/files/bytes.hpp"

namespace alluvium::io {
namespace {

std::uint32_t checksum_of(std::string_view bytes) {
  return static_cast<std::uint32_t>(
      crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace

std::string pack_save(const Scene& scene, std::string_view thumbnail, bool in_haste) {
  const std::string payload = write_payload(scene);
  // Shades and positions are noise, on which a higher level takes ten times as long to gain an
  // eighth.
  const bool is_small = payload.size() < (std::size_t{4} << 20);
  uLongf size = compressBound(static_cast<uLong>(payload.size()));
  std::string packed(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                reinterpret_cast<const Bytef*>(payload.data()), static_cast<uLong>(payload.size()),
                is_small && !in_haste ? Z_DEFAULT_COMPRESSION : Z_BEST_SPEED) != Z_OK)
    throw std::bad_alloc();
  packed.resize(size);
  std::string file = join_save({thumbnail, packed, payload.size()});
  ByteWriter checksum;
  checksum.numbers(checksum_of(file));
  return file.append(checksum.take());
}

SaveParts split_save(std::string_view bytes, const std::string& file) {
  const std::size_t checked = bytes.size() - std::min(bytes.size(), checksum_bytes);
  return split_save(bytes, checksum_of(bytes.substr(0, checked)), file);
}

Scene decode_save(std::string_view bytes, const std::string& file) {
  const SaveParts parts = split_save(bytes, file);
  // Left unset, so that a false size costs no real memory.
  // NOLINTNEXTLINE(modernize-avoid-c-arrays)
  const auto payload = std::make_unique_for_overwrite<char[]>(parts.payload_bytes);
  auto size = static_cast<uLongf>(parts.payload_bytes);
  if (uncompress(reinterpret_cast<Bytef*>(payload.get()), &size,
                 reinterpret_cast<const Bytef*>(parts.packed.data()),
                 static_cast<uLong>(parts.packed.size())) != Z_OK ||
      size != parts.payload_bytes)
    refuse_save(file, "its world cannot be unpacked");
  return read_payload({payload.get(), size}, file, parts.version);
}

}  // namespace alluvium::io
