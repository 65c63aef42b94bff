#pragma once

#include <vector>

#include "desktop/mode.hpp"
#include "studio/fluid_sandbox.hpp"

namespace alluvium::desktop {

/// What the left button does.
enum class FluidTool : std::uint8_t { pull, push, tilt, orbit };

/// What the user has chosen. The panel, the keys and the mouse all change it.
struct FluidChoices {
  studio::FluidControls controls;
  FluidTool tool = FluidTool::pull;
  render::FluidLook look = render::FluidLook::water;
  double field_of_view = studio::field_of_view.initial;
  double particles = 0;  ///< While its slider is held.
};

struct FluidPanelView {
  const studio::FluidStatus& status;
  fluid::Point first_size;
  bool on_gpu;
};

/// Lays out the side panel, and returns the commands that the user gave there.
[[nodiscard]] std::vector<studio::FluidCommand> show_fluid_panel(Shell& shell,
                                                                 FluidChoices& choices,
                                                                 const FluidPanelView& view);

/// Over the canvas.
void show_legend(const Shell& shell, const std::string& name, const render::Legend& legend);
void show_message(const Shell& shell, const std::string& message);

}  // namespace alluvium::desktop
