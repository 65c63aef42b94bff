// The part of `Session` that opens worlds, and brings them back.

#include "core/checks.hpp"
#include "studio/session/session.hpp"

namespace alluvium::studio {
namespace {

const char* name_of(WorldKind kind) { return kind == WorldKind::sand ? "sand" : "fluid"; }

/// What an earlier run remembered may be damaged, and is then passed over.
void recall(const std::function<void()>& action) {
  try {
    action();
  } catch (const io::Json::exception&) {  // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace

void Session::start(std::optional<Opening> first) {
  const bool given = first.has_value();
  if (first) open(std::move(*first));
  documents_.start([this, given](bool reloaded) {
    recall([this] { own_materials_.recall(documents_.view().at("materials")); });
    recall([this] { form_.recall(documents_.view().at("drafts")); });
    resumed_ = true;
    if (!given && !ready_) resume(reloaded);
  });
}

/// A reload shows just what the tab showed. A new start shows the user's last world, if any.
void Session::resume(bool reloaded) {
  WorldKind kind = WorldKind::sand;
  recall([&] {
    kind = documents_.view().at("shown") == WorldKind::fluid && host_.draws_fluid ? WorldKind::fluid
                                                                                  : kind;
  });
  const auto show_opening_scene = [this] { open_opening_scene(WorldKind::sand); };
  const auto show_newest = [this, show_opening_scene] {
    const std::vector<Version> worlds = documents_.library().worlds();
    worlds.empty() ? show_opening_scene() : open_version(worlds.front(), show_opening_scene);
  };
  const Document* const last = documents_.waiting(kind);
  if (last != nullptr && (reloaded || documents_.has_waiting_work(kind))) {
    restore(kind, show_newest);
  } else {
    show_newest();
  }
}

void Session::restore(WorldKind kind, const std::function<void()>& otherwise) {
  const io::Json choices = documents_.view().value(name_of(kind), io::Json::object());
  documents_.restore(kind, [=, this, wanted = ++openings_](std::optional<Documents::Found> found) {
    if (wanted != openings_) return;
    if (!found) return otherwise();
    if (auto* restored = std::get_if<fluid::Scene>(&found->world))
      found->start =
          start_of(*restored, found->start ? std::get_if<fluid::Scene>(&*found->start) : nullptr);
    bool paused = false;
    recall([&] { paused = choices.value("paused", false); });
    attempt([&] {
      check_size(name_of(kind), found->world);
      present(std::move(*found), paused, false);
      recall([&] { view().editor().recall(choices); });
    });
    if (!ready_) otherwise();
  });
}

void Session::open_version(const Version& version, const std::function<void()>& otherwise) {
  documents_.open_version(
      version, [=, this, wanted = ++openings_](const std::optional<Documents::Found>& found) {
        if (wanted != openings_) return;
        attempt([&] {
          if (!found) return;
          check_size(version.name, found->world);
          // Paused, so that it is seen as it was kept.
          settle(kind_of(found->world), [this, found = *found] { present(found, true, false); });
        });
        if (!ready_) otherwise();
      });
}

void Session::open_opening_scene(WorldKind kind) {
  attempt(
      [&] { open_built_in(kind == WorldKind::sand ? opening_sand_scene : opening_fluid_scene); });
  if (!ready_) turn_to_sand();
}

void Session::open_built_in(const std::string& name) {
  if (dialog_ == Dialog::gallery) dismiss();  // It would cover a notice of failure.
  io::Scene scene = io::built_in_scene(name, pack_);
  if (kind_of(scene) == WorldKind::fluid && !host_.draws_fluid) return show(WorldKind::fluid);
  open({.name = name, .scene = std::move(scene), .fit = fits_to_machine(name)});
}

void Session::open(Opening opening) {
  check_size(opening.name, opening.scene);
  // A save is whole as it is.
  if (auto* sand = std::get_if<sand::Scene>(&opening.scene);
      sand != nullptr && !sand->saved && !opening.scripted)
    *sand = own_materials_.added_to(*sand);
  const auto show_it = [this, opening] {
    const std::string name = io::to_text(io::to_path(opening.name).stem());
    present({documents_.add({.name = name, .path = opening.path, .stamp = opening.stamp}),
             opening.scene,
             {},
             opening.made},
            opening.paused, opening.fit);
  };
  opening.scripted ? show_it() : settle(kind_of(opening.scene), show_it);
}

void Session::check_cells(const std::string& what, int width, int height) const {
  if (std::int64_t{width} * height <= host_.most_cells) return;
  throw Error(
      ErrorCode::too_large,
      fmt::format("{}: a world of {} by {} cells needs the desktop app; a browser takes {} by 4096",
                  what, width, height, host_.most_cells / 4096));
}

void Session::check_size(const std::string& what, const io::Scene& scene) const {
  if (const auto* sand = std::get_if<sand::Scene>(&scene))
    return check_cells(what, sand->def.width, sand->def.height);
  require(host_.draws_fluid, "the fluid needs WebGPU, which this browser does not offer");
  fluid::check(std::get<fluid::Scene>(scene), host_.solving.execution().memory);
}

bool Session::permit(const Command& command) {
  if (std::holds_alternative<Copy>(command)) {
    system_copy_is_newer_ = false;
    if (host_.on_copy) host_.on_copy();
  }
  const auto* const size = std::get_if<Reshape>(std::get_if<Edit>(&command));
  bool permitted = false;
  attempt([&] {
    if (size != nullptr) check_cells("That size", size->width, size->height);
    permitted = true;
  });
  return permitted;
}

void Session::present(Documents::Found found, bool paused, bool fit) {
  ++openings_;
  const WorldKind kind = kind_of(found.world);
  const bool is_first = find(kind) == nullptr;
  const WorldView::Wiring wiring{host_.drive, host_.wake, [this, kind](Progress progress) {
                                   documents_.hear(kind, std::move(progress));
                                 }};
  if (kind == WorldKind::sand) {
    Source source{std::get<sand::Scene>(std::move(found.world)), found.document, {}, found.made};
    if (found.start) source.start = std::get<sand::Scene>(std::move(*found.start));
    if (sand_) {
      sand_->take_update();  // Or it would come after the editor had turned to the new world.
      sand_->editor().open(std::move(source), paused);
    } else {
      sand_ =
          std::make_unique<SandView>(source, paused, host_.sand_execution, preferences_, wiring,
                                     [this](const Command& command) { return permit(command); });
    }
  } else {
    FluidSource source{
        std::get<fluid::Scene>(std::move(found.world)), fit, found.document, {}, paused};
    if (found.start) source.start = std::get<fluid::Scene>(std::move(*found.start));
    if (fluid_) {
      fluid_->open(std::move(source));
    } else {
      fluid_ = std::make_unique<FluidView>(
          source, host_.solving, device_ != nullptr ? device_->adapter() : gpu::AdapterInfo(),
          canvas_, preferences_, wiring);
    }
  }
  if (is_first && device_ != nullptr) find(kind)->use_device(*device_);
  turn_to(kind);
  host_.wake();
}

void Session::turn_to(WorldKind kind) {
  if (ready_ && kind != shown_) {
    release_keys();
    view().editor().release();
    view().editor().leave();
  }
  shown_ = kind;
  ready_ = true;
  lacks_fluid_ = false;
  show_dialog(Dialog::none);
  view().editor().set_canvas(canvas_, scale_);
}

void Session::show(WorldKind kind) {
  if (kind == WorldKind::fluid && !host_.draws_fluid) {
    show_dialog(Dialog::none);
    lacks_fluid_ = true;
  } else if (find(kind) != nullptr) {
    ++openings_;
    turn_to(kind);
  } else if (documents_.waiting(kind) != nullptr) {
    restore(kind, [this, kind] { open_opening_scene(kind); });
  } else {
    open_opening_scene(kind);
  }
}

SandEditor& Session::turn_to_sand() {
  if (!sand_) open({"untitled", sand::Scene{.def = {.materials = pack_.over()}}});
  turn_to(WorldKind::sand);
  sand_->take_update();
  return sand_->editor();
}

void Session::import(const std::string& name, const Picture& picture) {
  const sand::WorldDef def = turn_to_sand().status().def;
  import_.emplace(name, picture, def);
  show_dialog(Dialog::import);
}

void Session::use_pack(const io::Pack& pack, bool remembered) {
  SandEditor& editor = turn_to_sand();
  const auto before = editor.status().def.materials;
  editor.use_pack(pack);
  if (remembered) {
    own_materials_.note(*before, *pack.over(before));
  } else {
    pack_ = pack;
  }
  tell(fmt::format("Loaded the materials of {}.", io::to_text(io::to_path(pack.file).filename())));
}

}  // namespace alluvium::studio
