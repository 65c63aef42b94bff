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

void show_legend(gpu::Region canvas, const studio::Legend& legend) {
  const auto& [title, colour_at, labels] = legend;
  begin_card("legend", canvas, {1, 1}, ImGuiWindowFlags_NoInputs);
  ImGui::TextUnformatted(title.c_str());
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(scaled(240), scaled(10));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  constexpr int pieces = 51;
  for (int i = 0; i < pieces; ++i) {
    const double from = static_cast<double>(i) / pieces;
    const double to = from + (1.0 / pieces);
    list.AddRectFilledMultiColor(point(corner.x + (from * size.x), corner.y),
                                 point(corner.x + (to * size.x), corner.y + size.y),
                                 packed(colour_at(from)), packed(colour_at(to)),
                                 packed(colour_at(to)), packed(colour_at(from)));
  }
  ImGui::Dummy(size);
  {
    const TextSize small(theme::small_text_size);
    ImGui::Dummy({size.x, ImGui::GetFontSize()});
    for (std::size_t i = 0; i < labels.size(); ++i)
      draw_label(labels[i], theme::dim_text,
                 static_cast<float>(i) / static_cast<float>(labels.size() - 1), 0);
  }
  ImGui::End();
}

}  // namespace alluvium::desktop
