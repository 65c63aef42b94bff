#include "studio/disk/file_desk.hpp"

#include "io/disk/input.hpp"
#include "io/disk/save_codecs.hpp"
#include "io/files/file_kinds.hpp"
#include "io/scenes/fluid_scene_writer.hpp"
#include "studio/disk/recent_files.hpp"

namespace alluvium::studio {
namespace {

/// Empty if there is no such file.
std::string stamp_of(const io::Path& path) {
  std::error_code error;
  const auto written = std::filesystem::last_write_time(path, error).time_since_epoch().count();
  return error ? "" : fmt::format("{} {}", written, std::filesystem::file_size(path, error));
}

}  // namespace

std::string file_stem_for(std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char c) { return c < 128 && std::isalnum(c) == 0; }, '-');
  return name.empty() || name.size() > 120 ? "world" : name;
}

FileDesk::FileDesk(Session& session, Chooser chooser, std::function<void()> wake,
                   const std::optional<io::Path>& state_folder)
    : session_(session),
      chooser_(std::move(chooser)),
      tasks_(std::move(wake), [&session](const std::string& cause) { session.tell(cause); }) {
  if (!state_folder) return;
  recent_list_ = *state_folder / "recent.txt";
  tasks_.run([this, list = *recent_list_]() -> TaskQueue::Sequel {
    return [this, files = recent_files(list)] { recent_ = files; };
  });
}

Opening FileDesk::opening_of(const std::string& name, io::Scene scene) {
  Opening opening{.name = name, .scene = std::move(scene), .fit = fits_to_machine(name)};
  const io::Path path = io::to_path(name);
  if (!io::is_file(path)) return opening;
  if (std::error_code ignored; io::is_saved(opening.scene)) {
    opening.path = io::to_text(std::filesystem::absolute(path, ignored));
    opening.stamp = stamp_of(path);
  }
  note_recent(path);
  return opening;
}

void FileDesk::open_file(const io::Path& path) {
  tasks_.run([this, name = io::to_text(path), pack = session_.pack()]() -> TaskQueue::Sequel {
    const auto input = std::make_shared<io::Input>(io::open_input(name, pack));
    return [this, name, input] {
      if (const auto* given = std::get_if<io::PictureInput>(input.get())) {
        session_.import(name, given->picture);
      } else if (const auto* materials = std::get_if<io::Pack>(input.get())) {
        take_pack(*materials);
      } else {
        session_.open(opening_of(name, std::get<io::Scene>(*input)));
      }
    };
  });
}

void FileDesk::watch_pack(const io::Pack& pack) {
  session_.set_pack(pack);
  pack_.watch(pack);
}

void FileDesk::take_pack(const io::Pack& pack) {
  session_.use_pack(pack, false);
  pack_.watch(pack);
}

void FileDesk::choose_and_open() {
  chooser_(false, recent_.empty() ? io::Path() : recent_.front().parent_path() / "",
           [this](const io::Path& path, bool /*may_replace*/) { open_file(path); });
}

void FileDesk::save(WorldKind kind, bool under_new_name, const std::function<void()>& then) {
  const Document& document = session_.documents().document(kind);
  if (!document.path.empty() && !under_new_name) {
    write(kind, io::to_path(document.path), document.stamp, then);
    return;
  }
  const io::Path folder = recent_.empty() ? io::Path() : recent_.front().parent_path();
  const io::Path usual =
      document.path.empty()
          ? io::unused_path(folder / io::to_path(file_stem_for(document.name) + ".alv"))
          : io::to_path(document.path);
  chooser_(true, usual, [=, this](io::Path path, bool may_replace) {
    if (!io::is_save_name(path)) {
      path += ".alv";
      may_replace = false;
    }
    write(kind, path, may_replace ? stamp_of(path) : "", then);
  });
}

void FileDesk::write(WorldKind kind, const io::Path& path, const std::string& expected,
                     const std::function<void()>& then) {
  session_.find(kind)->ask_for_capture([=, this](const std::optional<Capture>& capture) {
    if (!capture) return;
    tasks_.run([=, this, saved = *capture]() -> TaskQueue::Sequel {
      // The last save may be newer than what the document knows.
      const std::string found = stamp_of(path);
      if (!found.empty() && found != expected && (expected.empty() || found != last_stamp_))
        return [=, this] { ask_to_replace(kind, path, !expected.empty(), then); };
      io::write_save(saved.world, path);
      last_stamp_ = stamp_of(path);
      return [=, this, revision = saved.revision, stamp = last_stamp_] {
        std::error_code ignored;
        session_.documents().note_saved(
            revision, io::to_text(std::filesystem::absolute(path, ignored)), stamp);
        note_recent(path);
        if (then) then();
      };
    });
  });
}

void FileDesk::save_scene() {
  const io::Path folder = recent_.empty() ? io::Path() : recent_.front().parent_path();
  const std::string stem = file_stem_for(session_.documents().document(WorldKind::fluid).name);
  chooser_(true, io::unused_path(folder / io::to_path(stem + ".toml")),
           [this](io::Path path, bool may_replace) {
             const bool is_named = io::extension_of(path) == ".toml";
             write_scene(is_named ? path : path += ".toml", may_replace && is_named);
           });
}

void FileDesk::write_scene(const io::Path& path, bool may_replace) {
  if (!may_replace && io::is_file(path)) {
    session_.ask(
        {"Replace the file?",
         fmt::format("{} already exists.", io::to_text(path)),
         {{.name = "Replace", .keys = {"R"}, .perform = [=, this] { write_scene(path, true); }},
          {.name = "Cancel", .keys = {"Esc"}}}});
    return;
  }
  session_.find(WorldKind::fluid)
      ->ask_for_capture([=, this](const std::optional<Capture>& capture) {
        if (!capture) return;
        tasks_.run(
            [=, this, scene = std::get<fluid::Scene>(capture->world)]() -> TaskQueue::Sequel {
              io::write_file(path, io::write_fluid_scene(scene, io::resolved(path).parent_path()));
              return [=, this] { note_recent(path); };
            });
      });
}

void FileDesk::ask_to_replace(WorldKind kind, const io::Path& path, bool has_changed,
                              const std::function<void()>& then) {
  session_.ask(
      {"Replace the file?",
       fmt::format("{} {}.", io::to_text(path),
                   has_changed ? "has been changed by something else" : "already exists"),
       {{.name = "Replace",
         .keys = {"R"},
         .perform = [=, this] { write(kind, path, stamp_of(path), then); }},
        {.name = "Save as…", .keys = {"A"}, .perform = [=, this] { save(kind, true, then); }},
        {.name = "Cancel", .keys = {"Esc"}}}});
}

std::optional<Session::Time> FileDesk::catch_up(Session::Time now) {
  if (const auto changed = pack_.look(now)) {
    tasks_.run([this, path = *changed]() -> TaskQueue::Sequel {
      return [this, pack = io::Pack::read(path)] { take_pack(pack); };
    });
  }
  tasks_.catch_up();
  return pack_.next_look();
}

void FileDesk::note_recent(const io::Path& path) {
  if (!recent_list_) return;
  tasks_.run([this, path, list = *recent_list_]() -> TaskQueue::Sequel {
    add_recent_file(list, path);
    return [this, files = recent_files(list)] { recent_ = files; };
  });
}

}  // namespace alluvium::studio
