#include "desktop/file_cards.hpp"

#include "core/resample.hpp"
#include "desktop/overlays.hpp"
#include "desktop/widgets.hpp"

namespace alluvium::desktop {
namespace {

/// As large as fits, in the middle of a dark box.
void show_picture(ShownPicture& shown, const std::shared_ptr<const Picture>& picture, ImVec2 box) {
  ImGui::Dummy(box);
  const auto [width, height] =
      fit_within(picture->width, picture->height, static_cast<int>(box.x), static_cast<int>(box.y));
  const ImVec2 corner = ImGui::GetItemRectMin();
  const ImVec2 from = point(corner.x + std::floor((box.x - static_cast<float>(width)) / 2),
                            corner.y + std::floor((box.y - static_cast<float>(height)) / 2));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, ImGui::GetItemRectMax(), packed(theme::backdrop), scaled(5));
  list.AddImage(shown.texture_of(picture), from,
                {from.x + static_cast<float>(width), from.y + static_cast<float>(height)});
}

/// The one that Return gives stands out.
void show_answers(const studio::Actions& answers) {
  ImGui::Dummy({1, scaled(6)});
  const ImVec2 size(share_of_row(static_cast<int>(answers.size())), scaled(32));
  for (studio::Action answer : answers) {
    answer.active = std::ranges::count(answer.keys, "Return") > 0;
    show_action(answer, size);
    ImGui::SameLine();
  }
}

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

void show_file_menu(Shell& shell, const studio::Actions& actions, studio::Documents& documents) {
  begin_overlay(shell, "File", scaled(480));
  for (const studio::Action& action : actions) {
    if (!show_row(action.name, action.name, action.keys.front())) continue;
    shell.overlay = Overlay::none;
    action.perform();
  }
  show_control(shell.preferences.control("film_kind"), share_of_row(1));
  ImGui::Spacing();
  if (!documents.recent().empty()) caption("Recent");
  for (const io::Path& path : documents.recent()) {
    if (!show_row(io::to_text(path), io::to_text(path.filename()), io::to_text(path.parent_path())))
      continue;
    shell.overlay = Overlay::none;
    documents.open_file(path);
  }
  ImGui::Spacing();
  note("Worlds, scenes, packs, pictures and meshes can also be dropped on the window.");
  ImGui::End();
}

void show_question(Shell& shell, const studio::Question& question, ShownPicture& picture) {
  begin_overlay(shell, question.title.c_str(), scaled(400));
  if (question.picture) show_picture(picture, question.picture, {share_of_row(1), scaled(200)});
  ImGui::Spacing();
  ImGui::TextWrapped("%s", question.text.c_str());
  show_answers(question.answers);
  ImGui::End();
}

void show_import(Shell& shell, studio::PictureImport& import, const studio::Actions& answers,
                 ShownPicture& picture) {
  begin_overlay(shell, "Import a picture", scaled(760));
  const float height = scaled(310);
  show_picture(picture, import.preview(), {scaled(380), height});
  ImGui::SameLine(0, scaled(14));
  ImGui::BeginChild("options", {0, height});
  show_rows(import.options());
  ImGui::EndChild();
  show_answers(answers);
  ImGui::End();
}

}  // namespace alluvium::desktop
