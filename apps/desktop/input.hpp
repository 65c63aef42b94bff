#pragma once

#include <SDL3/SDL.h>

#include <string>

#include "desktop/shell.hpp"
#include "studio/editor.hpp"

namespace alluvium::desktop {

/// As `studio::Action::keys` writes them. A Mac's Command key counts as Ctrl.
[[nodiscard]] std::string name_of_keys(const SDL_KeyboardEvent& key);

/// Gives an editor the pointer's events over the canvas, and all of a drag that began there. Each
/// is passed on as it comes, so a stroke follows the pointer however slow the frames are.
class CanvasPointer {
 public:
  void handle(const SDL_Event& event, const Shell& shell, studio::Editor& editor);
  /// Ends a drag as if its button had been let go.
  void let_go(studio::Editor& editor);

 private:
  /// Says whether the editor has the pointer.
  bool place(const Shell& shell, studio::Editor& editor) const;

  studio::Pixel pixel_{-1, -1};
  int held_button_ = 0;
  bool held_elsewhere_ = false;
};

}  // namespace alluvium::desktop
