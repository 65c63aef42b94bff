#pragma once

#include <SDL3/SDL.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "desktop/window.hpp"
#include "gpu/gpu.hpp"
#include "studio/frame_pacer.hpp"

namespace alluvium::desktop {

/// Before scaling.
inline constexpr int panel_width = 256;
inline constexpr int panel_height = 624;

enum class Overlay : std::uint8_t { none, help, scenes };

/// What the app shares with the mode that it is in.
struct Shell {
  const Window& window;
  gpu::Device& device;
  studio::FramePacer pacer;
  Overlay overlay = Overlay::none;

  void toggle(Overlay which) { overlay = overlay == which ? Overlay::none : which; }

  /// The window, less the panel.
  [[nodiscard]] gpu::Region canvas() const {
    const auto left = static_cast<int>(panel_width * window.scale());
    return {left, 0, std::max(window.pixels().width - left, 1),
            std::max(window.pixels().height, 1)};
  }
  [[nodiscard]] bool over_canvas(float pixel_x) const {
    return overlay == Overlay::none && pixel_x >= static_cast<float>(canvas().x);
  }
};

/// Makes the event loop draw a frame. Any thread may call it.
inline void wake_window() {
  SDL_Event event{.type = SDL_EVENT_USER};
  SDL_PushEvent(&event);
}

/// An input, and what it does.
using HelpRow = std::pair<const char*, const char*>;

/// The sand world or the fluid, in the window.
class Mode {
 public:
  Mode() = default;
  virtual ~Mode() = default;
  Mode(const Mode&) = delete;
  Mode& operator=(const Mode&) = delete;

  virtual void handle(const SDL_Event& event) = 0;
  /// Takes what has been simulated, lays out the panel, and gets the picture ready.
  virtual void begin_frame(double seconds_since_last) = 0;
  virtual void draw(gpu::Pass& pass) = 0;
  [[nodiscard]] virtual std::span<const HelpRow> help() const = 0;
};

}  // namespace alluvium::desktop
