#include "io/disk/input.hpp"

#include <fstream>

#include "core/error.hpp"
#include "core/resample.hpp"
#include "core/text.hpp"
#include "io/disk/disk_assets.hpp"
#include "io/disk/save_codecs.hpp"
#include "io/files/file_kinds.hpp"
#include "io/meshes/mesh_file.hpp"
#include "io/pictures/picture_file.hpp"
#include "io/saves/save_file.hpp"
#include "io/scenes/fluid_scene_file.hpp"
#include "io/scenes/sand_scene_file.hpp"

namespace alluvium::io {
namespace {

namespace fs = std::filesystem;

/// By its first bytes, so that a file past the limit is refused before it is read.
std::size_t byte_limit(const Path& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return max_scene_bytes;
  std::string start(16, '\0');
  std::ifstream file(path, std::ios::binary);
  start.resize(static_cast<std::size_t>(file.read(start.data(), std::ssize(start)).gcount()));
  if (is_save(start)) return max_save_bytes;
  if (picture_kind(start) != PictureKind::none) return max_picture_bytes;
  if (!start.empty()) refuse_foreign_picture(start, to_text(path));
  return max_scene_bytes;
}

}  // namespace

sand::WorldDef PictureInput::usual_world() const {
  const int side = photograph ? 1024 : sand::max_world_side;
  const auto [width, height] = fit_within(
      picture.width, picture.height, std::min(picture.width, side), std::min(picture.height, side));
  return {.width = width, .height = height};
}

Input open_input(std::string_view input, const Pack& pack) {
  const Path path = to_path(input);
  std::error_code ignored;
  const bool exists = fs::exists(path, ignored) && !fs::is_directory(path, ignored);
  if (!exists && !path.has_parent_path() && !path.has_extension())
    return built_in_scene(input, pack);
  if (is_mesh_name(path)) return mesh_scene(path, disk_assets());

  const std::string name(input);
  const std::string bytes = read_file(path, byte_limit(path));
  const PictureKind kind = picture_kind(bytes);
  if (is_save(bytes) || (kind == PictureKind::none && is_save_name(path))) {
    Scene scene = decode_save(bytes, name);
    if (auto* saved = std::get_if<sand::Scene>(&scene); saved != nullptr && !pack.text.empty())
      *saved = sand::with_materials(*saved, pack.over(saved->def.materials));
    return scene;
  }
  if (kind != PictureKind::none)
    return PictureInput{decode_picture(bytes, name),
                        kind == PictureKind::jpeg || kind == PictureKind::webp};
  return std::visit([](auto&& read) -> Input { return std::forward<decltype(read)>(read); },
                    parse_scene_or_pack(bytes, path, pack, disk_assets()));
}

Scene load_input(std::string_view input) {
  Input opened = open_input(input);
  if (const auto* given = std::get_if<PictureInput>(&opened))
    return picture_scene(given->picture, given->usual_world());
  if (const auto* pack = std::get_if<Pack>(&opened))
    return sand::Scene{.def = {.materials = pack->over()}};
  return std::get<Scene>(std::move(opened));
}

}  // namespace alluvium::io
