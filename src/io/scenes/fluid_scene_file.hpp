#pragma once

#include "core/document.hpp"
#include "io/scenes/assets.hpp"
#include "tank/scene/scene.hpp"

namespace alluvium::io {

/// Of each kind. Every step looks at every obstacle, drain and emitter.
inline constexpr std::size_t max_sections = 1000;

/// Meshes are looked for beside `file`.
[[nodiscard]] fluid::Scene read_fluid_scene(const Value& root, const Path& file,
                                            const Assets& assets);

/// A tank in which a wave meets the mesh.
[[nodiscard]] fluid::Scene mesh_scene(const Path& file, const Assets& assets);

}  // namespace alluvium::io
