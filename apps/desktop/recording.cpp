#include "desktop/recording.hpp"

#include "core/text.hpp"
#include "desktop/drawing.hpp"
#include "studio/autosaves.hpp"
#include "studio/icons.hpp"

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
      recorder_(wake_window, [&shell](const std::string& news) { shell.notice = news; }) {}

studio::Action Recording::action(const Mode& mode, const std::string& name) {
  if (recorder_.recording())
    return {"Stop recording",
            "",
            {"F9"},
            studio::icon::stop,
            [this] { recorder_.stop(Clock::now()); },
            true,
            true};
  return {"Record a film",
          "Of what is in sight. File has the choice of its kind.",
          {"F9"},
          studio::icon::record,
          [this, &mode, name] { start(mode, name); }};
}

void Recording::start(const Mode& mode, const std::string& name) {
  const studio::Control kind = shell_.preferences.control("film_kind");
  region_ = mode.picture_region();
  shell_.notice.clear();
  recorder_.start(films_folder() / io::to_path(fmt::format("{}.{}", studio::file_stem_for(name),
                                                           kind.setting.text_of(kind.value))),
                  region_.width, region_.height, mode.kind() == studio::WorldKind::sand,
                  Clock::now());
}

Picture Recording::photograph(Mode& mode) {
  const gpu::Region window = shell_.window.pixels();
  if (!target_.native || target_.def.width != window.width || target_.def.height != window.height) {
    target_ = shell_.device.make_texture({.width = window.width,
                                          .height = window.height,
                                          .format = shell_.device.window_format(),
                                          .target = true});
  }
  shell_.device.render(target_, {}, [&](gpu::Pass& pass) { mode.draw(pass); });
  const Picture all = shell_.device.read(target_);
  // The window may have shrunk since the start.
  Picture picture(region_.width, region_.height);
  const int width = std::min(region_.width, all.width - region_.x);
  for (int y = 0; width > 0 && y < std::min(region_.height, all.height - region_.y); ++y)
    std::copy_n(&all.at(region_.x, region_.y + y), width, &picture.at(0, y));
  return picture;
}

void Recording::end_frame(Mode& mode) {
  recorder_.catch_up();
  if (!recorder_.recording()) return;
  const Clock::time_point now = Clock::now();
  if (recorder_.wants_picture(now)) recorder_.add(photograph(mode), now);
  begin_card("recording", shell_.layout().canvas, {0, 1}, ImGuiWindowFlags_NoInputs);
  ImGui::TextColored({1, 0.45F, 0.4F, 1}, "Recording, %d s",
                     static_cast<int>(recorder_.seconds(now)));
  ImGui::End();
  shell_.pacer.request();
}

}  // namespace alluvium::desktop
