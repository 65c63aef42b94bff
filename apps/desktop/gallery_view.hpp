#pragma once

#include <map>
#include <optional>
#include <string>

#include "desktop/shell.hpp"
#include "studio/gallery.hpp"
#include "studio/runner.hpp"

namespace alluvium::desktop {

/// The built-in scenes as cards. Their thumbnails come one by one, and only while it is open.
class GalleryView {
 public:
  explicit GalleryView(Shell& shell);

  void suspend(bool suspended) { stills_.suspend(suspended); }
  /// Returns the scene that was picked.
  [[nodiscard]] std::optional<std::string> show();

 private:
  [[nodiscard]] bool show_card(const studio::GalleryEntry& entry, float width) const;

  Shell& shell_;
  std::vector<studio::GalleryEntry> entries_ = studio::gallery();
  studio::ThumbnailPainter painter_;
  std::map<std::string, ImTextureID> thumbnails_;
  studio::Runner<studio::StillMaker> stills_;  ///< Last, so that its thread stops first.
};

}  // namespace alluvium::desktop
