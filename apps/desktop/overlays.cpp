#include "desktop/overlays.hpp"

#include "desktop/widgets.hpp"

namespace alluvium::desktop {
namespace {

void show_help(std::span<const HelpRow> rows) {
  const auto show_row = [](const HelpRow& row) {
    ImGui::TextUnformatted(row.first);
    ImGui::SameLine(scaled(140));
    ImGui::TextDisabled("%s", row.second);
  };
  heading("Help");
  std::ranges::for_each(rows, show_row);
  show_row({"F1 or H", "This help"});
  show_row({"Esc", "Close this; then quit"});
}

std::optional<std::string> show_scenes(const std::vector<SceneEntry>& scenes) {
  std::optional<std::string> picked;
  for (const bool fluid : {false, true}) {
    heading(fluid ? "Fluid" : "Sand");
    for (const SceneEntry& scene : scenes) {
      if (scene.fluid != fluid) continue;
      if (ImGui::Selectable(scene.name.c_str())) picked = scene.name;
      ImGui::SameLine(scaled(150));
      ImGui::TextDisabled("%s", scene.about.c_str());
    }
  }
  return picked;
}

}  // namespace

std::optional<std::string> show_overlay(Shell& shell, std::span<const HelpRow> help,
                                        const std::vector<SceneEntry>& scenes) {
  if (shell.overlay == Overlay::none) return std::nullopt;
  std::optional<std::string> picked;
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({(display.x + scaled(panel_width)) / 2, display.y / 2}, ImGuiCond_Always,
                          {0.5F, 0.5F});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, scaled(8));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::Begin(shell.overlay == Overlay::help ? "help" : "scenes", nullptr,
               fixed_window | ImGuiWindowFlags_AlwaysAutoResize);
  if (shell.overlay == Overlay::help) {
    show_help(help);
  } else {
    picked = show_scenes(scenes);
  }
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
      !ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow |
                              ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
    shell.overlay = Overlay::none;
  }
  ImGui::End();
  ImGui::PopStyleVar(2);
  if (picked) shell.overlay = Overlay::none;
  return picked;
}

}  // namespace alluvium::desktop
