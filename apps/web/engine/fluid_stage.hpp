#pragma once

#include "engine/pump.hpp"
#include "engine/stage.hpp"
#include "studio/fluid_editor.hpp"

namespace alluvium::web {

class FluidStage final : public Stage {
 public:
  FluidStage(gpu::Device& device, studio::Preferences& preferences, const fluid::Scene& scene,
             const fluid::Execution& execution, gpu::Region canvas, bool fit);

  /// The world, to start again from on another device. One that was solved on a lost GPU is as it
  /// was last saved.
  [[nodiscard]] fluid::Scene survivor();

  [[nodiscard]] studio::FluidEditor& editor() override { return editor_; }
  [[nodiscard]] std::optional<std::int64_t> wait() const override { return pump_.wait(); }
  void rest() override { pump_.rest(); }
  [[nodiscard]] Json draw(gpu::Region canvas) override;
  [[nodiscard]] Json panel() override;
  [[nodiscard]] Json readouts() const override;
  bool turn(bool may_publish) override;
  void pause() override { pump_.send(studio::SetPaused{}); }
  void advance(std::int64_t count) override;
  [[nodiscard]] io::Scene save() override;
  [[nodiscard]] Json summary() override;

 private:
  gpu::Device& device_;
  bool on_gpu_;
  fluid::Scene last_saved_;
  Pump<studio::FluidSandbox> pump_;
  studio::FluidEditor editor_;
  render::FluidRenderer renderer_;
};

}  // namespace alluvium::web
