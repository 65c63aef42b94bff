#include "desktop/gallery_view.hpp"

#include "desktop/overlays.hpp"
#include "desktop/widgets.hpp"

namespace alluvium::desktop {

GalleryView::GalleryView(Shell& shell)
    : shell_(shell), painter_(shell.device), stills_({}, wake_window) {
  for (const studio::GalleryEntry& entry : entries_) stills_.send(entry.name);
}

bool GalleryView::show_card(const studio::GalleryEntry& entry, float width) const {
  const float margin = scaled(6);
  const float inner = width - (2 * margin);
  const float picture_height =
      inner * studio::ThumbnailPainter::height / studio::ThumbnailPainter::width;
  const bool clicked = press_area(entry.name, {width, picture_height + scaled(84)}, false, true);
  const ImVec2 from(ImGui::GetItemRectMin().x + margin, ImGui::GetItemRectMin().y + margin);
  const ImVec2 to(from.x + inner, from.y + picture_height);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (const auto found = thumbnails_.find(entry.name); found != thumbnails_.end()) {
    list.AddImageRounded(found->second, from, to, {0, 0}, {1, 1}, IM_COL32_WHITE, scaled(5));
  } else {
    list.AddRectFilled(from, to, packed(theme::backdrop), scaled(5));
  }
  list.AddText({from.x, to.y + scaled(4)}, packed(theme::text), entry.title.c_str());
  list.PushClipRect(from, ImGui::GetItemRectMax(), true);
  list.AddText(nullptr, scaled(theme::small_text_size), {from.x, to.y + scaled(24)},
               packed(theme::dim_text), entry.about.c_str(), nullptr, inner);
  list.PopClipRect();
  return clicked;
}

std::optional<std::string> GalleryView::show() {
  for (studio::Still& still : stills_.take_update().value_or(studio::StillMaker::Update())) {
    const std::string name = still.name;
    thumbnails_[name] = shell_.ui_renderer.adopt(painter_.paint(std::move(still)));
  }

  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const ImVec2 size(std::min(display.x - scaled(80), scaled(1240)), display.y - scaled(116));
  begin_overlay(shell_, "Scenes", size.x);
  ImGui::BeginChild("cards", size, 0, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  const int columns = std::max(static_cast<int>(size.x / scaled(228)), 1);
  const float width = share_of_row(columns);
  std::optional<std::string> picked;
  int column = 0;
  for (std::size_t i = 0; i < entries_.size(); ++i, ++column) {
    if (i == 0 || entries_[i].shelf != entries_[i - 1].shelf) {
      const TextSize large(20);
      ImGui::Dummy({width, scaled(26)});
      draw_label(title_of(entries_[i].shelf), theme::text, 0, scaled(6));
      column = 0;
    }
    if (column % columns != 0) ImGui::SameLine();
    if (show_card(entries_[i], width)) picked = entries_[i].name;
  }
  ImGui::EndChild();
  ImGui::End();
  return picked;
}

}  // namespace alluvium::desktop
