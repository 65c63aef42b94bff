#include "desktop/drawing.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace alluvium::desktop {
namespace {

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove |
                                          ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoNav;

}  // namespace

void begin_bar(const char* name, gpu::Region region) {
  ImGui::SetNextWindowPos(point(region.x, region.y));
  ImGui::SetNextWindowSize(point(region.width, region.height));
  ImGui::Begin(name, nullptr,
               fixed_window | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
}

void begin_card(const char* name, gpu::Region region, ImVec2 pivot, ImGuiWindowFlags flags) {
  const float margin = scaled(12);
  const ImVec2 room = point(region.width - (2.0 * margin), region.height - (2.0 * margin));
  const ImVec2 corner = point(region.x, region.y);
  ImGui::SetNextWindowPos(
      {corner.x + margin + (pivot.x * room.x), corner.y + margin + (pivot.y * room.y)},
      ImGuiCond_Always, pivot);
  ImGui::SetNextWindowSizeConstraints({0, 0}, room);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, scaled(8));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {scaled(16), scaled(12)});
  ImGui::Begin(name, nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize | flags);
  ImGui::PopStyleVar(3);
}

void heading(const std::string& text) {
  const TextSize size(24);
  ImGui::TextColored(ImColor(packed(theme::accent)), "%s", text.c_str());
}

void caption(const std::string& text) {
  const TextSize size(theme::small_text_size);
  ImGui::TextDisabled("%s", text.c_str());
}

void note(const std::string& text) {
  ImGui::PushTextWrapPos();
  caption(text);
  ImGui::PopTextWrapPos();
}

void draw_label(const std::string& text, Colour colour, float align, float inset) {
  const ImVec2 corner = ImGui::GetItemRectMin();
  const ImVec2 size = ImGui::GetItemRectSize();
  ImGui::GetWindowDrawList()->AddText(
      {corner.x + inset + (align * (size.x - (2 * inset) - width_of(text))),
       corner.y + std::round((size.y - ImGui::GetFontSize()) / 2)},
      packed(colour), text.c_str());
}

void draw_icon(std::string_view path, ImVec2 centre, float side, Colour colour) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  std::istringstream stream{std::string(path)};
  const auto next_point = [&] {
    ImVec2 at;
    stream >> at.x >> at.y;
    return ImVec2(centre.x + ((at.x - 12) * side / 24), centre.y + ((at.y - 12) * side / 24));
  };
  const auto stroke = [&](bool closed) {
    if (closed && list._Path.Size > 2 &&
        std::hypot(list._Path[0].x - list._Path.back().x, list._Path[0].y - list._Path.back().y) <
            0.01F)
      list._Path.pop_back();
    list.PathStroke(packed(colour), 1.7F * side / 24,
                    closed ? ImDrawFlags_Closed : ImDrawFlags_None);
  };
  for (char command = 0; stream >> command;) {
    if (command == 'M' || command == 'Z') stroke(command == 'Z');
    if (command == 'M' || command == 'L') list.PathLineTo(next_point());
    if (command == 'Q') {
      const ImVec2 control = next_point();
      list.PathBezierQuadraticCurveTo(control, next_point(), 6);
    }
  }
  stroke(false);
}

void draw_picture(ImTextureID texture, int width, int height, ImVec2 corner, ImVec2 box) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, {corner.x + box.x, corner.y + box.y}, packed(theme::backdrop),
                     scaled(5));
  if (texture == ImTextureID_Invalid) return;
  const float scale =
      std::min(box.x / static_cast<float>(width), box.y / static_cast<float>(height));
  const ImVec2 size(std::round(scale * static_cast<float>(width)),
                    std::round(scale * static_cast<float>(height)));
  const ImVec2 from(corner.x + std::floor((box.x - size.x) / 2),
                    corner.y + std::floor((box.y - size.y) / 2));
  list.AddImageRounded(texture, from, {from.x + size.x, from.y + size.y}, {0, 0}, {1, 1},
                       IM_COL32_WHITE, scaled(5));
}

}  // namespace alluvium::desktop
