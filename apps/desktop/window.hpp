#pragma once

#include <SDL3/SDL.h>

#include <limits>
#include <memory>
#include <string>

#include "gpu/gpu.hpp"

namespace alluvium::desktop {

/// SDL, and its one window. All sizes and positions outside this class are in real pixels.
class Window {
 public:
  /// The size is before the screen's scale. With none, it is large, but within the screen.
  Window(int width, int height);

  /// Gives the size, in the same terms, unless the window fills the screen.
  void note_size(int& width, int& height) const;
  void set_title(const std::string& title) const;
  void toggle_full_screen() const;
  /// No side is to have more pixels. Where the system makes it larger anyway, `pixels` is a part.
  void limit_side(int largest);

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
  int largest_side_ = std::numeric_limits<int>::max();
  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
};

}  // namespace alluvium::desktop
