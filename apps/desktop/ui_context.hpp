#pragma once

#include <SDL3/SDL.h>

#include "core/picture.hpp"
#include "desktop/window.hpp"

namespace alluvium::desktop {

/// Around the world, where it does not fill its part of the window.
inline constexpr Colour backdrop{14, 15, 19};
inline constexpr Colour accent{232, 190, 104};

/// Dear ImGui's state, font and theme, and its input from SDL.
class UiContext {
 public:
  explicit UiContext(const Window& window);
  ~UiContext();
  UiContext(const UiContext&) = delete;
  UiContext& operator=(const UiContext&) = delete;

  void handle(const SDL_Event& event) const;
  void begin_frame(float seconds_since_last);

 private:
  const Window& window_;
  float scale_ = 0;
};

}  // namespace alluvium::desktop
