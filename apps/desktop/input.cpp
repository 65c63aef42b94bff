#include "desktop/input.hpp"

#include <imgui_internal.h>

#include "core/text.hpp"

namespace alluvium::desktop {
namespace {

constexpr SDL_Keymod control_keys = SDL_KMOD_CTRL | SDL_KMOD_GUI;

bool is_sign(SDL_Keycode code) {
  return code > ' ' && code < 127 && SDL_isalpha(static_cast<int>(code)) == 0;
}

/// Whether one of ImGui's windows, such as a notice, lies over that pixel.
bool is_covered(studio::Pixel pixel) {
  ImGuiWindow* window = nullptr;
  ImGui::FindHoveredWindowEx({static_cast<float>(pixel.x), static_cast<float>(pixel.y)}, true,
                             &window, nullptr);
  return window != nullptr;
}

std::string usual_name(const std::string& name) {
  if (name == "Return" || name == "Keypad Enter") return "Enter";
  return name == "Escape" ? "Esc" : name;
}

std::string name_of_keys(const SDL_KeyboardEvent& key) {
  const char* const control = (key.mod & control_keys) != 0 ? "Ctrl+" : "";
  // Layouts differ in which signs need Shift or AltGr, so those keys are part of the sign.
  SDL_Keycode sign =
      SDL_GetKeyFromScancode(key.scancode, key.mod & (SDL_KMOD_SHIFT | SDL_KMOD_MODE), false);
  // In another script, SDL names a key as on a US keyboard, but only without Shift.
  if (sign > 127 && (key.mod & SDL_KMOD_SHIFT) != 0) {
    if (key.key == SDLK_COMMA) sign = '<';
    if (key.key == SDLK_PERIOD) sign = '>';
    if (key.key == SDLK_SLASH) sign = '?';
  }
  if (key.key == SDLK_KP_PLUS) sign = '+';
  if (key.key == SDLK_KP_MINUS) sign = '-';
  if (key.key >= SDLK_0 && key.key <= SDLK_9 && (key.mod & (SDL_KMOD_SHIFT | SDL_KMOD_MODE)) == 0)
    sign = key.key;
  if (is_sign(sign)) return fmt::format("{}{}", control, static_cast<char>(sign));
  return fmt::format("{}{}{}{}", control, (key.mod & SDL_KMOD_ALT) != 0 ? "Alt+" : "",
                     (key.mod & SDL_KMOD_SHIFT) != 0 ? "Shift+" : "",
                     usual_name(SDL_GetKeyName(key.key)));
}

}  // namespace

void pass_keys(const SDL_Event& event, bool typing, studio::Session& session) {
  if (event.type == SDL_EVENT_WINDOW_FOCUS_LOST) session.release_keys();
  if (event.type != SDL_EVENT_KEY_UP && (event.type != SDL_EVENT_KEY_DOWN || typing)) return;
  session.hold(usual_name(SDL_GetScancodeName(event.key.scancode)), event.key.down);
  if (event.key.down) session.press(name_of_keys(event.key), event.key.repeat);
}

bool CanvasPointer::place(const Shell& shell, studio::Editor& editor) const {
  const bool has_pointer =
      shell.session.takes_pointer() &&
      (held_button_ != 0 ||
       (!held_elsewhere_ && shell.layout().canvas.contains(pixel_.x, pixel_.y) &&
        !is_covered(pixel_)));
  const SDL_Keymod keys = SDL_GetModState();
  if (has_pointer) {
    editor.move(pixel_, {(keys & SDL_KMOD_SHIFT) != 0, (keys & control_keys) != 0,
                         (keys & SDL_KMOD_ALT) != 0});
  } else {
    editor.leave();
  }
  return has_pointer;
}

void CanvasPointer::let_go(studio::Editor& editor) {
  if (std::exchange(held_button_, 0) != 0) editor.release();
}

void CanvasPointer::handle(const SDL_Event& event, const Shell& shell) {
  studio::Editor& editor = shell.session.view().editor();
  const float density = shell.window.pixel_density();
  const SDL_MouseButtonEvent& button = event.button;
  switch (event.type) {
    case SDL_EVENT_MOUSE_MOTION:
      pixel_ = {event.motion.x * density, event.motion.y * density};
      break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
      pixel_ = {button.x * density, button.y * density};
      if (held_button_ != 0 || button.button > SDL_BUTTON_RIGHT) return;
      held_elsewhere_ = false;
      held_elsewhere_ = !place(shell, editor);
      if (held_elsewhere_) return;
      held_button_ = button.button;
      editor.press(static_cast<studio::Button>(button.button - SDL_BUTTON_LEFT));
      return;
    case SDL_EVENT_MOUSE_BUTTON_UP:
      if (button.button == held_button_) let_go(editor);
      held_elsewhere_ = false;
      break;
    case SDL_EVENT_MOUSE_WHEEL:
      // With Shift, some systems turn the wheel sideways.
      if (place(shell, editor))
        editor.wheel(event.wheel.y == 0 && (SDL_GetModState() & SDL_KMOD_SHIFT) != 0
                         ? -event.wheel.x
                         : event.wheel.y);
      return;
    case SDL_EVENT_WINDOW_MOUSE_LEAVE:
      if (held_button_ == 0) pixel_ = {-1, -1};
      break;
    case SDL_EVENT_WINDOW_FOCUS_LOST: let_go(editor); break;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP: break;
    default: return;
  }
  if (event.type == SDL_EVENT_MOUSE_MOTION) shell.session.take_tool_from_keys();
  if (!shell.session.keys_have_tool()) place(shell, editor);
}

}  // namespace alluvium::desktop
