#pragma once

#include <map>

#include "desktop/shell.hpp"
#include "desktop/widgets.hpp"
#include "studio/disk/folder_storage.hpp"

namespace alluvium::desktop {

/// The user's own worlds as cards. A thumbnail is read when its card comes into sight.
class LibraryView {
 public:
  LibraryView(Shell& shell, studio::FolderStorage& storage) : shell_(shell), storage_(storage) {}

  void show();
  void forget_thumbnails();

 private:
  void show_heading(const studio::LibraryPage& page);
  void show_world(const studio::LibraryPage::Card& card, float width);

  Shell& shell_;
  studio::FolderStorage& storage_;
  std::map<std::string, Thumbnail> thumbnails_;
};

}  // namespace alluvium::desktop
