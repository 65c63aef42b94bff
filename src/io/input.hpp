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

/// Opens what the user named: a scene file or a PNG picture or, if there is no such file, a
/// built-in scene. A file is told by what it holds, not by its name.
[[nodiscard]] Scene load_input(std::string_view input);

}  // namespace alluvium::io
