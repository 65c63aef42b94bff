#pragma once

#include "desktop/mode.hpp"

// The fixed parts of the window round the canvas. They are the same in both modes.

namespace alluvium::desktop {

/// The app's own actions.
struct Navigation {
  studio::Action sand;
  studio::Action fluid;
  studio::Action gallery;
  studio::Action file;
  studio::Action record;
  studio::Action settings;
  studio::Action help;
};

void show_top_bar(const Shell& shell, const Mode& mode, const studio::Controls& controls,
                  const Navigation& navigation);
void show_side_panel(const Shell& shell, Mode& mode, const studio::Controls& controls);
void show_bottom_bar(const Shell& shell, Mode& mode, const studio::Controls& controls);

}  // namespace alluvium::desktop
