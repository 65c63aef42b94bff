#pragma once

#include "engine/pump.hpp"
#include "engine/stage.hpp"
#include "studio/fluid_editor.hpp"

namespace alluvium::web {

class FluidStage final : public Stage {
 public:
  FluidStage(gpu::Device& device, studio::Preferences& preferences, const fluid::Scene& scene,
             studio::FluidSandbox sandbox, gpu::Region canvas);

  /// In place of one that was lost. The accelerator may be null.
  void use_device(gpu::Device& device, fluid::Accelerator accelerator);

  [[nodiscard]] studio::FluidEditor& editor() override { return editor_; }
  [[nodiscard]] std::optional<std::int64_t> wait() const override { return pump_.wait(); }
  void rest() override { pump_.rest(); }
  [[nodiscard]] Json draw(gpu::Region canvas) override;
  [[nodiscard]] Json panel() override;
  [[nodiscard]] Json readouts() const override;
  bool turn(bool may_publish) override;
  void pause() override { pump_.send(studio::SetPaused{}); }
  void advance(std::int64_t count) override;
  [[nodiscard]] io::Scene save() override { return pump_.sandbox().save(); }
  [[nodiscard]] Json summary() override;

 private:
  gpu::Device* device_;
  Pump<studio::FluidSandbox> pump_;
  studio::FluidEditor editor_;
  std::unique_ptr<render::FluidRenderer> renderer_;
};

}  // namespace alluvium::web
