#pragma once

#include "desktop/sand_panel.hpp"
#include "desktop/shell.hpp"

// The fixed parts of the window round the canvas.

namespace alluvium::desktop {

void show_top_bar(const Shell& shell, const studio::Controls& controls);
void show_side_panel(const Shell& shell, const studio::Controls& controls, SandPanel& sand_panel);
void show_bottom_bar(const Shell& shell, const studio::Controls& controls);

}  // namespace alluvium::desktop
