#pragma once

#include <string>

#include "io/files/files.hpp"
#include "tank/scene/scene.hpp"

namespace alluvium::io {

/// The TOML of how a scene starts. Of a saved world it has the tank as that was last set, but no
/// particles. Meshes are named as from `folder`, where the file is to go.
///
/// Throws for a shape of which only the distance field is known.
[[nodiscard]] std::string write_fluid_scene(const fluid::Scene& scene, const Path& folder = {});

}  // namespace alluvium::io
