#pragma once

#include "engine/fluid_stage.hpp"
#include "engine/sand_stage.hpp"
#include "studio/backend.hpp"
#include "studio/gallery.hpp"
#include "studio/picture_import.hpp"

namespace alluvium::web {

/// What the browser can do.
struct Abilities {
  int threads = 1;
  bool webgpu = false;
  studio::Backend backend = studio::Backend::cpu;  ///< `automatic` is whichever is faster.
};

/// The two worlds of a page, and what they share.
class Session {
 public:
  explicit Session(const Abilities& abilities) : abilities_(abilities) {}

  studio::Preferences preferences;
  std::optional<studio::PictureImport> import;

  /// If this throws, nothing has changed.
  void open(const std::string& name, const io::Scene& scene);
  /// Says whether there is such a world.
  bool show(std::string_view kind);
  /// After the GPU has been lost, and the page has got another.
  void renew_device();
  void set_canvas(int width, int height, double scale);

  /// These throw if there is none.
  [[nodiscard]] Stage& stage(std::string_view kind);
  [[nodiscard]] Stage& shown() { return stage(shown_); }
  [[nodiscard]] SandStage& sand() { return static_cast<SandStage&>(stage("sand")); }

  /// All the controls.
  [[nodiscard]] Json describe(Describer& describer);
  [[nodiscard]] Json draw();
  /// Of a built-in scene. It lasts until the next.
  [[nodiscard]] const gpu::Texture& thumbnail(const std::string& name);

 private:
  [[nodiscard]] fluid::Execution fluid_execution() const;
  void open_fluid(const fluid::Scene& scene, bool fit);
  [[nodiscard]] Stage* find(std::string_view kind);

  Abilities abilities_;
  gpu::Region canvas_{0, 0, 640, 360};
  double scale_ = 1;
  std::unique_ptr<gpu::Device> device_ = std::make_unique<gpu::Device>();
  std::unique_ptr<studio::ThumbnailPainter> painter_;
  gpu::Texture thumbnail_;
  std::unique_ptr<SandStage> sand_;
  std::unique_ptr<FluidStage> fluid_;
  std::string shown_ = "sand";
};

}  // namespace alluvium::web
