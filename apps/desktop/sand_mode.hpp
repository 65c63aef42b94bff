#pragma once

#include "desktop/material_editor.hpp"
#include "desktop/mode.hpp"
#include "desktop/sand_panel.hpp"
#include "studio/runner.hpp"

namespace alluvium::desktop {

class SandMode final : public Mode {
 public:
  SandMode(Shell& shell, const studio::Source& source, const sand::Execution& execution);

  [[nodiscard]] studio::SandEditor& editor() override { return editor_; }
  [[nodiscard]] studio::WorldKind kind() const override { return studio::WorldKind::sand; }
  [[nodiscard]] std::shared_future<io::Scene> capture() override;
  void suspend(bool suspended) override { runner_.suspend(suspended); }

  void begin_frame(double seconds_since_last) override;
  [[nodiscard]] studio::Actions panel_actions() override;
  void show_panel(const studio::Controls& controls) override {
    panel_.show(editor_, controls, material_actions());
  }
  void show_material_editor() { material_editor_.show(shell_, editor_); }
  void show_timeline(float width) override;
  [[nodiscard]] std::string reading() const override { return editor_.reading(); }
  [[nodiscard]] std::string zoom() const override { return editor_.zoom_text(); }
  void end_frame() override;
  [[nodiscard]] gpu::Region picture_region() const override;
  void draw(gpu::Pass& pass) override;

 private:
  [[nodiscard]] studio::Actions material_actions();

  Shell& shell_;
  studio::SandEditor editor_;
  render::SandRenderer renderer_;
  SandPanel panel_;
  MaterialEditor material_editor_;
  std::shared_ptr<const sand::Clip> pictured_clip_;
  ShownPicture shown_clip_;
  ImTextureID clip_picture_ = ImTextureID_Invalid;
  studio::Runner<studio::Sandbox> runner_;  ///< Last, so that its thread stops first.
};

}  // namespace alluvium::desktop
