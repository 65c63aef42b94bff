#include "desktop/theme.hpp"

#include <initializer_list>

namespace alluvium::desktop::theme {

ImGuiStyle make_style(float scale) {
  ImGuiStyle style;
  style.WindowPadding = {12, 8};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {4, 4};
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 5;
  style.WindowBorderSize = 0;
  style.WindowMinSize = {1, 1};
  style.ScrollbarSize = 10;
  style.HoverFlagsForTooltipMouse =  // An idle window draws no frames, so it cannot wait.
      ImGuiHoveredFlags_DelayNone | ImGuiHoveredFlags_AllowWhenDisabled;
  style.ScaleAllSizes(scale);
  style.FontSizeBase = text_size;
  style.FontScaleDpi = scale;

  const auto paint = [&](std::initializer_list<ImGuiCol> parts, Colour colour) {
    for (const ImGuiCol part : parts)
      style.Colors[part] = ImColor(colour.r, colour.g, colour.b, colour.a);
  };
  paint({ImGuiCol_Text}, text);
  paint({ImGuiCol_TextDisabled}, dim_text);
  paint({ImGuiCol_WindowBg}, panel);
  paint({ImGuiCol_ScrollbarBg, ImGuiCol_Header}, {0, 0, 0, 0});
  paint({ImGuiCol_PopupBg}, raised);
  paint({ImGuiCol_Button, ImGuiCol_FrameBg}, control);
  paint({ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered, ImGuiCol_Border,
         ImGuiCol_Separator, ImGuiCol_ScrollbarGrab},
        hovered);
  paint({ImGuiCol_ButtonActive, ImGuiCol_FrameBgActive, ImGuiCol_HeaderActive,
         ImGuiCol_ScrollbarGrabHovered},
        pressed);
  paint({ImGuiCol_CheckMark, ImGuiCol_InputTextCursor, ImGuiCol_NavCursor}, accent);
  paint({ImGuiCol_TextSelectedBg}, chosen);
  return style;
}

}  // namespace alluvium::desktop::theme
