#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gpu/gpu.hpp"
#include "studio/runner.hpp"
#include "studio/setting.hpp"

namespace alluvium::desktop {

/// Before scaling.
inline constexpr int panel_width = 256;
inline constexpr int panel_height = 610;

enum class Overlay : std::uint8_t { none, help, scenes };

/// What the user has chosen. The panel and the keys both change it.
struct Controls {
  sand::MaterialId material = sand::empty_id;
  int brush_size = studio::brush_size.initial;
  bool paused = false;
  Overlay overlay = Overlay::none;

  void toggle(Overlay which) { overlay = overlay == which ? Overlay::none : which; }
};

struct SceneEntry {
  std::string name;
  std::string about;
};

struct PanelView {
  const sand::Materials& materials;
  const sand::Palette& palette;
  const std::vector<SceneEntry>& scenes;
  const gpu::AdapterInfo& adapter;
  studio::Status status;
  double fps = 0;  ///< 0 until it has been measured.
};

/// Lays out the side panel and any overlay, and returns the commands that the user gave there.
[[nodiscard]] std::vector<studio::Command> show_panel(Controls& controls, const PanelView& view);

}  // namespace alluvium::desktop
