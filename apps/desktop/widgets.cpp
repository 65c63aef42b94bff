#include "desktop/widgets.hpp"

#include "desktop/ui_context.hpp"

namespace alluvium::desktop {

float share_of_row(int count) {
  const float row =
      ImGui::GetContentRegionAvail().x + ImGui::GetCursorPosX() - ImGui::GetStyle().WindowPadding.x;
  return (row - (ImGui::GetStyle().ItemSpacing.x * static_cast<float>(count - 1))) /
         static_cast<float>(count);
}

void heading(const char* text) {
  ImGui::PushFont(nullptr, 26);
  ImGui::TextColored(ImColor(packed(accent)), "%s", text);
  ImGui::PopFont();
}

void note(const std::string& text) {
  ImGui::PushTextWrapPos();
  ImGui::TextDisabled("%s", text.c_str());
  ImGui::PopTextWrapPos();
}

void begin_panel() {
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({scaled(panel_width), ImGui::GetIO().DisplaySize.y});
  ImGui::Begin("panel", nullptr, fixed_window | ImGuiWindowFlags_NoBringToFrontOnFocus);
  heading("Alluvium");
}

void show_overlay_buttons(Shell& shell) {
  const ImVec2 half(share_of_row(2), 0);
  if (ImGui::Button("Scenes", half)) shell.toggle(Overlay::scenes);
  ImGui::SameLine();
  if (ImGui::Button("Help", half)) shell.toggle(Overlay::help);
}

}  // namespace alluvium::desktop
