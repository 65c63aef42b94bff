#pragma once

#include <SDL3/SDL.h>

#include <memory>

#include "gpu/gpu.hpp"

namespace alluvium::desktop {

/// SDL, and its one window. All sizes and positions outside this class are in real pixels.
class Window {
 public:
  /// Sized to show a world of that many cells at a whole number of pixels each, if the screen
  /// allows, beside a panel. `panel_width` and `min_height` are before any scaling.
  Window(int world_width, int world_height, int panel_width, int min_height);

  [[nodiscard]] SDL_Window* handle() const { return window_.get(); }
  [[nodiscard]] gpu::NativeWindow native() const;
  [[nodiscard]] gpu::Region pixels() const;
  /// Pixels for each unit of the positions in SDL's events.
  [[nodiscard]] float pixel_density() const { return SDL_GetWindowPixelDensity(handle()); }
  /// How much larger than usual the user wants text and controls, in pixels.
  [[nodiscard]] float scale() const { return SDL_GetWindowDisplayScale(handle()); }
  [[nodiscard]] double refresh_rate() const;
  [[nodiscard]] bool visible() const;

 private:
  struct Library {
    Library();
    ~Library() { SDL_Quit(); }
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
  };

  Library library_;
  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
};

}  // namespace alluvium::desktop
