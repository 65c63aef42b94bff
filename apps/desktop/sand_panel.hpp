#pragma once

#include <vector>

#include "desktop/mode.hpp"
#include "studio/sandbox.hpp"
#include "studio/setting.hpp"

namespace alluvium::desktop {

/// What the user has chosen. The panel and the keys both change it.
struct Controls {
  sand::MaterialId material = sand::empty_id;
  int brush_size = studio::brush_size.initial;
  bool paused = false;
};

struct PanelView {
  const sand::Materials& materials;
  const sand::Palette& palette;
  const gpu::AdapterInfo& adapter;
  studio::Status status;
  double fps = 0;  ///< 0 until it has been measured.
};

/// Lays out the side panel, and returns the commands that the user gave there.
[[nodiscard]] std::vector<studio::Command> show_sand_panel(Shell& shell, Controls& controls,
                                                           const PanelView& view);

}  // namespace alluvium::desktop
