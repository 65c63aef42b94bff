#include "desktop/sand_panel.hpp"

#include <imgui.h>

#include <algorithm>

#include "core/text.hpp"
#include "desktop/ui_context.hpp"
#include "desktop/widgets.hpp"

namespace alluvium::desktop {
namespace {

using Commands = std::vector<studio::Command>;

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

}  // namespace

Commands show_sand_panel(Shell& shell, Controls& controls, const PanelView& view) {
  Commands commands;
  begin_panel();
  const std::string about = show_materials(controls, view);

  // A fixed height, so that the controls below stay put as the pointer moves.
  const float below_note = ImGui::GetCursorPosY() + (2.5F * ImGui::GetTextLineHeight());
  note(about);
  ImGui::SetCursorPosY(std::max(below_note, ImGui::GetCursorPosY()));
  show_slider(studio::brush_size, controls.brush_size);
  show_buttons(controls, commands);
  show_overlay_buttons(shell);
  show_status(view);
  ImGui::End();
  return commands;
}

}  // namespace alluvium::desktop
