#include "desktop/ui_context.hpp"

#include <imgui.h>

#include <algorithm>
#include <cfloat>

#include "core/embedded.hpp"

namespace alluvium {
EmbeddedFiles embedded_ui_font();
}

namespace alluvium::desktop {
namespace {

ImGuiStyle make_style(float scale) {
  ImGuiStyle style;
  style.WindowPadding = {14, 12};
  style.FramePadding = {8, 5};
  style.ItemSpacing = {6, 6};
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 5;
  style.WindowBorderSize = 0;
  style.ScrollbarSize = 10;
  style.HoverFlagsForTooltipMouse = ImGuiHoveredFlags_DelayNone;  // An idle window draws no frames.
  style.ScaleAllSizes(scale);
  style.FontSizeBase = 18;
  style.FontScaleDpi = scale;

  const auto paint = [&](std::initializer_list<ImGuiCol> parts, Colour colour) {
    for (const ImGuiCol part : parts)
      style.Colors[part] = ImColor(colour.r, colour.g, colour.b, colour.a);
  };
  paint({ImGuiCol_Text}, {228, 229, 234});
  paint({ImGuiCol_TextDisabled}, {146, 150, 163});
  paint({ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg}, {26, 28, 35});
  paint({ImGuiCol_PopupBg}, {33, 36, 45});
  paint({ImGuiCol_Button, ImGuiCol_FrameBg}, {42, 45, 56});
  paint({ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered, ImGuiCol_Header,
         ImGuiCol_Border, ImGuiCol_Separator},
        {57, 61, 76});
  paint({ImGuiCol_ButtonActive, ImGuiCol_FrameBgActive, ImGuiCol_HeaderActive}, {72, 77, 95});
  paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, accent);
  return style;
}

}  // namespace

UiContext::UiContext(const Window& window) : window_(window) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  const std::string_view font = embedded_ui_font().front().bytes;
  io.Fonts->AddFontFromMemoryTTF(const_cast<char*>(font.data()), static_cast<int>(font.size()), 0,
                                 &config);
}

UiContext::~UiContext() { ImGui::DestroyContext(); }

// No control takes text, and the shortcuts are the app's own, so the pointer is all that ImGui
// needs.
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
      break;
    case SDL_EVENT_MOUSE_WHEEL: io.AddMouseWheelEvent(-event.wheel.x, event.wheel.y); break;
    case SDL_EVENT_WINDOW_MOUSE_LEAVE:
      if (!io.MouseDown[ImGuiMouseButton_Left]) io.AddMousePosEvent(-FLT_MAX, -FLT_MAX);
      break;
    default: break;
  }
}

void UiContext::begin_frame(float seconds_since_last) {
  if (window_.scale() != scale_) {
    scale_ = window_.scale();
    ImGui::GetStyle() = make_style(scale_);
  }
  ImGuiIO& io = ImGui::GetIO();
  const gpu::Region pixels = window_.pixels();
  io.DisplaySize = {static_cast<float>(pixels.width), static_cast<float>(pixels.height)};
  io.DeltaTime = std::max(seconds_since_last, 1e-4F);
  ImGui::NewFrame();
}

}  // namespace alluvium::desktop
