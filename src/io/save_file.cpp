#include "io/save_file.hpp"

#include <array>

#include "io/fluid_save.hpp"
#include "io/sand_save.hpp"

namespace alluvium::io {
namespace {

/// As PNG's, so that a transfer as text is found out.
constexpr std::string_view signature =
    "\x89"
    "ALV\r\n\x1A\n";
constexpr std::size_t header_bytes = 32;
constexpr std::size_t checksum_bytes = 4;
constexpr std::uint64_t best_deflate_ratio = 1032;

enum class WorldKind : std::uint8_t { sand, fluid };

/// zlib's and PNG's. It is here because a browser does not offer its own.
std::uint32_t crc32_of(std::string_view bytes) {
  static constexpr auto table = [] {
    std::array<std::uint32_t, 256> entries{};
    for (std::uint32_t byte = 0; byte < entries.size(); ++byte) {
      std::uint32_t rest = byte;
      for (int i = 0; i < 8; ++i) rest = (rest >> 1) ^ ((rest & 1) != 0 ? 0xEDB88320U : 0);
      entries[byte] = rest;
    }
    return entries;
  }();
  std::uint32_t crc = ~0U;
  for (const char byte : bytes) crc = table[static_cast<std::uint8_t>(crc ^ byte)] ^ (crc >> 8);
  return ~crc;
}

void check_body_size(std::uint64_t bytes, const std::string& file) {
  if (bytes <= max_save_bytes) return;
  throw Error(ErrorCode::too_large, concat(file, ": its world takes ", bytes >> 20,
                                           " MiB unpacked; the limit is ", max_save_bytes >> 20));
}

}  // namespace

void refuse_save(const std::string& file, std::string_view cause) {
  throw Error(ErrorCode::damaged_save, concat(file, ": damaged save: ", cause));
}

bool is_save(std::string_view bytes) { return bytes.starts_with(signature.substr(0, 4)); }

std::string join_save(const SaveParts& parts) {
  BodyWriter file;
  file.block(std::span(signature));
  file.numbers(save_version, static_cast<std::uint32_t>(parts.thumbnail.size()),
               std::uint64_t{parts.packed.size()}, parts.body_bytes);
  file.block(std::span(parts.thumbnail));
  file.block(std::span(parts.packed));
  std::string bytes = file.take();
  BodyWriter checksum;
  checksum.numbers(crc32_of(bytes));
  return bytes.append(checksum.take());
}

SaveParts split_save(std::string_view bytes, const std::string& file) {
  if (!bytes.empty() && !signature.starts_with(bytes.substr(0, 4)))
    throw Error(ErrorCode::damaged_save, concat(file, ": not a world that Alluvium saved"));
  if (bytes.size() < header_bytes + checksum_bytes)
    refuse_save(file, bytes.empty() ? "the file is empty" : "the file ends too soon");
  if (!bytes.starts_with(signature)) refuse_save(file, "it has been altered, as if it were text");

  BodyReader header(bytes.substr(signature.size()));
  const auto version = header.next<std::uint32_t>();
  const std::string_view checked = bytes.substr(0, bytes.size() - checksum_bytes);
  const auto is_intact = [&] {
    return crc32_of(checked) == BodyReader(bytes.substr(checked.size())).next<std::uint32_t>();
  };
  if (version > save_version) {
    throw Error(ErrorCode::newer_save,
                concat(file, ": saved by a newer version of Alluvium (format ", version,
                       "; this one reads up to ", save_version, ")",
                       is_intact() ? "; upgrade to open it" : ", or else damaged"));
  }
  const std::uint64_t thumbnail = header.next<std::uint32_t>();
  const auto packed = header.next<std::uint64_t>();
  const auto body = header.next<std::uint64_t>();
  const std::uint64_t room = checked.size() - header_bytes;
  if (thumbnail > room || packed > room - thumbnail) refuse_save(file, "the file ends too soon");
  if (packed < room - thumbnail) refuse_save(file, "there are stray bytes at its end");
  check_body_size(body, file);
  if (version == 0 || !is_intact()) refuse_save(file, "its checksum is wrong");
  if (body > best_deflate_ratio * packed) refuse_save(file, "it is too short for its world");
  return {checked.substr(header_bytes, thumbnail), checked.substr(header_bytes + thumbnail), body};
}

std::string save_body(const Scene& scene) {
  require(is_saved(scene), "only a world can be saved, not the scene that it starts from");
  BodyWriter body;
  body.choice(static_cast<WorldKind>(scene.index()), WorldKind::fluid);
  if (const auto* sand = std::get_if<sand::Scene>(&scene)) {
    write_sand(body, *sand);
  } else {
    write_fluid(body, std::get<fluid::Scene>(scene));
  }
  std::string bytes = body.take();
  check_body_size(bytes.size(), "the save");
  return bytes;
}

Scene read_save_body(std::string_view bytes, const std::string& file) {
  try {
    BodyReader body(bytes);
    WorldKind kind{};
    body.choice(kind, WorldKind::fluid);
    Scene scene = kind == WorldKind::sand ? Scene(read_sand(body)) : Scene(read_fluid(body));
    require(body.at_end(), "there are stray bytes after its world");
    return scene;
  } catch (const Error& error) {
    refuse_save(file, error.what());
  }
}

}  // namespace alluvium::io
