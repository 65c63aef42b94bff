#include "studio/documents.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/disk/input.hpp"
#include "io/disk/save_codecs.hpp"
#include "io/saves/save_file.hpp"
#include "io/saves/thumbnail.hpp"
#include "studio/recent_files.hpp"

namespace alluvium::studio {
namespace {

using Sequel = TaskQueue::Sequel;

/// After the first change that no autosave holds.
constexpr std::chrono::seconds autosave_delay{3};
constexpr std::array world_kinds{WorldKind::sand, WorldKind::fluid};

WorldKind kind_of(const io::Scene& scene) { return static_cast<WorldKind>(scene.index()); }

std::string last_part(const std::string& name) { return io::to_text(io::to_path(name).filename()); }

std::string time_ago(std::chrono::seconds age) {
  const auto minutes = age.count() / 60;
  if (minutes < 1) return "a moment ago";
  if (minutes < 120) return count_of(minutes, "minute") + " ago";
  return (minutes < 48 * 60 ? count_of(minutes / 60, "hour")
                            : count_of(minutes / (24 * 60), "day")) +
         " ago";
}

}  // namespace

Documents::Documents(Host host, const std::optional<io::Path>& state_folder)
    : host_(std::move(host)), tasks_(host_.wake, host_.tell) {
  if (!state_folder) return;
  recent_list_ = *state_folder / "recent.txt";
  autosaves_ = std::make_unique<Autosaves>(*state_folder / "autosaves");
  tasks_.run([this, list = *recent_list_]() -> Sequel {
    return [this, files = recent_files(list), orphans = autosaves_->orphans()] {
      recent_ = files;
      offer(orphans);
    };
  });
}

/// It is performed later, when the question that holds it is no longer being shown.
Action Documents::answer(const char* name, const char* key, std::function<void()> perform) {
  return {name, "", {key}, {}, [this, perform = std::move(perform)] {
            tasks_.post([this, perform] {
              if (std::exchange(question_, std::nullopt)) perform();
            });
          }};
}

void Documents::show(const std::string& name, const io::Scene& scene) {
  host_.show(name, scene);
  const WorldKind kind = kind_of(scene);
  const std::int64_t changes = host_.changes(kind);
  of(kind) = {name, std::nullopt, changes, changes, of(kind).generation + 1};
  forget_autosave(kind);
}

void Documents::open(const std::string& name, const io::Scene& scene) {
  settle(kind_of(scene), [=, this] {
    show(name, scene);
    const io::Path path = io::to_path(name);
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return;
    if (io::is_saved(scene)) of(kind_of(scene)).path = path;
    note_recent(path);
  });
}

void Documents::open_file(const io::Path& path) {
  tasks_.run([this, name = io::to_text(path), pack = pack()]() -> Sequel {
    const auto input = std::make_shared<io::Input>(io::open_input(name, pack));
    return [this, name, input] {
      if (auto* given = std::get_if<io::PictureInput>(input.get())) {
        host_.import(name, std::move(given->picture));
      } else if (const auto* materials = std::get_if<io::Pack>(input.get())) {
        take_pack(*materials);
      } else {
        open(name, std::get<io::Scene>(*input));
      }
    };
  });
}

void Documents::take_pack(const io::Pack& pack) {
  host_.use_pack(pack);
  watch_pack(pack);
  host_.tell(fmt::format("Loaded the materials of {}.", last_part(pack.file)));
}

void Documents::choose_and_open() {
  host_.choose_file(false, recent_.empty() ? io::Path() : recent_.front().parent_path() / "",
                    [this](const io::Path& path, bool /*may_replace*/) { open_file(path); });
}

void Documents::save(WorldKind kind, bool under_new_name, const std::function<void()>& then) {
  const Document& document = of(kind);
  if (document.path && !under_new_name) {
    write(kind, *document.path, then);
    return;
  }
  const io::Path folder = recent_.empty() ? io::Path() : recent_.front().parent_path();
  const io::Path usual =
      io::unused_path(folder / io::to_path(file_stem_for(document.name) + ".alv"));
  host_.choose_file(
      true, document.path.value_or(usual), [=, this](io::Path path, bool may_replace) {
        if (!io::is_save_name(path)) {
          path += ".alv";
          may_replace = false;
        }
        if (std::error_code ignored; may_replace || !std::filesystem::exists(path, ignored)) {
          write(kind, path, then);
          return;
        }
        question_ = {"Replace the file?",
                     fmt::format("{} already exists.", io::to_text(path)),
                     {answer("Replace", "R", [=, this] { write(kind, path, then); }),
                      answer("Cancel", "Esc", [] {})}};
      });
}

void Documents::write(WorldKind kind, const io::Path& path, const std::function<void()>& then) {
  tasks_.run([=, this, world = host_.capture(kind), changes = host_.changes(kind),
              generation = of(kind).generation]() -> Sequel {
    io::write_save(world.get(), path);
    return [=, this] {
      if (of(kind).generation == generation) {
        of(kind) = {io::to_text(path), path, changes, changes, generation};
        forget_autosave(kind);
      }
      note_recent(path);
      if (then) then();
    };
  });
}

void Documents::settle(WorldKind kind, const std::function<void()>& then) {
  if (!unsaved(kind)) {
    then();
    return;
  }
  question_ = {
      "Save your changes?",
      fmt::format("The {}{} has changes that are not saved.",
                  kind == WorldKind::sand ? "sand world " : "fluid ", last_part(of(kind).name)),
      {answer("Save", "Return", [=, this] { save(kind, false, then); }),
       answer("Discard", "D", then), answer("Cancel", "Esc", [] {})}};
}

void Documents::close_all(const std::function<void()>& then) {
  settle(WorldKind::sand, [=, this] {
    settle(WorldKind::fluid, [=, this] {
      for (const WorldKind kind : world_kinds) {
        of(kind).saved = host_.changes(kind);
        forget_autosave(kind);
      }
      then();
    });
  });
}

void Documents::forget_autosave(WorldKind kind) {
  if (!autosaves_) return;
  tasks_.run([this, kind] {
    autosaves_->drop(static_cast<std::size_t>(kind));
    return Sequel();
  });
}

bool Documents::autosave_now() {
  autosave_due_.reset();
  bool keeps = false;
  for (const WorldKind kind : world_kinds) {
    if (!autosaves_ || !unsaved(kind)) continue;
    keeps = true;
    of(kind).autosaved = host_.changes(kind);
    tasks_.run([this, kind, name = of(kind).name, world = host_.capture(kind)] {
      autosaves_->keep(static_cast<std::size_t>(kind), name, world.get());
      return Sequel();
    });
  }
  return keeps;
}

void Documents::catch_up(Time now) {
  if (const auto changed = pack_.look(now)) {
    tasks_.run([this, path = *changed]() -> Sequel {
      return [this, pack = io::Pack::read(path)] { take_pack(pack); };
    });
  }
  tasks_.catch_up();
  const bool behind = autosaves_ && std::ranges::any_of(world_kinds, [&](WorldKind kind) {
                        return unsaved(kind) && host_.changes(kind) != of(kind).autosaved;
                      });
  if (!behind) {
    autosave_due_.reset();
  } else if (!autosave_due_ || tasks_.waiting() > 0) {
    autosave_due_ = now + autosave_delay;
  } else if (now >= *autosave_due_) {
    autosave_now();
  }
}

void Documents::note_recent(const io::Path& path) {
  if (!recent_list_) return;
  tasks_.run([this, path, list = *recent_list_]() -> Sequel {
    add_recent_file(list, path);
    return [this, files = recent_files(list)] { recent_ = files; };
  });
}

void Documents::offer(std::vector<Autosaves::Orphan> orphans) {
  if (orphans.empty()) return;
  const Autosaves::Orphan orphan = orphans.front();
  orphans.erase(orphans.begin());
  const auto remove = [this, orphan] {
    tasks_.run([this, orphan] {
      autosaves_->remove(orphan);
      return Sequel();
    });
  };
  const auto restore = [=, this](const io::Scene& scene) {
    show(orphan.name, scene);
    of(kind_of(scene)).saved = -1;
    // The old file goes only when the new one is there.
    tasks_.run([=, this] {
      autosaves_->keep(scene.index(), orphan.name, scene);
      autosaves_->remove(orphan);
      return Sequel();
    });
  };
  tasks_.run([=, this]() -> Sequel {
    Question question{"Restore your work?",
                      fmt::format("Alluvium ended {} with changes to “{}” that were not saved.",
                                  time_ago(orphan.age), orphan.name),
                      {answer("Discard", "D",
                              [=, this] {
                                remove();
                                offer(orphans);
                              }),
                       answer("Not now", "Esc", [] {})}};
    try {
      const io::Scene scene = io::load_input(io::to_text(orphan.path));
      question.picture = std::make_shared<const Picture>(io::thumbnail_of(scene));
      question.answers.insert(question.answers.begin(), answer("Restore", "Return", [=, this] {
                                settle(kind_of(scene), [=] { restore(scene); });
                              }));
    } catch (const Error& error) {
      question.text += fmt::format(" They cannot be opened: {}", error.what());
    }
    return [this, question] {
      if (!question_) question_ = question;
    };
  });
}

std::string Documents::title(WorldKind kind) const {
  return last_part(of(kind).name) + (unsaved(kind) ? " *" : "");
}

}  // namespace alluvium::studio
