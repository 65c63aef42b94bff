#pragma once

#include <string>
#include <string_view>

#include "core/document.hpp"
#include "io/scenes/assets.hpp"
#include "sand/world/scene.hpp"

namespace alluvium::io {

/// Pictures are looked for beside `file`.
[[nodiscard]] sand::Scene read_sand_scene(const Value& root, const Path& file,
                                          std::shared_ptr<const sand::Materials> materials,
                                          const Assets& assets);

/// A world of that size, with the picture as large as fits.
[[nodiscard]] sand::Scene picture_scene(const Picture& picture, sand::WorldDef def,
                                        const sand::PictureStyle& style = {});

}  // namespace alluvium::io
