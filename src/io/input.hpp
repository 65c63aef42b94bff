#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sand/scene.hpp"

namespace alluvium::io {

/// In alphabetical order.
[[nodiscard]] std::vector<std::string> built_in_scene_names();
[[nodiscard]] sand::Scene built_in_scene(std::string_view name);

/// Opens what the user named: a scene file or a PNG picture or, if there is no such file, a
/// built-in scene. A file is told by what it holds, not by its name.
[[nodiscard]] sand::Scene load_input(std::string_view input);

}  // namespace alluvium::io
