#include "desktop/window.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "core/error.hpp"
#include "core/text.hpp"

namespace alluvium::desktop {
namespace {

[[noreturn]] void no_window(std::string_view cause) {
  throw Error(ErrorCode::no_window,
              fmt::format("cannot open a window: {}. `alluvium run` needs no display", cause));
}

}  // namespace

Window::Library::Library() {
  SDL_SetAppMetadata("Alluvium", nullptr, "alluvium");
  SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
#ifdef __linux__
  // With XInput2, SDL misses the release of the second of two drags that end outside the window.
  SDL_SetHint("SDL_VIDEO_X11_XINPUT2", "0");
  // Asked to connect with neither of these, libwayland prints an error although X11 then works.
  if (SDL_getenv("XDG_RUNTIME_DIR") == nullptr && SDL_getenv("WAYLAND_DISPLAY") == nullptr) {
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "x11");
  }
#endif
  if (!SDL_Init(SDL_INIT_VIDEO)) no_window(SDL_GetError());
}

Window::Window(int width, int height) {
  const SDL_DisplayID display = SDL_GetPrimaryDisplay();
  SDL_Rect screen{0, 0, 1280, 720};
  SDL_GetDisplayUsableBounds(display, &screen);
  const double scale = std::max(SDL_GetDisplayContentScale(display), 1.0F);
  const auto side = [&](int wanted, int usual, int most) {
    return std::min(
        static_cast<int>(std::lround((wanted > 0 ? std::max(wanted, 400) : usual) * scale)), most);
  };
  // The usual size shows the usual world at three pixels a cell.
  window_.reset(SDL_CreateWindow("Alluvium", side(width, 1760, screen.w),
                                 side(height, 940, screen.h),
                                 SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY));
  if (!window_) no_window(SDL_GetError());
  SDL_SetWindowMinimumSize(handle(), std::min(640, screen.w), std::min(400, screen.h));
}

void Window::note_size(int& width, int& height) const {
  if ((SDL_GetWindowFlags(handle()) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)) != 0) return;
  width = static_cast<int>(std::lround(static_cast<float>(pixels().width) / scale()));
  height = static_cast<int>(std::lround(static_cast<float>(pixels().height) / scale()));
}

void Window::set_title(const std::string& title) const {
  if (title != SDL_GetWindowTitle(handle())) SDL_SetWindowTitle(handle(), title.c_str());
}

void Window::toggle_full_screen() const {
  SDL_SetWindowFullscreen(handle(), (SDL_GetWindowFlags(handle()) & SDL_WINDOW_FULLSCREEN) == 0);
}

void Window::limit_side(int largest) {
  largest_side_ = largest;
  const auto side = static_cast<int>(static_cast<float>(largest) / pixel_density());
  SDL_SetWindowMaximumSize(handle(), side, side);
}

gpu::NativeWindow Window::native() const {
  using System = gpu::NativeWindow::System;
  const SDL_PropertiesID properties = SDL_GetWindowProperties(handle());
  const auto pointer = [&](const char* name) {
    return SDL_GetPointerProperty(properties, name, nullptr);
  };
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (driver == "x11") {
    const auto window = static_cast<std::uint64_t>(
        SDL_GetNumberProperty(properties, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0));
    return {System::x11, pointer(SDL_PROP_WINDOW_X11_DISPLAY_POINTER), nullptr, window};
  }
  if (driver == "wayland")
    return {System::wayland, pointer(SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER),
            pointer(SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER)};
  if (driver == "windows")
    return {System::windows, pointer(SDL_PROP_WINDOW_WIN32_INSTANCE_POINTER),
            pointer(SDL_PROP_WINDOW_WIN32_HWND_POINTER)};
  if (driver == "cocoa")
    return {System::metal, nullptr, SDL_Metal_GetLayer(SDL_Metal_CreateView(handle()))};
  no_window("no X11 or Wayland display was found");
}

gpu::Region Window::pixels() const {
  gpu::Region region;
  SDL_GetWindowSizeInPixels(handle(), &region.width, &region.height);
  return region.within({largest_side_, largest_side_});
}

double Window::refresh_rate() const {
  const SDL_DisplayMode* mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(handle()));
  return mode != nullptr && mode->refresh_rate >= 24 ? mode->refresh_rate : 60;
}

bool Window::visible() const {
  return (SDL_GetWindowFlags(handle()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED)) == 0;
}

}  // namespace alluvium::desktop
