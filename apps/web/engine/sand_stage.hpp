#pragma once

#include "engine/pump.hpp"
#include "engine/stage.hpp"
#include "studio/sand_editor.hpp"

namespace alluvium::web {

/// Throws if a page has no room for such a world. The message starts with `what`.
void check_cells(std::string_view what, int width, int height);

class SandStage final : public Stage {
 public:
  SandStage(gpu::Device& device, studio::Preferences& preferences, const studio::Source& source,
            int threads);

  /// After the GPU has been lost.
  void use_device(gpu::Device& device);
  void search(std::string words) { search_ = std::move(words); }

  [[nodiscard]] studio::SandEditor& editor() override { return editor_; }
  [[nodiscard]] std::optional<std::int64_t> wait() const override { return pump_.wait(); }
  void rest() override { pump_.rest(); }
  [[nodiscard]] Json draw(gpu::Region canvas) override;
  [[nodiscard]] Json panel() override;
  [[nodiscard]] Json readouts() const override;
  bool turn(bool may_publish) override;
  void pause() override { editor_.set_paused(true); }
  void advance(std::int64_t count) override;
  [[nodiscard]] io::Scene save() override { return pump_.sandbox().save(); }
  [[nodiscard]] Json summary() override;

 private:
  [[nodiscard]] Json overlay();

  gpu::Device* device_;
  Pump<studio::Sandbox> pump_;
  studio::SandEditor editor_;
  std::unique_ptr<render::SandRenderer> renderer_;
  std::string search_;
  std::shared_ptr<const sand::Clip> clip_;
  int clips_ = 0;  ///< How many there have been.
  double ms_per_tick_ = 0;
};

}  // namespace alluvium::web
