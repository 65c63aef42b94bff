#include "desktop/ui_context.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <utility>

#include "core/embedded.hpp"
#include "desktop/theme.hpp"

namespace alluvium {
EmbeddedFiles embedded_ui_font();
}

namespace alluvium::desktop {
namespace {

/// Those that a text field uses. The shortcuts are the app's own.
constexpr auto editing_keys =
    std::to_array<std::pair<SDL_Keycode, ImGuiKey>>({{SDLK_LEFT, ImGuiKey_LeftArrow},
                                                     {SDLK_RIGHT, ImGuiKey_RightArrow},
                                                     {SDLK_UP, ImGuiKey_UpArrow},
                                                     {SDLK_DOWN, ImGuiKey_DownArrow},
                                                     {SDLK_PAGEUP, ImGuiKey_PageUp},
                                                     {SDLK_PAGEDOWN, ImGuiKey_PageDown},
                                                     {SDLK_HOME, ImGuiKey_Home},
                                                     {SDLK_END, ImGuiKey_End},
                                                     {SDLK_DELETE, ImGuiKey_Delete},
                                                     {SDLK_BACKSPACE, ImGuiKey_Backspace},
                                                     {SDLK_RETURN, ImGuiKey_Enter},
                                                     {SDLK_KP_ENTER, ImGuiKey_KeypadEnter},
                                                     {SDLK_ESCAPE, ImGuiKey_Escape},
                                                     {SDLK_A, ImGuiKey_A},
                                                     {SDLK_C, ImGuiKey_C},
                                                     {SDLK_V, ImGuiKey_V},
                                                     {SDLK_X, ImGuiKey_X},
                                                     {SDLK_Y, ImGuiKey_Y},
                                                     {SDLK_Z, ImGuiKey_Z}});

void add_key(ImGuiIO& io, const SDL_KeyboardEvent& key) {
  io.AddKeyEvent(ImGuiMod_Ctrl, (key.mod & SDL_KMOD_CTRL) != 0);
  io.AddKeyEvent(ImGuiMod_Shift, (key.mod & SDL_KMOD_SHIFT) != 0);
  io.AddKeyEvent(ImGuiMod_Super, (key.mod & SDL_KMOD_GUI) != 0);
  // Slow frames must not fall behind a key that is held.
  const bool behind = key.repeat && !ImGui::GetCurrentContext()->InputEventsQueue.empty();
  for (const auto& [code, own] : editing_keys) {
    if (code != key.key || !key.down || !io.WantTextInput || behind) continue;
    // ImGui ends a frame's input at the release, and so cannot see Ctrl let go before it acts.
    io.AddKeyEvent(own, true);
    io.AddKeyEvent(own, false);
  }
}

}  // namespace

UiContext::UiContext(const Window& window) : window_(window) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  const std::string_view font = embedded_ui_font().front().bytes;
  io.Fonts->AddFontFromMemoryTTF(const_cast<char*>(font.data()), static_cast<int>(font.size()), 0,
                                 &config);

  ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
  platform.Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) {
    SDL_SetClipboardText(text);
  };
  platform.Platform_GetClipboardTextFn = [](ImGuiContext*) -> const char* {
    static std::unique_ptr<char, decltype(&SDL_free)> text(nullptr, SDL_free);
    text.reset(SDL_GetClipboardText());
    return text.get();
  };
}

UiContext::~UiContext() { ImGui::DestroyContext(); }

void UiContext::handle(const SDL_Event& event) const {
  ImGuiIO& io = ImGui::GetIO();
  const float density = window_.pixel_density();
  switch (event.type) {
    case SDL_EVENT_MOUSE_MOTION:
      io.AddMousePosEvent(event.motion.x * density, event.motion.y * density);
      break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
      io.AddMousePosEvent(event.button.x * density, event.button.y * density);
      if (event.button.button == SDL_BUTTON_LEFT)
        io.AddMouseButtonEvent(ImGuiMouseButton_Left, event.button.down);
      if (event.button.button == SDL_BUTTON_RIGHT)
        io.AddMouseButtonEvent(ImGuiMouseButton_Right, event.button.down);
      break;
    case SDL_EVENT_MOUSE_WHEEL: io.AddMouseWheelEvent(-event.wheel.x, event.wheel.y); break;
    case SDL_EVENT_WINDOW_MOUSE_LEAVE:
      if (!io.MouseDown[ImGuiMouseButton_Left]) io.AddMousePosEvent(-FLT_MAX, -FLT_MAX);
      break;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP: add_key(io, event.key); break;
    case SDL_EVENT_TEXT_INPUT: io.AddInputCharactersUTF8(event.text.text); break;
    default: break;
  }
}

void UiContext::begin_frame(float seconds_since_last, float scale) {
  if (std::exchange(scale_, scale) != scale) ImGui::GetStyle() = theme::make_style(scale);
  ImGuiIO& io = ImGui::GetIO();
  const gpu::Region pixels = window_.pixels();
  io.DisplaySize = {static_cast<float>(pixels.width), static_cast<float>(pixels.height)};
  io.DeltaTime = std::max(seconds_since_last, 1e-4F);
  ImGui::NewFrame();
}

void UiContext::end_frame() const {
  ImGui::Render();
  // Only while it is wanted: an input method would otherwise swallow the shortcuts.
  if (typing() != SDL_TextInputActive(window_.handle()))
    (typing() ? SDL_StartTextInput : SDL_StopTextInput)(window_.handle());
}

bool UiContext::typing() const { return ImGui::GetIO().WantTextInput; }

bool UiContext::has_input_left() const {
  return !ImGui::GetCurrentContext()->InputEventsQueue.empty();
}

}  // namespace alluvium::desktop
