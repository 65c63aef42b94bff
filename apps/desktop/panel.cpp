#include "desktop/panel.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/text.hpp"
#include "desktop/ui_context.hpp"

namespace alluvium::desktop {
namespace {

using Commands = std::vector<studio::Command>;

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove |
                                          ImGuiWindowFlags_NoSavedSettings;

float scaled(float length) { return length * ImGui::GetStyle().FontScaleDpi; }
ImU32 packed(Colour colour) { return IM_COL32(colour.r, colour.g, colour.b, 255); }

/// The width of each of `count` controls that share a row.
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

/// A few grains of the material, in the colours that it is drawn in.
void draw_swatch(const sand::Palette& palette, sand::MaterialId id, ImVec2 corner, float side) {
  constexpr int grains = 4;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto at = [&](int x, int y) {
    return ImVec2(corner.x + (side * static_cast<float>(x) / grains),
                  corner.y + (side * static_cast<float>(y) / grains));
  };
  for (int y = 0; y < grains; ++y) {
    for (int x = 0; x < grains; ++x) {
      const auto shade =
          static_cast<std::uint8_t>(4 + (Dice(id).at(x, y) % (sand::shade_count - 4)));
      list.AddRectFilled(at(x, y), at(x + 1, y + 1), packed(palette.colour({id, shade})));
    }
  }
  list.AddRect(corner, at(grains, grains), IM_COL32(255, 255, 255, 50));
}

/// Returns what the control under the pointer does, or else the chosen material.
std::string show_materials(Controls& controls, const PanelView& view) {
  sand::MaterialId described = controls.material;
  const ImVec2 size(share_of_row(2), scaled(32));
  for (int index = 0; index < view.materials.size(); ++index) {
    const auto id = static_cast<sand::MaterialId>(index);
    if (index % 2 == 1) ImGui::SameLine();
    ImGui::PushID(index);
    if (ImGui::Button("", size)) controls.material = id;
    ImGui::PopID();
    if (ImGui::IsItemHovered()) described = id;

    const ImVec2 corner = ImGui::GetItemRectMin();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    draw_swatch(view.palette, id, {corner.x + scaled(8), corner.y + scaled(8)}, scaled(16));
    const bool chosen = id == controls.material;
    list.AddText({corner.x + scaled(31), corner.y + ((size.y - ImGui::GetFontSize()) / 2)},
                 chosen ? packed(accent) : ImGui::GetColorU32(ImGuiCol_Text),
                 id == sand::empty_id ? "eraser" : view.materials[id].name.c_str());
    if (chosen)
      list.AddRect(corner, ImGui::GetItemRectMax(), packed(accent), ImGui::GetStyle().FrameRounding,
                   scaled(1.5F));
  }
  return view.materials[described].about;
}

void show_slider(const studio::Setting& setting, int& value) {
  ImGui::Text("%s: %d %s", setting.name, value, setting.unit);
  ImGui::SetNextItemWidth(share_of_row(1));
  ImGui::SliderInt(
      concat("##", setting.name).c_str(), &value, setting.min, setting.max, "",
      ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoInput);
  ImGui::SetItemTooltip("%s", setting.help);
}

void show_buttons(Controls& controls, Commands& commands) {
  const ImVec2 third(share_of_row(3), 0);
  if (ImGui::Button(controls.paused ? "Play###pause" : "Pause###pause", third)) {
    controls.paused = !controls.paused;
    commands.emplace_back(studio::SetPaused{controls.paused});
  }
  ImGui::SameLine();
  if (ImGui::Button("Restart", third)) commands.emplace_back(studio::Restart{});
  ImGui::SameLine();
  if (ImGui::Button("Clear", third)) commands.emplace_back(studio::Clear{});

  const ImVec2 half(share_of_row(2), 0);
  if (ImGui::Button("Scenes", half)) controls.toggle(Overlay::scenes);
  ImGui::SameLine();
  if (ImGui::Button("Help", half)) controls.toggle(Overlay::help);
}

void show_status(const PanelView& view) {
  const float height = 2 * ImGui::GetTextLineHeightWithSpacing();
  ImGui::Dummy(
      {0, std::max(ImGui::GetContentRegionAvail().y - height - ImGui::GetStyle().ItemSpacing.y,
                   0.0F)});
  if (view.status.paused) {
    ImGui::TextColored(ImColor(packed(accent)), "Paused");
  } else if (view.status.at_rest) {
    ImGui::TextUnformatted("At rest");
  } else if (view.fps > 0) {
    ImGui::Text("%.0f FPS    %.2f ms a tick", view.fps, view.status.ms_per_tick);
  } else {
    ImGui::TextUnformatted("Running");
  }
  ImGui::TextDisabled("%s",
                      view.adapter.software ? "Drawing without a GPU" : view.adapter.name.c_str());
}

void show_help() {
  static constexpr std::array<std::pair<const char*, const char*>, 7> rows{
      {{"Left button", "Draw; hold it to keep pouring"},
       {"Right button", "Erase"},
       {"Wheel, [ and ]", "Brush size"},
       {"Tab, Shift+Tab", "Next or previous material"},
       {"Space", "Pause or play"},
       {"F1 or H", "This help"},
       {"Esc", "Close this; then quit"}}};
  heading("Help");
  for (const auto& [input, action] : rows) {
    ImGui::TextUnformatted(input);
    ImGui::SameLine(scaled(140));
    ImGui::TextDisabled("%s", action);
  }
}

void show_scenes(Controls& controls, const PanelView& view, Commands& commands) {
  heading("Scenes");
  for (const SceneEntry& scene : view.scenes) {
    if (ImGui::Selectable(scene.name.c_str())) {
      commands.emplace_back(studio::OpenScene{scene.name});
      controls.overlay = Overlay::none;
    }
    ImGui::SameLine(scaled(110));
    ImGui::TextDisabled("%s", scene.about.c_str());
  }
}

void show_overlay(Controls& controls, const PanelView& view, Commands& commands) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({(display.x + scaled(panel_width)) / 2, display.y / 2}, ImGuiCond_Always,
                          {0.5F, 0.5F});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, scaled(8));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::Begin(controls.overlay == Overlay::help ? "help" : "scenes", nullptr,
               fixed_window | ImGuiWindowFlags_AlwaysAutoResize);
  if (controls.overlay == Overlay::help) {
    show_help();
  } else {
    show_scenes(controls, view, commands);
  }
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
      !ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow |
                              ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
    controls.overlay = Overlay::none;
  }
  ImGui::End();
  ImGui::PopStyleVar(2);
}

}  // namespace

Commands show_panel(Controls& controls, const PanelView& view) {
  Commands commands;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({scaled(panel_width), ImGui::GetIO().DisplaySize.y});
  ImGui::Begin("panel", nullptr, fixed_window | ImGuiWindowFlags_NoBringToFrontOnFocus);
  heading("Alluvium");
  const std::string about = show_materials(controls, view);

  // A fixed height, so that the controls below stay put as the pointer moves.
  const float below_note = ImGui::GetCursorPosY() + (2.5F * ImGui::GetTextLineHeight());
  note(about);
  ImGui::SetCursorPosY(std::max(below_note, ImGui::GetCursorPosY()));
  show_slider(studio::brush_size, controls.brush_size);
  show_buttons(controls, commands);
  show_status(view);
  ImGui::End();

  if (controls.overlay != Overlay::none) show_overlay(controls, view, commands);
  return commands;
}

}  // namespace alluvium::desktop
