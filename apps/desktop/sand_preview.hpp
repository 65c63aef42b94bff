#pragma once

#include <imgui.h>

#include "studio/sand_editor.hpp"

namespace alluvium::desktop {

/// Draws over the world what the tool would do, and frames the world and its map.
void draw_preview(const studio::SandEditor& editor, ImTextureID clipboard, float scale);

}  // namespace alluvium::desktop
