#pragma once

#include "desktop/shell.hpp"
#include "studio/documents.hpp"
#include "studio/editor.hpp"

namespace alluvium::desktop {

/// The sand world or the fluid, in the window: a sandbox on its thread, an editor and a renderer.
class Mode {
 public:
  Mode() = default;
  virtual ~Mode() = default;
  Mode(const Mode&) = delete;
  Mode& operator=(const Mode&) = delete;

  [[nodiscard]] virtual studio::Editor& editor() = 0;
  [[nodiscard]] virtual studio::WorldKind kind() const = 0;
  /// The world, to be saved.
  [[nodiscard]] virtual std::shared_future<io::Scene> capture() = 0;
  /// While the other mode is shown.
  virtual void suspend(bool suspended) = 0;

  /// Takes what has been simulated.
  virtual void begin_frame(double seconds_since_last) = 0;
  /// Keys that belong to its panel.
  [[nodiscard]] virtual studio::Actions panel_actions() { return {}; }
  /// The side panel, below the tools.
  virtual void show_panel(const studio::Controls& controls) = 0;
  virtual void show_timeline(float width) = 0;
  /// For the status line and the top bar.
  [[nodiscard]] virtual std::string reading() const { return {}; }
  [[nodiscard]] virtual std::string zoom() const { return {}; }
  /// Lays out what goes over the canvas, and gets the picture ready.
  virtual void end_frame() = 0;
  /// What the world covers of the canvas.
  [[nodiscard]] virtual gpu::Region picture_region() const = 0;
  virtual void draw(gpu::Pass& pass) = 0;
};

}  // namespace alluvium::desktop
