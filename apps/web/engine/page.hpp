#pragma once

#include "engine/page_storage.hpp"
#include "studio/fluid/backend.hpp"
#include "studio/session/session.hpp"

namespace alluvium::web {

/// What the browser can do.
struct Abilities {
  int threads = 1;
  bool webgpu = false;
  bool touch = false;
  studio::Backend backend = studio::Backend::cpu;  ///< `automatic` is whichever is faster.
};

/// A session, with the browser for its host.
class Page {
 public:
  explicit Page(const Abilities& abilities);

  /// After the GPU has been lost, and the worker has got another.
  void renew_device();
  void set_canvas(int width, int height, double scale);
  /// Says what is wanted of the browser, and when to call it again.
  [[nodiscard]] Json catch_up();
  /// Returns what is to be painted over the world.
  [[nodiscard]] Json draw(double seconds_since_last);
  /// That of the last draw list which had one.
  [[nodiscard]] const Picture& image() const { return *image_; }
  /// Of a built-in scene. It lasts until the next.
  [[nodiscard]] const gpu::Texture& thumbnail(const std::string& name);

  [[nodiscard]] Outbox& outbox() { return outbox_; }
  [[nodiscard]] PageStorage& storage() { return storage_; }
  [[nodiscard]] studio::Preferences& preferences() { return preferences_; }
  [[nodiscard]] studio::Session& session() { return session_; }

 private:
  [[nodiscard]] studio::Host describe_host();
  [[nodiscard]] fluid::Execution fluid_execution() const;

  Abilities abilities_;
  gpu::Region canvas_{0, 0, 640, 360};
  std::unique_ptr<gpu::Device> device_ = std::make_unique<gpu::Device>();
  std::optional<studio::ThumbnailPainter> painter_;
  gpu::Texture thumbnail_;
  std::shared_ptr<const Picture> image_;
  int images_ = 0;
  studio::DocumentId document_ = 0;
  bool woken_ = false;
  bool has_had_work_ = false;

  Outbox outbox_;
  PageStorage storage_{outbox_};
  studio::Preferences preferences_;
  studio::Session session_{describe_host(), storage_, preferences_};
};

/// Until then, and not below 0; or null.
[[nodiscard]] Json milliseconds_to(std::optional<studio::Session::Time> time);

}  // namespace alluvium::web
