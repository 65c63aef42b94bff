#pragma once

#include "studio/fluid/fluid_editor.hpp"
#include "studio/session/world_view.hpp"

namespace alluvium::studio {

class FluidView final : public RunningView<FluidSandbox> {
 public:
  /// How a fluid is solved. It is asked for again when the GPU has been replaced.
  struct Solving {
    std::function<fluid::Execution()> execution = [] { return fluid::Execution(); };
    FluidSandbox::GpuUse gpu_use = FluidSandbox::GpuUse::always;
  };

  FluidView(const FluidSource& source, Solving solving, const gpu::AdapterInfo& adapter,
            gpu::Region canvas, Preferences& preferences, const Wiring& wiring);

  void open(FluidSource source);

  [[nodiscard]] FluidEditor& editor() override { return editor_; }
  void use_device(gpu::Device& device) override;
  bool take_update() override;
  void prepare(int width, int height) override;
  void draw(gpu::Pass& pass) override;
  [[nodiscard]] gpu::Region picture_region() const override { return editor_.view(false).canvas; }
  void advance(std::int64_t count) override { runner_.settle().apply(StepOnce{count}); }
  [[nodiscard]] io::Json summary() override;

 private:
  Solving solving_;
  FluidEditor editor_;
  std::optional<render::FluidRenderer> renderer_;
  bool software_ = false;
};

/// What Restart is to go to in a fluid that has been brought back: the save that it was opened
/// from, if it still has that one's particles, and otherwise a fresh fill.
[[nodiscard]] fluid::Scene start_of(fluid::Scene restored, const fluid::Scene* opened);

}  // namespace alluvium::studio
