#include "desktop/bars.hpp"

#include "desktop/timeline.hpp"
#include "desktop/widgets.hpp"

namespace alluvium::desktop {
namespace {

float width_of_icons(std::size_t count) { return scaled(34) * static_cast<float>(count); }

void show_tools(const studio::Actions& tools) {
  constexpr int most_in_a_row = 8;
  const int columns = std::min(static_cast<int>(tools.size()), most_in_a_row);
  const ImVec2 size(share_of_row(columns), scaled(34));
  for (int i = 0; i < std::ssize(tools); ++i) {
    if (i % columns != 0) ImGui::SameLine();
    show_action(tools[i], size);
  }
}

/// What does not fit is left out, from the left.
void show_status_line(const studio::Editor& editor, const std::string& tool,
                      double frames_per_second) {
  const TextSize size(theme::small_text_size);
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::Dummy({width, ImGui::GetFontSize() + scaled(4)});
  const std::string pace = editor.pace(frames_per_second);
  const std::string reading = editor.reading();
  const std::string hint = tool + ": " + editor.hint();
  draw_label(pace, theme::dim_text, 1, 0);
  const float beside_pace = std::max(width_of(pace) + scaled(20), scaled(170));
  draw_label(reading, theme::text, 1, beside_pace);
  const float beside_reading = std::max(width_of(reading) + scaled(20), scaled(220));
  if (width_of(hint) + beside_pace + (reading.empty() ? 0 : beside_reading) < width)
    draw_label(hint, theme::dim_text, 0, scaled(4));
}

void show_sections(const std::vector<studio::Section>& sections) {
  ImGui::Spacing();
  ImGui::BeginChild("settings");
  for (const studio::Section& section : sections) {
    if (ImGui::CollapsingHeader(section.title.c_str(),
                                section.open ? ImGuiTreeNodeFlags_DefaultOpen : 0))
      show_rows(section);
  }
  ImGui::EndChild();
}

}  // namespace

void show_top_bar(const Shell& shell, const studio::Controls& controls) {
  const studio::Navigation navigation = shell.session.navigation();
  const Layout layout = shell.layout();
  begin_bar("top", layout.top_bar);
  const float height = scaled(28);
  {
    const TextSize size(24);
    ImGui::Dummy({scaled(126), height});
    draw_label("Alluvium", theme::accent, 0, 0);
  }
  ImGui::SameLine();
  show_action(navigation.sand, {scaled(66), height});
  ImGui::SameLine(0, scaled(2));
  show_action(navigation.fluid, {scaled(66), height});
  ImGui::SameLine(static_cast<float>(layout.canvas.x));
  show_action(navigation.gallery, {scaled(92), height});
  ImGui::SameLine(0, scaled(10));
  show_icons(controls.history);
  ImGui::Dummy({scaled(4), height});
  ImGui::SameLine();
  show_action(navigation.file, {scaled(68), height});
  ImGui::SameLine();
  show_icons({navigation.record});
  const bool has_room = ImGui::GetContentRegionAvail().x > scaled(474);
  show_action(navigation.library, {scaled(has_room ? 112 : 32), height}, !has_room);
  ImGui::SameLine();

  const float right = width_of_icons(controls.view.size() + 2) + scaled(22);
  ImGui::Dummy({std::max(ImGui::GetContentRegionAvail().x - right, 1.0F), height});
  const std::string zoom = shell.session.view().editor().zoom_text();
  if (width_of(zoom) + scaled(4) <= ImGui::GetItemRectSize().x)
    draw_label(zoom, theme::dim_text, 1, scaled(4));
  ImGui::SameLine();
  show_icons(controls.view);
  ImGui::Dummy({scaled(14), height});
  ImGui::SameLine();
  show_icons({navigation.settings, navigation.help});
  ImGui::End();
}

void show_side_panel(const Shell& shell, const studio::Controls& controls, SandPanel& sand_panel) {
  begin_bar("panel", shell.layout().panel);
  ImGui::SetCursorPosY(scaled(2));
  show_tools(controls.tools);
  show_rows(controls.tool_options);
  if (controls.tool_options.rows.empty()) {
    ImGui::TextUnformatted(controls.tool_options.title.c_str());
    note(shell.session.view().editor().hint());
  }
  if (shell.session.sand_editor() != nullptr) {
    sand_panel.show(shell.session, controls);
  } else {
    show_sections(controls.sections);
  }
  ImGui::End();
}

void show_bottom_bar(const Shell& shell, const studio::Controls& controls) {
  begin_bar("bottom", shell.layout().bottom_bar);
  ImGui::SetCursorPosX(scaled(2));
  show_icons(controls.transport);
  const float speed_width = scaled(160);
  const float width = std::max(ImGui::GetContentRegionAvail().x - speed_width - scaled(8), 1.0F);
  const studio::Editor& editor = shell.session.view().editor();
  if (studio::SandEditor* const sand = shell.session.sand_editor()) {
    show_timeline(*sand, width);
  } else {
    ImGui::Dummy({width, scaled(28)});
    draw_label(editor.progress(), theme::dim_text, 0, scaled(12));
  }
  ImGui::SameLine(0, scaled(8));
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + scaled(1));
  show_control(controls.speed, speed_width);
  ImGui::SetCursorPosX(scaled(6));
  show_status_line(editor, controls.tool_options.title, shell.pacer.fps());
  ImGui::End();
}

}  // namespace alluvium::desktop
