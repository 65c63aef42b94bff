#pragma once

#include <SDL3/SDL.h>

#include <string>

#include "desktop/shell.hpp"

namespace alluvium::desktop {

/// By the names that `studio::Action::keys` uses. A Mac's Command key counts as Ctrl. While the
/// user is `typing`, keys are only let go.
void pass_keys(const SDL_Event& event, bool typing, studio::Session& session);

/// Gives the editor the pointer's events over the canvas, and all of a drag that began there. Each
/// is passed on as it comes, so a stroke follows the pointer however slow the frames are.
class CanvasPointer {
 public:
  void handle(const SDL_Event& event, const Shell& shell);

 private:
  /// Says whether the editor has the pointer.
  bool place(const Shell& shell, studio::Editor& editor) const;
  /// Ends a drag as if its button had been let go.
  void let_go(studio::Editor& editor);

  studio::Pixel pixel_{-1, -1};
  int held_button_ = 0;
  bool held_elsewhere_ = false;
};

}  // namespace alluvium::desktop
