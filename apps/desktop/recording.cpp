#include "desktop/recording.hpp"

#include "core/text.hpp"
#include "desktop/drawing.hpp"
#include "studio/disk/file_desk.hpp"

namespace alluvium::desktop {
namespace {

io::Path films_folder() {
  for (const SDL_Folder folder : {SDL_FOLDER_VIDEOS, SDL_FOLDER_HOME}) {
    const char* const path = SDL_GetUserFolder(folder);
    if (std::error_code ignored;
        path != nullptr && std::filesystem::is_directory(io::to_path(path), ignored))
      return io::to_path(path);
  }
  return {};
}

}  // namespace

Recording::Recording(Shell& shell)
    : shell_(shell),
      recorder_(wake_window, [&shell](const std::string& news) { shell.session.tell(news); }) {}

void Recording::toggle() {
  studio::Session& session = shell_.session;
  if (recorder_.recording()) {
    recorder_.stop(Clock::now());
    return;
  }
  const studio::Control kind = shell_.preferences.control("film_kind");
  const std::string stem =
      studio::file_stem_for(session.documents().document(session.shown()).name);
  region_ = session.view().picture_region();
  const bool crisp = session.shown() == studio::WorldKind::sand && shell_.preferences.plain_cells;
  recorder_.start(
      films_folder() / io::to_path(fmt::format("{}.{}", stem, kind.setting.text_of(kind.value))),
      region_.width, region_.height, crisp, Clock::now());
}

Picture Recording::photograph(studio::WorldView& view) {
  const gpu::Region window = shell_.window.pixels();
  if (!target_.native || target_.def.width != window.width || target_.def.height != window.height) {
    target_ = shell_.device.make_texture({.width = window.width,
                                          .height = window.height,
                                          .format = shell_.device.window_format(),
                                          .target = true});
  }
  shell_.device.render(target_, {}, [&](gpu::Pass& pass) { view.draw(pass); });
  const Picture all = shell_.device.read(target_);
  // The window may have shrunk since the start.
  Picture picture(region_.width, region_.height);
  const int width = std::min(region_.width, all.width - region_.x);
  for (int y = 0; width > 0 && y < std::min(region_.height, all.height - region_.y); ++y)
    std::copy_n(&all.at(region_.x, region_.y + y), width, &picture.at(0, y));
  return picture;
}

void Recording::end_frame(studio::WorldView& view) {
  recorder_.catch_up();
  shell_.session.set_recording(recorder_.recording());
  if (!recorder_.recording()) return;
  const Clock::time_point now = Clock::now();
  if (recorder_.wants_picture(now)) recorder_.add(photograph(view), now);
  begin_card("recording", shell_.layout().canvas, {0, 1}, ImGuiWindowFlags_NoInputs);
  ImGui::TextColored({1, 0.45F, 0.4F, 1}, "Recording, %d s",
                     static_cast<int>(recorder_.seconds(now)));
  ImGui::End();
  shell_.pacer.request();
}

}  // namespace alluvium::desktop
