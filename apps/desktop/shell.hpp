#pragma once

#include <SDL3/SDL.h>

#include <algorithm>
#include <cstdint>
#include <string>

#include "desktop/ui_renderer.hpp"
#include "desktop/window.hpp"
#include "studio/session/frame_pacer.hpp"
#include "studio/session/session.hpp"

namespace alluvium::desktop {

/// ImGui lays a new window out over two frames, and gives a text field the keyboard over three.
inline constexpr int frames_after_input = 5;

/// The parts of the window, in pixels.
struct Layout {
  float scale = 1;  ///< Of text and controls.
  gpu::Region top_bar;
  gpu::Region panel;
  gpu::Region bottom_bar;
  gpu::Region canvas;

  /// The scale is less than is wanted if the controls would not fit.
  Layout(gpu::Region window, float wanted_scale)
      : scale(std::clamp(std::min(static_cast<float>(window.width) / 880,
                                  static_cast<float>(window.height) / 480),
                         0.5F, std::max(wanted_scale, 0.5F))) {
    const auto top = static_cast<int>(44 * scale);
    const auto left = static_cast<int>(288 * scale);
    const auto bottom = static_cast<int>(68 * scale);
    top_bar = {0, 0, window.width, top};
    panel = {0, top, left, window.height - top};
    bottom_bar = {left, window.height - bottom, window.width - left, bottom};
    canvas = {left, top, std::max(window.width - left, 1),
              std::max(window.height - top - bottom, 1)};
  }
};

/// What the app shares with its panels and dialogs.
struct Shell {
  const Window& window;
  gpu::Device& device;
  UiRenderer& ui_renderer;
  studio::Preferences& preferences;
  studio::Session& session;
  studio::FramePacer pacer;

  [[nodiscard]] Layout layout() const {
    return {window.pixels(),
            window.scale() * static_cast<float>(preferences.interface_scale) / 100};
  }
};

/// Makes the event loop draw a frame. Any thread may call it.
inline void wake_window() {
  SDL_Event event{.type = SDL_EVENT_USER};
  SDL_PushEvent(&event);
}

}  // namespace alluvium::desktop
