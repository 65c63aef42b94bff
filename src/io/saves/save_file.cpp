#include "io/saves/save_file.hpp"

#include "io/saves/fluid_save.hpp"
#include "io/saves/format_1.hpp"
#include "io/saves/sand_save.hpp"

namespace alluvium::io {
namespace {

/// As PNG's, so that a transfer as text is found out.
constexpr std::string_view signature =
    "\x89"
    "ALV\r\n\x1A\n";
constexpr std::size_t header_bytes = 32;
constexpr std::uint64_t best_deflate_ratio = 1032;

void check_payload_size(std::uint64_t bytes, const std::string& file) {
  if (bytes <= max_save_bytes) return;
  throw Error(ErrorCode::too_large,
              fmt::format("{}: its world takes {} MiB unpacked; the limit is {}", file, bytes >> 20,
                          max_save_bytes >> 20));
}

}  // namespace

void refuse_save(const std::string& file, std::string_view cause) {
  throw Error(ErrorCode::damaged_save, fmt::format("{}: damaged save: {}", file, cause));
}

bool is_save(std::string_view bytes) { return bytes.starts_with(signature.substr(0, 4)); }

std::string join_save(const SaveParts& parts) {
  ByteWriter file;
  file.block(std::span(signature));
  file.numbers(parts.version, static_cast<std::uint32_t>(parts.thumbnail.size()),
               std::uint64_t{parts.packed.size()}, parts.payload_bytes);
  file.block(std::span(parts.thumbnail));
  file.block(std::span(parts.packed));
  return file.take();
}

SaveParts split_save(std::string_view bytes, std::uint32_t checksum, const std::string& file) {
  if (!bytes.empty() && !signature.starts_with(bytes.substr(0, 4)))
    throw Error(ErrorCode::damaged_save, fmt::format("{}: not a world that Alluvium saved", file));
  if (bytes.size() < header_bytes + checksum_bytes)
    refuse_save(file, bytes.empty() ? "the file is empty" : "the file ends too soon");
  if (!bytes.starts_with(signature)) refuse_save(file, "it has been altered, as if it were text");

  ByteReader header(bytes.substr(signature.size()));
  const auto version = header.next<std::uint32_t>();
  const std::string_view checked = bytes.substr(0, bytes.size() - checksum_bytes);
  const auto is_intact = [&] {
    return checksum == ByteReader(bytes.substr(checked.size())).next<std::uint32_t>();
  };
  if (version > save_version) {
    throw Error(
        ErrorCode::newer_save,
        fmt::format(
            "{}: saved by a newer version of Alluvium (format {}; this one reads up to {}){}", file,
            version, save_version, is_intact() ? "; upgrade to open it" : ", or else damaged"));
  }
  const std::uint64_t thumbnail = header.next<std::uint32_t>();
  const auto packed = header.next<std::uint64_t>();
  const auto payload = header.next<std::uint64_t>();
  const std::uint64_t room = checked.size() - header_bytes;
  if (thumbnail > room || packed > room - thumbnail) refuse_save(file, "the file ends too soon");
  if (packed < room - thumbnail) refuse_save(file, "there are stray bytes at its end");
  check_payload_size(payload, file);
  if (version == 0 || !is_intact()) refuse_save(file, "its checksum is wrong");
  if (payload > best_deflate_ratio * packed) refuse_save(file, "it is too short for its world");
  return {checked.substr(header_bytes, thumbnail), checked.substr(header_bytes + thumbnail),
          payload, version};
}

std::string write_payload(const Scene& scene) {
  require(is_saved(scene), "only a world can be saved, not the scene that it starts from");
  ByteWriter payload;
  write_section(payload, "info", [&](ByteWriter& stream) {
    stream.text(std::visit([](const auto& kind) { return kind.about; }, scene));
  });
  if (const auto* sand = std::get_if<sand::Scene>(&scene)) {
    write_sand(payload, *sand);
  } else {
    write_fluid(payload, std::get<fluid::Scene>(scene));
  }
  std::string bytes = payload.take();
  check_payload_size(bytes.size(), "the save");
  return bytes;
}

Scene read_payload(std::string_view payload, const std::string& file, std::uint32_t version) {
  try {
    const std::string migrated = version == 1 ? migrate_format_1(payload) : std::string();
    const Sections sections(version == 1 ? migrated : payload);
    Scene scene = sections.has("TANK") ? Scene(read_fluid(sections)) : Scene(read_sand(sections));
    if (auto info = sections.find("info"))
      std::visit([&](auto& kind) { info->text(kind.about); }, scene);
    return scene;
  } catch (const Error& error) {
    if (error.code() == ErrorCode::newer_save)
      throw Error(error.code(), file + ": " + error.what());
    refuse_save(file, error.what());
  }
}

}  // namespace alluvium::io
