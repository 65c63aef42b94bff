#include "desktop/file_chooser.hpp"

#include "desktop/overlays.hpp"
#include "desktop/widgets.hpp"

namespace alluvium::desktop {
namespace {

constexpr auto filters = std::to_array<SDL_DialogFileFilter>(
    {{"Worlds, scenes, pictures and meshes", "alv;toml;png;jpg;jpeg;webp;gif;stl;obj;ply;gltf;glb"},
     {"All files", "*"},
     {"Alluvium worlds", "alv"},
     {"Scenes", "toml"}});

io::Path home_folder() {
  const char* const home = SDL_GetUserFolder(SDL_FOLDER_HOME);
  return io::to_path(home != nullptr ? home : "");
}

}  // namespace

FileChooser::FileChooser(Shell& shell, studio::TaskQueue& tasks)
    : shell_(shell), tasks_(tasks), closes_mailbox_(nullptr, [mailbox = mailbox_](void*) {
        const std::scoped_lock lock(mailbox->mutex);
        mailbox->deliver = nullptr;
      }) {
  mailbox_->deliver = [this](const char* const* files) {
    const bool has_dialog = files != nullptr;
    tasks_.post(
        [this, has_dialog, file = std::string(has_dialog && *files != nullptr ? *files : "")] {
          dialog_open_ = false;
          if (!has_dialog) shell_.session.show_dialog(studio::Dialog::host);
          if (!file.empty()) chosen_(io::to_path(file), true);
        });
  };
}

void FileChooser::choose(bool saving, const io::Path& suggestion, studio::FileDesk::Chosen chosen) {
  if (std::exchange(dialog_open_, true)) return;
  shell_.session.dismiss();
  saving_ = saving;
  chosen_ = std::move(chosen);
  typed_ = {};
  io::to_text(suggestion.has_parent_path() ? suggestion : home_folder() / suggestion)
      .copy(typed_.data(), typed_.size() - 1);

  const SDL_DialogFileCallback answered = [](void* address, const char* const* files,
                                             int /*filter*/) {
    const std::unique_ptr<std::shared_ptr<Mailbox>> mailbox(
        static_cast<std::shared_ptr<Mailbox>*>(address));
    const std::scoped_lock lock((*mailbox)->mutex);
    if ((*mailbox)->deliver) (*mailbox)->deliver(files);
  };
  auto* const address = new std::shared_ptr(mailbox_);
  if (saving) {
    SDL_ShowSaveFileDialog(answered, address, shell_.window.handle(),
                           &filters[suggestion.extension() == ".toml" ? 3 : 2], 1, typed_.data());
  } else {
    SDL_ShowOpenFileDialog(answered, address, shell_.window.handle(), filters.data(), 2,
                           typed_.data(), false);
  }
}

void FileChooser::show() {
  const float width = scaled(560);
  begin_overlay(shell_, saving_ ? "Save as" : "Open", width);
  note("This desktop has no file dialog, so type the path. Installing zenity gives it one.");
  if (!ImGui::GetIO().WantTextInput && !ImGui::IsMouseDown(ImGuiMouseButton_Left))
    ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(width + scaled(16));
  bool entered = ImGui::InputText("##path", typed_.data(), typed_.size(),
                                  ImGuiInputTextFlags_EnterReturnsTrue);
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) shell_.session.dismiss();
  ImGui::Spacing();
  show_action(
      {.name = saving_ ? "Save" : "Open", .perform = [&] { entered = true; }, .active = true},
      {scaled(120), scaled(30)});
  ImGui::End();

  const std::string_view text = typed_.data();
  const io::Path path =
      text.starts_with("~/") ? home_folder() / io::to_path(text.substr(2)) : io::to_path(text);
  if (!entered || !path.has_filename()) return;
  shell_.session.dismiss();
  tasks_.post([this, path] { chosen_(path, false); });
}

}  // namespace alluvium::desktop
