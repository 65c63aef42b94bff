#pragma once

#include "desktop/file_chooser.hpp"
#include "desktop/mode.hpp"
#include "studio/picture_import.hpp"
#include "studio/sand_editor.hpp"

namespace alluvium::desktop {

/// How worlds and pictures get into the window and out of it: dialogs, drops and the clipboard.
class Files {
 public:
  struct Worlds {
    std::function<void(const std::string& name, const io::Scene&)> open;
    /// Null if there is none yet.
    std::function<Mode*(studio::WorldKind)> find;
    /// Shows the sand world, and makes one if need be.
    std::function<studio::SandEditor&()> turn_to_sand;
  };

  Files(Shell& shell, Worlds worlds);

  [[nodiscard]] studio::Documents& documents() { return documents_; }
  [[nodiscard]] studio::Actions actions(studio::WorldKind shown);
  /// What the keys do while one of its overlays is open.
  [[nodiscard]] studio::Actions answers();
  /// Whether the system's clipboard has changed since something was copied in the sand world.
  [[nodiscard]] bool picture_is_newer() const { return clipboard_changed_; }
  void note_copy(const std::shared_ptr<const sand::Clip>& copied);
  void paste_picture();

  void handle(const SDL_Event& event);
  void catch_up();
  /// `menu` is what the file menu lists.
  void show_overlay(const studio::Actions& menu);

 private:
  void import(const std::string& name, const Picture& picture);

  Shell& shell_;
  Worlds worlds_;
  std::optional<studio::PictureImport> import_;
  ShownPicture picture_;
  bool asking_ = false;
  bool clipboard_changed_ = true;
  std::shared_ptr<const sand::Clip> last_copied_;
  studio::Documents documents_;
  FileChooser chooser_;
};

}  // namespace alluvium::desktop
