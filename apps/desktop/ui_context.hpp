#pragma once

#include <SDL3/SDL.h>

#include "desktop/window.hpp"

namespace alluvium::desktop {

/// Dear ImGui's state and font, and its input from SDL.
class UiContext {
 public:
  explicit UiContext(const Window& window);
  ~UiContext();
  UiContext(const UiContext&) = delete;
  UiContext& operator=(const UiContext&) = delete;

  void handle(const SDL_Event& event) const;
  void begin_frame(float seconds_since_last, float scale);
  void end_frame() const;

  /// Whether a text field has the keyboard.
  [[nodiscard]] bool typing() const;
  /// ImGui takes one change of a button or key in each frame.
  [[nodiscard]] bool has_input_left() const;

 private:
  const Window& window_;
  float scale_ = 0;
};

}  // namespace alluvium::desktop
