#include "desktop/gallery_view.hpp"

#include "desktop/overlays.hpp"
#include "desktop/widgets.hpp"

namespace alluvium::desktop {

GalleryView::GalleryView(Shell& shell)
    : shell_(shell),
      stills_(studio::StillMaker(std::chrono::milliseconds(250)), studio::Drive::thread,
              wake_window) {
  for (const studio::GalleryEntry& entry : entries_) stills_.send(entry.name);
}

void GalleryView::suspend(bool suspended) {
  stills_.suspend(suspended);
  if (!suspended || !painter_) return;
  painter_.reset();
  stills_.post([](studio::StillMaker& maker) { maker.drop_world(); });
}

void GalleryView::show() {
  studio::ThumbnailPainter& painter = painter_ ? *painter_ : painter_.emplace(shell_.device);
  for (studio::Still& still : stills_.take_update().value_or(studio::StillMaker::Update()))
    unpainted_.push_back(std::move(still));
  // One a frame, since a software GPU can take seconds over each.
  if (!unpainted_.empty()) {
    Thumbnail& thumbnail = thumbnails_[unpainted_.front().name];
    thumbnail = {shell_.ui_renderer.adopt(painter.paint(std::move(unpainted_.front()))),
                 studio::ThumbnailPainter::width, studio::ThumbnailPainter::height};
    unpainted_.pop_front();
    shell_.pacer.request();
  }

  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const ImVec2 size(std::min(display.x - scaled(80), scaled(1240)), display.y - scaled(116));
  begin_overlay(shell_, "Scenes", size.x);
  ImGui::BeginChild("cards", size, 0, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  const int columns = std::max(static_cast<int>(size.x / scaled(228)), 1);
  const float width = share_of_row(columns);
  int column = 0;
  for (std::size_t i = 0; i < entries_.size(); ++i, ++column) {
    if (i == 0 || entries_[i].shelf != entries_[i - 1].shelf) {
      const TextSize large(20);
      ImGui::Dummy({width, scaled(26)});
      draw_label(title_of(entries_[i].shelf), theme::text, 0, scaled(6));
      column = 0;
    }
    if (column % columns != 0) ImGui::SameLine();
    const studio::GalleryEntry& entry = entries_[i];
    if (show_card({entry.name, thumbnails_[entry.name], entry.title, entry.about}, width, 3))
      shell_.session.attempt([&] { shell_.session.open_built_in(entry.name); });
  }
  ImGui::EndChild();
  ImGui::End();
}

}  // namespace alluvium::desktop
