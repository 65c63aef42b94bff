#include "desktop/sand_panel.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "desktop/widgets.hpp"
#include "studio/sand/material_list.hpp"

namespace alluvium::desktop {
namespace {

/// A few grains of the material, in the colours that it is drawn in, at the left of the last item.
void draw_swatch(const sand::Palette& palette, sand::MaterialId id) {
  constexpr int grains = 4;
  const float side = grains * std::round(scaled(4));
  const ImVec2 corner(
      std::round(ImGui::GetItemRectMin().x + scaled(5)),
      std::round(ImGui::GetItemRectMin().y + ((ImGui::GetItemRectSize().y - side) / 2)));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto at = [&](int x, int y) {
    return point(corner.x + (side * static_cast<float>(x) / grains),
                 corner.y + (side * static_cast<float>(y) / grains));
  };
  for (int y = 0; y < grains; ++y) {
    for (int x = 0; x < grains; ++x) {
      const auto shade =
          static_cast<std::uint8_t>(4 + (Dice(id).at(x, y) % (sand::shade_count - 4)));
      list.AddRectFilled(at(x, y), at(x + 1, y + 1), packed(palette.colour({id, shade})));
    }
  }
  list.AddRect(corner, at(grains, grains), IM_COL32(255, 255, 255, 40));
}

void show_material(studio::SandEditor& editor, sand::MaterialId id, ImVec2 size) {
  const std::string& name = editor.materials()[id].name;
  const bool chosen = id == editor.material();
  if (press_area(name, size, chosen)) editor.choose_material(id);
  draw_swatch(editor.palette(), id);
  float count_width = 0;
  if (editor.count(id) > 0) {
    const TextSize small(13);
    const std::string count = studio::short_count(editor.count(id));
    draw_label(count, theme::dim_text, 1, scaled(5));
    count_width = width_of(count) + scaled(7);
  }
  ImGui::PushClipRect(ImGui::GetItemRectMin(),
                      {ImGui::GetItemRectMax().x - count_width, ImGui::GetItemRectMax().y}, true);
  draw_label(name, chosen ? theme::accent : theme::text, 0, scaled(26));
  ImGui::PopClipRect();
}

void show_counts(const studio::SandEditor& editor) {
  ImGui::Spacing();
  caption("Cells");
  for (int id = 1; id < editor.materials().size(); ++id) {
    if (editor.count(id) == 0) continue;
    ImGui::Dummy({share_of_row(1), scaled(19)});
    draw_swatch(editor.palette(), static_cast<sand::MaterialId>(id));
    draw_label(editor.materials()[id].name, theme::text, 0, scaled(28));
    draw_label(fmt::to_string(editor.count(id)), theme::dim_text, 1, scaled(8));
  }
}

}  // namespace

void SandPanel::show(studio::Session& session, const studio::Controls& controls) {
  studio::SandEditor& editor = *session.sand_editor();
  const bool searches = std::exchange(searches_, session.searches()) != session.searches();
  if (searches) tab_ = 0;
  // Room for the most options that a tool has, so that the materials stay where they are.
  ImGui::SetCursorPosY(scaled(84) + (4 * ImGui::GetFrameHeightWithSpacing()));
  tab_ = show_tabs({"Materials", "World"}, tab_, {share_of_row(1), ImGui::GetFrameHeight()});
  if (tab_ == 0) {
    show_materials(editor, session.material_actions(), searches);
    return;
  }
  ImGui::BeginChild("world");
  std::ranges::for_each(controls.sections, show_rows);
  show_counts(editor);
  ImGui::EndChild();
}

void SandPanel::show_materials(studio::SandEditor& editor, const studio::Actions& actions,
                               bool takes_keyboard) {
  if (takes_keyboard) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(share_of_row(1));
  std::array<char, 64> words{};
  editor.searched().copy(words.data(), words.size() - 1);
  const bool entered = ImGui::InputTextWithHint(
      "##search", "Press / to search", words.data(), words.size(),
      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  editor.search(words.data());
  if (entered) editor.choose_searched();

  sand::MaterialId described = editor.material();
  ImGui::BeginChild("materials",
                    {0, -scaled(2 * theme::small_text_size) - ImGui::GetStyle().ItemSpacing.y -
                            ImGui::GetFrameHeightWithSpacing()});
  const ImVec2 size(share_of_row(2), ImGui::GetFrameHeight());
  const auto groups = studio::palette_groups(editor.materials(), editor.searched());
  if (groups.empty()) note("No material has that in its name or its note.");
  for (const studio::MaterialGroup& group : groups) {
    caption(group.title);
    for (std::size_t i = 0; i < group.members.size(); ++i) {
      const sand::MaterialId id = group.members[i];
      if (i % 2 == 1) ImGui::SameLine();
      show_material(editor, id, size);
      if (ImGui::IsItemHovered()) described = id;
      if (id == editor.material() && std::exchange(scrolled_to_, id) != id &&
          !ImGui::IsItemVisible())
        ImGui::SetScrollHereY();
    }
  }
  ImGui::EndChild();
  const ImVec2 button(share_of_row(2), ImGui::GetFrameHeight());
  show_action(actions.front(), button);
  ImGui::SameLine();
  show_action(actions.back(), button);
  note(fmt::format("{}: {}", as_title(editor.materials()[described].name),
                   editor.materials()[described].about));
}

}  // namespace alluvium::desktop
