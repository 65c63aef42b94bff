#pragma once

#include "studio/sand/sand_editor.hpp"

namespace alluvium::desktop {

/// The recent past as a bar, with a mark for each action. Dragging along it scrubs.
void show_timeline(studio::SandEditor& editor, float width);

}  // namespace alluvium::desktop
