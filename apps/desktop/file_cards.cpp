#include "desktop/file_cards.hpp"

#include "desktop/overlays.hpp"
#include "desktop/widgets.hpp"

namespace alluvium::desktop {
namespace {

/// A flat row with a label at each end. The right one gives way.
bool show_row(const std::string& id, const std::string& left, const std::string& right) {
  const bool clicked = press_area(id, {share_of_row(1), scaled(28)}, false, true);
  ImGui::PushClipRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), true);
  draw_label(left, theme::text, 0, scaled(8));
  const float room = ImGui::GetItemRectSize().x - width_of(left) - scaled(32);
  {
    const TextSize small(theme::small_text_size);
    if (width_of(right) < room) draw_label(right, theme::dim_text, 1, scaled(8));
  }
  ImGui::PopClipRect();
  return clicked;
}

}  // namespace

void show_file_menu(Shell& shell, studio::FileDesk& desk) {
  begin_overlay(shell, "File", scaled(480));
  for (const studio::Action& action : shell.session.file_actions()) {
    if (show_row(action.name, action.name, action.keys.front()))
      shell.session.attempt(action.perform);
  }
  show_control(shell.preferences.control("film_kind"), share_of_row(1));
  ImGui::Spacing();
  if (!desk.recent().empty()) caption("Recent");
  for (const io::Path& path : desk.recent()) {
    if (!show_row(io::to_text(path), io::to_text(path.filename()), io::to_text(path.parent_path())))
      continue;
    shell.session.dismiss();
    desk.open_file(path);
  }
  ImGui::Spacing();
  note("Worlds, scenes, packs, pictures and meshes can also be dropped on the window.");
  ImGui::End();
}

void show_import(Shell& shell, ShownPicture& shown) {
  begin_overlay(shell, "Import a picture", scaled(760));
  if (studio::PictureImport* const import = shell.session.picture_import()) {
    const ImVec2 box(scaled(380), scaled(310));
    const std::shared_ptr<const Picture> preview = import->preview();
    ImGui::Dummy(box);
    draw_picture(shown.texture_of(preview), preview->width, preview->height,
                 ImGui::GetItemRectMin(), box);
    ImGui::SameLine(0, scaled(14));
    ImGui::BeginChild("options", {0, box.y});
    show_rows(import->options());
    ImGui::EndChild();
    show_answers(shell.session.answers());
  }
  ImGui::End();
}

}  // namespace alluvium::desktop
