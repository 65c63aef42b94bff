#include "io/saves/trail.hpp"

#include <png.h>
#include <zlib.h>

#include "io/files/bytes.hpp"

namespace alluvium::io {
namespace {

/// By PNG's rules for letter case: ancillary, private, and safe to copy.
constexpr std::string_view trail_chunk = "trAl";
constexpr std::size_t chunk_overhead = 12;

void transfer_trail(auto& stream, auto& trail) {
  constexpr std::size_t most = 1 << 20;
  const auto number = [](auto& part, auto& item) { part.numbers(item); };
  stream.numbers(trail.origin, trail.fps, trail.frame);
  stream.list(trail.sequences, most, number);
  stream.list(trail.films, most, number);
}

std::string png_number(std::uint64_t value) {
  std::string bytes(4, '\0');
  png_save_uint_32(reinterpret_cast<png_bytep>(bytes.data()), static_cast<png_uint_32>(value));
  return bytes;
}

}  // namespace

std::string with_trail(std::string png, const Trail& trail) {
  if (trail.sequences.empty() && trail.films.empty()) return png;
  ByteWriter stream;
  stream.block(std::span(trail_chunk));
  transfer_trail(stream, trail);
  const std::string chunk = stream.take();
  const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size());
  // Before IEND, which has no data.
  png.insert(png.size() - chunk_overhead,
             png_number(chunk.size() - trail_chunk.size()) + chunk + png_number(checksum));
  return png;
}

Trail trail_in(std::string_view png) {
  constexpr std::uint64_t signature_bytes = 8;
  Trail trail;
  for (std::uint64_t at = signature_bytes; at + chunk_overhead <= png.size();) {
    const png_uint_32 size = png_get_uint_32(reinterpret_cast<png_const_bytep>(&png[at]));
    if (png.substr(at + 4, 4) == trail_chunk) {
      ByteReader stream(png.substr(at + 8, size));
      transfer_trail(stream, trail);
      break;
    }
    at += chunk_overhead + size;
  }
  return trail;
}

}  // namespace alluvium::io
