#include "desktop/files.hpp"

#include "core/platform.hpp"
#include "desktop/clipboard.hpp"
#include "desktop/file_cards.hpp"
#include "io/pictures/picture_file.hpp"

namespace alluvium::desktop {

using studio::WorldKind;

Files::Files(Shell& shell, Worlds worlds)
    : shell_(shell),
      worlds_(std::move(worlds)),
      picture_(shell.ui_renderer),
      documents_(
          {.show = worlds_.open,
           .import = [this](const std::string& name,
                            const Picture& picture) { import(name, picture); },
           .changes =
               [this](WorldKind kind) {
                 Mode* const mode = worlds_.find(kind);
                 return mode != nullptr ? mode->editor().changes() : 0;
               },
           .capture = [this](WorldKind kind) { return worlds_.find(kind)->capture(); },
           .choose_file =
               [this](bool saving, const io::Path& suggestion, studio::Documents::Chosen chosen) {
                 chooser_.choose(saving, suggestion, std::move(chosen));
               },
           .tell = [&shell](const std::string& news) { shell.notice = news; },
           .wake = wake_window,
           .use_pack = [this](const io::Pack& pack) { worlds_.turn_to_sand().use_pack(pack); }},
          platform::state_folder()),
      chooser_(shell, documents_.tasks()) {}

studio::Actions Files::actions(WorldKind shown) {
  return {{"Open…", "", {"Ctrl+O"}, {}, [this] { documents_.choose_and_open(); }},
          {"Save", "", {"Ctrl+S"}, {}, [this, shown] { documents_.save(shown, false); }},
          {"Save as…", "", {"Ctrl+Shift+S"}, {}, [this, shown] { documents_.save(shown, true); }},
          {"Paste a picture", "", {"Ctrl+Shift+V"}, {}, [this] { paste_picture(); }}};
}

studio::Actions Files::answers() {
  if (const auto& question = documents_.question()) return question->answers;
  if (!import_ || shell_.overlay != Overlay::import) return {};
  const auto answer = [this](const char* name, const char* help, const char* key,
                             const std::function<void(const studio::PictureImport&)>& use) {
    return studio::Action{name, help, {key}, {}, [this, use] {
                            documents_.tasks().post([this, use] {
                              shell_.overlay = Overlay::none;
                              if (const auto import = std::exchange(import_, std::nullopt))
                                use(*import);
                            });
                          }};
  };
  return {
      answer("Make it the world", "It is fitted to the world, which is emptied first.", "Return",
             [this](const studio::PictureImport& import) {
               documents_.open(import.name(), import.scene());
             }),
      answer("Take it in hand", "To put down in this world, with a click.", "H",
             [this](const studio::PictureImport& import) {
               worlds_.turn_to_sand().hold(import.clip());
             })};
}

void Files::note_copy(const std::shared_ptr<const sand::Clip>& copied) {
  if (std::exchange(last_copied_, copied) != copied) clipboard_changed_ = false;
}

void Files::paste_picture() {
  std::optional<std::string> bytes = clipboard_picture();
  if (!bytes) {
    shell_.notice = "There is no picture on the clipboard.";
    return;
  }
  documents_.tasks().run([this, bytes = std::move(*bytes)]() -> studio::TaskQueue::Sequel {
    return [this, picture = io::decode_picture(bytes, "the clipboard")] {
      import("picture", picture);
    };
  });
}

void Files::import(const std::string& name, const Picture& picture) {
  import_.emplace(name, picture, worlds_.turn_to_sand().status().def);
  shell_.overlay = Overlay::import;
}

void Files::handle(const SDL_Event& event) {
  if (event.type == SDL_EVENT_DROP_FILE) documents_.open_file(io::to_path(event.drop.data));
  if (event.type == SDL_EVENT_CLIPBOARD_UPDATE) clipboard_changed_ = true;
}

void Files::catch_up() {
  if (asking_ && shell_.overlay != Overlay::question) documents_.dismiss();
  const Overlay before = shell_.overlay;
  documents_.catch_up(std::chrono::steady_clock::now());
  asking_ = documents_.question().has_value();
  if (asking_) {
    shell_.overlay = Overlay::question;
  } else if (shell_.overlay == Overlay::question) {
    shell_.overlay = Overlay::none;
  }
  if (shell_.overlay != before) shell_.pacer.request(frames_after_input);
}

void Files::show_overlay(const studio::Actions& menu) {
  if (shell_.overlay == Overlay::file) {
    show_file_menu(shell_, menu, documents_);
  } else if (shell_.overlay == Overlay::path) {
    chooser_.show();
  } else if (const auto& question = documents_.question()) {
    show_question(shell_, *question, picture_);
  } else if (shell_.overlay == Overlay::import && import_) {
    show_import(shell_, *import_, answers(), picture_);
  }
}

}  // namespace alluvium::desktop
