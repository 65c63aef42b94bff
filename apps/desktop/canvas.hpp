#pragma once

#include "desktop/shell.hpp"

namespace alluvium::desktop {

/// What the editor has to say over the world: its draw list, message and legend.
void show_over_canvas(const Shell& shell, ShownPicture& image);

}  // namespace alluvium::desktop
