#include "desktop/library_view.hpp"

#include "desktop/overlays.hpp"

namespace alluvium::desktop {

void LibraryView::forget_thumbnails() {
  for (const auto& [key, thumbnail] : std::exchange(thumbnails_, {}))
    shell_.ui_renderer.forget(thumbnail.texture);
}

void LibraryView::show_heading(const studio::LibraryPage& page) {
  if (page.name) {
    std::array<char, 201> name{};
    page.name->copy(name.data(), name.size() - 1);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted("Name");
    ImGui::SameLine(0, scaled(8));
    ImGui::SetNextItemWidth(share_of_row(2));
    ImGui::InputText("##name", name.data(), name.size(), ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemEdited()) shell_.session.library().rename(name.data());
  }
  for (const studio::Action& action : page.actions) {
    ImGui::SameLine();
    show_action(action, {scaled(110), ImGui::GetFrameHeight()});
  }
  note(page.note);
}

void LibraryView::show_world(const studio::LibraryPage::Card& card, float width) {
  ImGui::PushID(card.key.c_str());
  ImGui::BeginGroup();
  const auto known = thumbnails_.find(card.key);
  if (show_card(
          {"open", known != thumbnails_.end() ? known->second : Thumbnail(), card.title, card.note},
          width, 1))
    card.open.perform();
  if (ImGui::IsItemVisible() && thumbnails_.try_emplace(card.key).second) {
    storage_.read_thumbnail(card.key, [this, key = card.key](const Picture& picture) {
      shell_.ui_renderer.forget(thumbnails_[key].texture);
      thumbnails_[key] = {shell_.ui_renderer.adopt(picture), picture.width, picture.height};
    });
  }
  if (card.more) show_action(*card.more, {width, ImGui::GetFrameHeight()});
  ImGui::EndGroup();
  ImGui::PopID();
}

void LibraryView::show() {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const ImVec2 size(std::min(display.x - scaled(80), scaled(900)),
                    std::min(display.y - scaled(170), scaled(480)));
  begin_overlay(shell_, "My worlds", size.x);
  const studio::LibraryPage page = shell_.session.library().page();
  show_heading(page);
  ImGui::BeginChild("cards", size, 0, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  const int columns = std::max(static_cast<int>(size.x / scaled(200)), 1);
  const float width = share_of_row(columns);
  for (int i = 0; i < std::ssize(page.cards); ++i) {
    if (i % columns != 0) ImGui::SameLine();
    show_world(page.cards[i], width);
  }
  ImGui::EndChild();
  ImGui::End();
}

}  // namespace alluvium::desktop
