#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "fluid/scene.hpp"
#include "io/files.hpp"
#include "sand/scene.hpp"

namespace alluvium::io {

using Scene = std::variant<sand::Scene, fluid::Scene>;

inline constexpr std::size_t max_scene_bytes = std::size_t{16} << 20;

/// A file of materials to add or change. Without a text, it changes nothing.
struct Pack {
  std::string file;
  std::string text;

  [[nodiscard]] static Pack read(const Path& path);
  [[nodiscard]] std::shared_ptr<const sand::Materials> over(
      std::shared_ptr<const sand::Materials> materials = sand::Materials::built_in()) const;
};

/// Reads the TOML of a scene. Messages name `file`, and pictures are looked for beside it. A sand
/// scene's own materials go over the pack's.
[[nodiscard]] Scene parse_scene(std::string_view text, const Path& file, const Pack& pack = {});
/// The same, but a text that has nothing but materials is a pack. Those are checked when it is
/// used.
[[nodiscard]] std::variant<Scene, Pack> parse_scene_or_pack(std::string_view text, const Path& file,
                                                            const Pack& pack = {});

/// In alphabetical order.
[[nodiscard]] std::vector<std::string> built_in_scene_names();
[[nodiscard]] Scene built_in_scene(std::string_view name, const Pack& pack = {});

/// For a name whose kind is known.
template <class Kind>
[[nodiscard]] Kind built_in(std::string_view name) {
  return std::get<Kind>(built_in_scene(name));
}

/// A picture is not yet a world: that takes a size and a style.
struct PictureInput {
  Picture picture;
  bool photograph = false;  ///< It is of a kind that does not hold materials' exact colours.

  /// One cell for each pixel; but a photograph, or what is past a world's limit, is made smaller.
  [[nodiscard]] sand::WorldDef usual_world() const;
};

using Input = std::variant<Scene, PictureInput, Pack>;

/// Opens what the user named: a scene file, a save, a picture, a mesh or a pack or, if there is no
/// such file, a built-in scene. All but a mesh are told by what they hold, not by their names.
[[nodiscard]] Input open_input(std::string_view input, const Pack& pack = {});

/// The same, with a picture made into its usual world, and a pack into an empty one.
[[nodiscard]] Scene load_input(std::string_view input);

[[nodiscard]] inline bool is_saved(const Scene& scene) {
  return std::visit([](const auto& kind) { return kind.saved != nullptr; }, scene);
}

}  // namespace alluvium::io
