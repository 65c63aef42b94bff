#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>

#include "desktop/shell.hpp"
#include "desktop/widgets.hpp"
#include "studio/session/gallery.hpp"
#include "studio/session/runner.hpp"

namespace alluvium::desktop {

/// The built-in scenes as cards. Their thumbnails come one by one, and only while it is open.
class GalleryView {
 public:
  explicit GalleryView(Shell& shell);

  void suspend(bool suspended);
  void show();

 private:
  Shell& shell_;
  std::vector<studio::GalleryEntry> entries_ = studio::gallery();
  std::optional<studio::ThumbnailPainter> painter_;  ///< Its renderers take tens of MiB.
  std::deque<studio::Still> unpainted_;
  std::map<std::string, Thumbnail> thumbnails_;
  studio::Runner<studio::StillMaker> stills_;  ///< Last, so that its thread stops first.
};

}  // namespace alluvium::desktop
