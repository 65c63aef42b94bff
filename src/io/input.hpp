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

/// Reads the TOML of a scene. Messages name `file`, and pictures are looked for beside it.
[[nodiscard]] Scene parse_scene(std::string_view text, const Path& file);

/// In alphabetical order.
[[nodiscard]] std::vector<std::string> built_in_scene_names();
[[nodiscard]] Scene built_in_scene(std::string_view name);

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

using Input = std::variant<Scene, PictureInput>;

/// Opens what the user named: a scene file, a save, a picture or a mesh or, if there is no such
/// file, a built-in scene. All but a mesh are told by what they hold, not by their names.
[[nodiscard]] Input open_input(std::string_view input);

/// The same, with a picture made into its usual world.
[[nodiscard]] Scene load_input(std::string_view input);

[[nodiscard]] inline bool is_saved(const Scene& scene) {
  return std::visit([](const auto& kind) { return kind.saved != nullptr; }, scene);
}

}  // namespace alluvium::io
