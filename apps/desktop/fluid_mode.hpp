#pragma once

#include "desktop/mode.hpp"
#include "studio/fluid_editor.hpp"
#include "studio/runner.hpp"

namespace alluvium::desktop {

class FluidMode final : public Mode {
 public:
  FluidMode(Shell& shell, const fluid::Scene& scene, const fluid::Execution& execution, bool fit);

  [[nodiscard]] studio::FluidEditor& editor() override { return editor_; }
  [[nodiscard]] studio::WorldKind kind() const override { return studio::WorldKind::fluid; }
  [[nodiscard]] std::shared_future<io::Scene> capture() override;
  void suspend(bool suspended) override { runner_.suspend(suspended); }

  void begin_frame(double seconds_since_last) override;
  void show_panel(const studio::Controls& controls) override;
  void show_timeline(float width) override;
  void end_frame() override;
  [[nodiscard]] gpu::Region picture_region() const override { return shell_.layout().canvas; }
  void draw(gpu::Pass& pass) override { renderer_.draw(pass); }

 private:
  Shell& shell_;
  studio::FluidEditor editor_;
  render::FluidRenderer renderer_;
  studio::Runner<studio::FluidSandbox> runner_;  ///< Last, so that its thread stops first.
};

}  // namespace alluvium::desktop
