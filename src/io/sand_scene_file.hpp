#pragma once

#include <string>
#include <string_view>

#include "core/document.hpp"
#include "io/files.hpp"
#include "sand/scene.hpp"

namespace alluvium::io {

/// Pictures are looked for beside `file`.
[[nodiscard]] sand::Scene read_sand_scene(const Value& root, const Path& file,
                                          std::shared_ptr<const sand::Materials> materials);

/// A world of that size, with the picture as large as fits.
[[nodiscard]] sand::Scene picture_scene(const Picture& picture, sand::WorldDef def,
                                        const sand::PictureStyle& style = {});

}  // namespace alluvium::io
