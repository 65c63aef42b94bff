#pragma once

#include "studio/sand/sand_editor.hpp"
#include "studio/session/world_view.hpp"

namespace alluvium::studio {

class SandView final : public RunningView<Sandbox> {
 public:
  /// `permit` sees each command first, and says whether it may be sent.
  SandView(const Source& source, bool paused, const sand::Execution& execution,
           Preferences& preferences, const Wiring& wiring,
           std::function<bool(const Command&)> permit);

  [[nodiscard]] SandEditor& editor() override { return editor_; }
  void use_device(gpu::Device& device) override;
  bool take_update() override;
  void draw(gpu::Pass& pass) override;
  [[nodiscard]] gpu::Region picture_region() const override;
  void advance(std::int64_t count) override;
  [[nodiscard]] io::Json summary() override;

 private:
  SandEditor editor_;
  std::optional<render::SandRenderer> renderer_;
  double ms_per_tick_ = 0;  ///< Of the last `advance`.
};

}  // namespace alluvium::studio
