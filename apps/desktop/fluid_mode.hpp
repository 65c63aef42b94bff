#pragma once

#include "desktop/mode.hpp"
#include "studio/fluid_editor.hpp"
#include "studio/runner.hpp"

namespace alluvium::desktop {

class FluidMode final : public Mode {
 public:
  FluidMode(Shell& shell, std::string name, const fluid::Scene& scene,
            const fluid::Execution& execution, bool fit);

  [[nodiscard]] studio::FluidEditor& editor() override { return editor_; }
  [[nodiscard]] std::string scene_name() const override { return name_; }
  void suspend(bool suspended) override { runner_.suspend(suspended); }

  void begin_frame(double seconds_since_last) override;
  void show_panel(const studio::Controls& controls) override;
  void show_timeline(float width) override;
  void end_frame() override;
  void draw(gpu::Pass& pass) override { renderer_.draw(pass); }

 private:
  Shell& shell_;
  std::string name_;
  studio::FluidEditor editor_;
  render::FluidRenderer renderer_;
  studio::Runner<studio::FluidSandbox> runner_;  ///< Last, so that its thread stops first.
};

}  // namespace alluvium::desktop
