#include "io/scenes/scene_file.hpp"

#include <algorithm>

#include "core/embedded.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "io/files/file_kinds.hpp"
#include "io/scenes/fluid_scene_file.hpp"
#include "io/scenes/sand_scene_file.hpp"

namespace alluvium {
EmbeddedFiles embedded_scenes();
}

namespace alluvium::io {
namespace {

/// The first line of a file, if that is a comment.
std::string opening_comment(std::string_view text) {
  return text.starts_with("# ") ? std::string(text.substr(2, text.find_first_of("\r\n") - 2))
                                : std::string();
}

void check_text(std::string_view text, const std::string& file) {
  refuse_foreign_picture(text, file);
  if (text.size() <= max_scene_bytes) return;
  throw Error(ErrorCode::too_large,
              fmt::format("{}: larger than the limit of {} MiB for a scene or a pack", file,
                          max_scene_bytes >> 20));
}

Value parse_text(std::string_view text, const std::string& file) {
  check_text(text, file);
  return Value::parse_toml(text, file);
}

Scene read_either_kind(const Value& root, const Path& file, const Pack& pack,
                       const Assets& assets) {
  static const std::vector<std::string> kinds{"sand", "fluid"};
  if (root.find("kind") == nullptr) {
    for (const Value& member : root.members()) {
      if (is_close(member.key(), "kind"))
        member.fail(ErrorCode::unknown_key,
                    fmt::format("unknown key '{}'; did you mean 'kind'?", member.key()));
    }
    root.fail(ErrorCode::missing_key, R"(this file needs 'kind' at its top: "sand" or "fluid")");
  }
  if (root.require("kind").choice("kind of scene", kinds) == 0)
    return read_sand_scene(root, file, pack.over(), assets);
  return read_fluid_scene(root, file, assets);
}

Scene read_scene(const Value& root, std::string_view text, const Path& file, const Pack& pack,
                 const Assets& assets) {
  Scene scene = read_either_kind(root, file, pack, assets);
  std::visit([&](auto& kind) { kind.about = opening_comment(to_utf8(text)); }, scene);
  return scene;
}

}  // namespace

Pack Pack::read(const Path& path) { return {to_text(path), read_file(path, max_scene_bytes)}; }

std::shared_ptr<const sand::Materials> Pack::over(
    std::shared_ptr<const sand::Materials> materials) const {
  check_text(text, file);
  return text.empty() ? std::move(materials) : materials->with_pack(text, file);
}

Scene parse_scene(std::string_view text, const Path& file, const Pack& pack, const Assets& assets) {
  return read_scene(parse_text(text, to_text(file)), text, file, pack, assets);
}

std::variant<Scene, Pack> parse_scene_or_pack(std::string_view text, const Path& file,
                                              const Pack& pack, const Assets& assets) {
  const Value root = parse_text(text, to_text(file));
  if (root.members().size() == 1 && root.find("material") != nullptr)
    return Pack{to_text(file), std::string(text)};
  return read_scene(root, text, file, pack, assets);
}

std::vector<std::string> built_in_scene_names() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embedded_scenes()) names.emplace_back(file.name);
  std::ranges::sort(names);
  return names;
}

Scene built_in_scene(std::string_view name, const Pack& pack) {
  const EmbeddedFiles files = embedded_scenes();
  const auto found = std::ranges::find(files, lower_case(name), &EmbeddedFile::name);
  if (found == files.end()) {
    throw Error(ErrorCode::unknown_name,
                unknown_name_message("file or built-in scene", name, built_in_scene_names()));
  }
  return parse_scene(found->bytes, fmt::format("{}.toml", found->name), pack);
}

}  // namespace alluvium::io
