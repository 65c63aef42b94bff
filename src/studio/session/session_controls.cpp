// The part of `Session` that describes its buttons, and is the key map.

#include "studio/controls/icons.hpp"
#include "studio/session/session.hpp"

namespace alluvium::studio {
namespace {

void append(Actions& all, Actions more) { std::ranges::move(more, std::back_inserter(all)); }

}  // namespace

Controls Session::controls() {
  Controls controls = view().editor().controls();
  for_each_action(controls, [this](Action& action) {
    std::erase_if(action.keys, [this](const std::string& keys) {
      return std::ranges::count(host_.reserved_keys, keys) > 0;
    });
    if (lacks_fluid_) action.enabled = action.eager = false;
  });
  return controls;
}

Action Session::dialog_action(const char* name, std::vector<std::string> keys,
                              std::string_view icon, Dialog dialog) {
  return {name, "", std::move(keys), icon,
          [this, dialog] { show_dialog(dialog_ == dialog ? Dialog::none : dialog); }};
}

Action Session::record_action() {
  return {recording_ ? "Stop recording" : "Record a film",
          recording_ ? "" : "Of the world, as it is in sight.",
          {"F9"},
          recording_ ? icon::stop : icon::record,
          [this] {
            show_dialog(Dialog::none);
            tell("");
            host_.toggle_recording();
          },
          host_.toggle_recording && (recording_ || !lacks_fluid_),
          recording_};
}

Navigation Session::navigation() {
  const auto world = [this](const char* name, WorldKind kind) {
    const bool is_shown = kind == (lacks_fluid_ ? WorldKind::fluid : shown_);
    return Action{name,
                  "The other world waits as it is.",
                  is_shown ? std::vector<std::string>() : std::vector<std::string>{"F2"},
                  {},
                  [this, kind] { show(kind); },
                  true,
                  is_shown};
  };
  return {world("Sand", WorldKind::sand),
          world("Fluid", WorldKind::fluid),
          dialog_action("Scenes", {"G"}, icon::gallery, Dialog::gallery),
          dialog_action("My worlds", {"O"}, icon::library, Dialog::library),
          dialog_action("File", {"Ctrl+Shift+O"}, icon::file, Dialog::file),
          host_.shares_links ? std::optional(dialog_action("Share", {}, icon::share, Dialog::share))
                             : std::nullopt,
          record_action(),
          dialog_action("Settings", {"Ctrl+,"}, icon::settings, Dialog::settings),
          dialog_action("Help", {"F1", "H", "?"}, icon::help, Dialog::help)};
}

Actions Session::file_actions() {
  Actions all;
  const auto offer = [&](bool offered, const char* name, const char* keys, std::string_view icon,
                         const std::function<void()>& perform) {
    if (!offered) return;
    all.push_back({name, "", {keys}, icon, [this, perform] {
                     show_dialog(Dialog::none);
                     perform();
                   }});
  };
  offer(host_.choose_input != nullptr, "Open…", "Ctrl+O", icon::file, host_.choose_input);
  offer(host_.save != nullptr, "Save", "Ctrl+S", {}, [this] { host_.save(shown_, false, {}); });
  offer(host_.save != nullptr, "Save as…", "Ctrl+Shift+S", {},
        [this] { host_.save(shown_, true, {}); });
  offer(host_.download != nullptr, "Download", "Ctrl+S", icon::download, host_.download);
  offer(host_.save_scene != nullptr && shown_ == WorldKind::fluid, "Save as a scene…", "Ctrl+Alt+S",
        {}, host_.save_scene);
  offer(host_.paste_picture != nullptr, "Paste a picture", "Ctrl+Shift+V", {}, [this] {
    if (!host_.paste_picture()) tell("There is no picture on the clipboard.");
  });
  all.push_back(record_action());
  return all;
}

Actions Session::material_actions() {
  const auto editing = [this](bool is_new) {
    return [this, is_new] {
      form_.open(sand_->editor(), is_new);
      show_dialog(Dialog::material);
    };
  };
  if (sand_editor() == nullptr) return {};
  return {{"Edit material", "Changes the material in hand.", {"Ctrl+E"}, {}, editing(false)},
          {"New material", "Starts from the one in hand.", {"Ctrl+Shift+E"}, {}, editing(true)}};
}

void Session::apply_material() {
  SandEditor& editor = sand_->editor();
  const auto before = editor.status().def.materials;
  const io::Pack pack{"material", form_.text()};
  if (!form_.apply(editor)) return;
  own_materials_.note(*before, *pack.over(before));
  show_dialog(Dialog::none);
}

Actions Session::import_answers() {
  const auto using_it = [this](const std::function<void(const PictureImport&)>& use) {
    return [this, use] {
      const std::optional<PictureImport> import = std::exchange(import_, std::nullopt);
      show_dialog(Dialog::none);
      if (import) attempt([&] { use(*import); });
    };
  };
  // Paused, or loose materials would crumble before the picture had been seen.
  return {{"Make it the world",
           "It is fitted to the world, which is emptied first, and waits for Play.",
           {"Enter"},
           {},
           using_it([this](const PictureImport& import) {
             open({.name = import.name(), .scene = import.scene(), .paused = true, .made = true});
           })},
          {"Take it in hand",
           "To put down in this world, with a click.",
           {"H"},
           {},
           using_it([this](const PictureImport& import) { sand_->editor().hold(import.clip()); })}};
}

Actions Session::answers() {
  if (dialog_ == Dialog::import) return import_answers();
  if (dialog_ == Dialog::material) {
    return {{.name = "Apply", .keys = {"Ctrl+Enter"}, .perform = [this] { apply_material(); }},
            {.name = "Start again", .help = "Puts the text back as it was.", .perform = [this] {
               form_.reset();
             }}};
  }
  Actions all = dialog_ == Dialog::question ? question_.answers : Actions();
  for (Action& answer : all) {
    answer.perform = [this, perform = answer.perform] {
      dismiss();
      if (perform) attempt(perform);
    };
  }
  return all;
}

Section Session::settings() {
  Section section = preferences_.section();
  if (!own_materials_.empty()) {
    section.rows.emplace_back(
        Actions{{.name = "Forget my materials",
                 .help = "They are no longer added to each scene. Worlds that have them keep them.",
                 .perform = [this] { own_materials_.forget(); }}});
  }
  return section;
}

Actions Session::world_keys() {
  if (lacks_fluid_) return {};
  Actions all = controls().all_actions();
  append(all, material_actions());
  if (sand_editor() != nullptr)
    all.push_back({"Search the materials", "", {"/", "Ctrl+F"}, {}, [this] { ++searches_; }});
  append(all, held_keys_.actions(view().editor(), canvas_, scale_));
  return all;
}

Actions Session::own_keys() {
  const Navigation own = navigation();
  Actions all = file_actions();
  append(all, {own.sand, own.fluid, own.gallery, own.library, own.file, own.settings, own.help});
  if (host_.toggle_full_screen)
    all.push_back({"Full screen", "", {"F11"}, {}, host_.toggle_full_screen});
  return all;
}

Actions Session::key_map() {
  Actions all = answers();
  if (all.empty() && dialog_ != Dialog::host) {
    if (dialog_ == Dialog::none) all = world_keys();
    append(all, own_keys());
  }
  all.push_back(
      {host_.quit ? "Close or cancel; then quit" : "Close or cancel", "", {"Esc"}, {}, [this] {
         press_escape();
       }});
  return all;
}

void Session::press_escape() {
  if (dialog_ != Dialog::none) {
    dismiss();
  } else if (lacks_fluid_) {
    show(WorldKind::sand);
  } else if (std::exchange(notice_, {}).empty() && !view().editor().cancel() && host_.quit) {
    close();
  }
}

void Session::press(const std::string& keys, bool repeated) {
  if (keys.starts_with("Ctrl+")) held_keys_.stop_flying();
  if (!ready_) return;
  attempt([&] {
    const bool may_paste =
        keys == "Ctrl+V" && system_copy_is_newer_ && host_.paste_picture && answers().empty();
    if (!may_paste || !host_.paste_picture()) press_keys(key_map(), keys, repeated);
  });
}

void Session::hold(const std::string& key, bool down) {
  held_keys_.set(key, down, ready_ ? &view().editor() : nullptr);
}

void Session::release_keys() { held_keys_.release_all(ready_ ? &view().editor() : nullptr); }

/// Actions of one name share a row.
std::vector<Gesture> Session::help() {
  const Editor& editor = view().editor();
  std::vector<Gesture> rows;
  if (host_.has_touch)
    rows = {{"One finger", "Use the tool"}, {"Two fingers", editor.pinch_meaning()}};
  std::ranges::copy(editor.gestures(), std::back_inserter(rows));
  rows.emplace_back("Shift+arrows", "Move the tool");
  const auto gestures = std::ssize(rows);
  Actions all = world_keys();
  append(all, own_keys());
  all.push_back(key_map().back());
  for (const Action& action : all) {
    if (action.keys.empty()) continue;
    const auto row = std::ranges::find(rows, action.name, &Gesture::second);
    if (row == rows.end()) {
      rows.emplace_back(action.keys.front(), action.name);
    } else if (row - rows.begin() >= gestures) {
      row->first += "   " + action.keys.front();
    }
  }
  return rows;
}

}  // namespace alluvium::studio
