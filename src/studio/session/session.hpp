#pragma once

#include "studio/sand/material_form.hpp"
#include "studio/sand/picture_import.hpp"
#include "studio/session/fluid_view.hpp"
#include "studio/session/gallery.hpp"
#include "studio/session/held_keys.hpp"
#include "studio/session/library_page.hpp"
#include "studio/session/own_materials.hpp"
#include "studio/session/sand_view.hpp"

namespace alluvium::studio {

enum class Dialog : std::uint8_t {
  none,
  help,
  settings,
  gallery,
  library,
  file,
  share,
  material,
  import,
  question,
  host  ///< One of the front end's own, such as a line to type a path in.
};

/// What a front end is and can do. A call that is left empty is not offered to the user.
struct Host {
  Drive drive = Drive::thread;
  /// Asks for `Session::catch_up`. It may be called on any thread.
  std::function<void()> wake = [] {};
  sand::Execution sand_execution;
  FluidView::Solving solving;
  std::int64_t most_cells = std::int64_t{sand::max_world_side} * sand::max_world_side;
  bool draws_fluid = true;
  bool has_touch = false;
  bool shares_links = false;
  std::vector<std::string> reserved_keys;  ///< That the system keeps for itself.

  std::function<void()> choose_input;
  /// To the document's own file, or a new one. It calls `then` only if that succeeds.
  std::function<void(WorldKind, bool under_new_name, std::function<void()> then)> save;
  /// In place of `save`, where files cannot be written again.
  std::function<void()> download;
  /// Of the fluid, as a text.
  std::function<void()> save_scene;
  /// Imports the picture on the system's clipboard, and says whether there was one.
  std::function<bool()> paste_picture;
  /// Something has been copied in the world, so a picture on the system's clipboard is out of date.
  std::function<void()> on_copy;
  std::function<void()> toggle_recording;
  std::function<void()> toggle_full_screen;
  std::function<void()> quit;
};

/// A world that is to be shown.
struct Opening {
  std::string name;  ///< Of a file or a scene.
  io::Scene scene;
  std::string path;   ///< Of a save that can be written again.
  std::string stamp;  ///< As in `Document`.
  bool paused = false;
  bool fit = false;   ///< As in `FluidSource`.
  bool made = false;  ///< As in `Source`.
  /// It is shown just as it is, with no question first and none of the user's materials.
  bool scripted = false;
};

/// The session's own buttons.
struct Navigation {
  Action sand;
  Action fluid;
  Action gallery;
  Action library;
  Action file;
  std::optional<Action> share;
  Action record;
  Action settings;
  Action help;
};

/// The studio, as both apps have it: the open worlds, the kept ones, the dialogs and the keys. A
/// front end lays out what this describes, and passes on input. All calls are on one thread.
///
///     input ──▶ Session ──▶ Editor ──commands──▶ Sandbox, in a Runner
///                  │          ▲──────updates───────┘ │
///                  └─▶ Documents ◀────progress───────┘
///                         └─▶ Storage
class Session {
 public:
  using Time = StepClock::Time;

  Session(Host host, Storage& storage, Preferences& preferences);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Before `start`, and after each loss of the GPU. With none, nothing is drawn.
  void use_device(gpu::Device& device);
  /// With no world given, it brings back the last or else shows the opening scene. Until
  /// `is_ready`, there is nothing to describe.
  void start(std::optional<Opening> first = {});
  [[nodiscard]] bool is_ready() const { return ready_; }

  /// Call it after input, when woken, and at the time that it returns.
  std::optional<Time> catch_up(Time now);
  /// For `Drive::turns`: call it before each catching up that is due. It says when the next is
  /// wanted.
  std::optional<Time> turn();
  /// While the app is out of sight, nothing runs.
  void set_hidden(bool hidden);
  /// Keeps all work, asks about what cannot be kept, and then calls `Host::quit`.
  void close();
  /// The same with no questions: catch up until the documents have settled.
  void stop();

  // In opening.cpp. Those that are given bad input throw, and nothing has changed.

  void open(Opening opening);
  void open_built_in(const std::string& name);
  void import(const std::string& name, const Picture& picture);
  /// The sand worlds that are opened from now on get its materials.
  void set_pack(io::Pack pack) { pack_ = std::move(pack); }
  /// So does the open one. If the pack's file will not be there next time, they are `remembered`.
  void use_pack(const io::Pack& pack, bool remembered);
  [[nodiscard]] const io::Pack& pack() const { return pack_; }
  /// The other world waits as it is.
  void show(WorldKind kind);
  [[nodiscard]] bool can_show(const GalleryEntry& entry) const {
    return !entry.fluid || host_.draws_fluid;
  }

  // The worlds.

  [[nodiscard]] WorldKind shown() const { return shown_; }
  /// The fluid has been asked for, and cannot be drawn here. Nothing of the sand is then in reach.
  [[nodiscard]] bool lacks_fluid() const { return lacks_fluid_; }
  [[nodiscard]] WorldView& view() { return *find(shown_); }
  [[nodiscard]] WorldView* find(WorldKind kind);
  /// Null unless the sand is shown.
  [[nodiscard]] SandEditor* sand_editor();
  [[nodiscard]] Documents& documents() { return documents_; }
  [[nodiscard]] std::string title() const { return documents_.title(shown_); }

  void set_canvas(gpu::Region canvas, double scale);
  /// Takes what has been simulated. Says whether the picture goes on changing with no more of that.
  bool begin_frame(double seconds_since_last);
  /// Whether the pointer's events are for the world's editor.
  [[nodiscard]] bool takes_pointer() const {
    return ready_ && dialog_ == Dialog::none && !lacks_fluid_;
  }

  // In session_controls.cpp.

  /// As `Action::keys` names them.
  void press(const std::string& keys, bool repeated);
  /// As `HeldKeys::set`. Any key may be passed on.
  void hold(const std::string& key, bool down);
  void release_keys();
  /// From when they move or hold it, until the pointer does.
  [[nodiscard]] bool keys_have_tool() const { return held_keys_.have_tool(); }
  void take_tool_from_keys() { held_keys_.give_up_tool(); }
  /// Paste takes a picture from there, until something is copied in the world.
  void note_system_copy() { system_copy_is_newer_ = true; }
  /// All that has keys just now.
  [[nodiscard]] Actions key_map();
  [[nodiscard]] Controls controls();
  [[nodiscard]] Navigation navigation();
  [[nodiscard]] Actions file_actions();
  [[nodiscard]] Actions material_actions();
  /// The buttons of the dialog that is open.
  [[nodiscard]] Actions answers();
  [[nodiscard]] Section settings();
  [[nodiscard]] std::vector<Gesture> help();
  /// Goes up whenever the field that searches the materials is to get the keyboard.
  [[nodiscard]] int searches() const { return searches_; }
  void set_recording(bool recording) { recording_ = recording; }

  // Dialogs and notices.

  [[nodiscard]] Dialog dialog() const { return dialog_; }
  void show_dialog(Dialog dialog);
  void dismiss();
  /// An answer with nothing to perform only closes it.
  void ask(Question question);
  [[nodiscard]] const Question& question() const { return question_; }
  [[nodiscard]] LibraryBrowser& library() { return browser_; }
  [[nodiscard]] MaterialForm& material_form() { return form_; }
  /// Null unless its dialog is open.
  [[nodiscard]] PictureImport* picture_import() { return import_ ? &*import_ : nullptr; }
  [[nodiscard]] const std::string& notice() const { return notice_; }
  /// It is shown until it is dismissed, by an empty one.
  void tell(std::string notice) { notice_ = std::move(notice); }
  /// For a newcomer, over the sand; or empty.
  [[nodiscard]] std::string tip() const;
  /// After the last, as after `end_tips`, there are none until the setting asks for them again.
  void next_tip();
  void end_tips();
  /// What it throws for bad input becomes a notice.
  void attempt(const std::function<void()>& action);

 private:
  /// Calls `then` once that world is safe, or has been given up.
  void settle(WorldKind kind, const std::function<void()>& then);
  void present(Documents::Found found, bool paused, bool fit);
  void check_size(const std::string& what, const io::Scene& scene) const;
  void check_cells(const std::string& what, int width, int height) const;
  [[nodiscard]] bool permit(const Command& command);
  void turn_to(WorldKind kind);
  SandEditor& turn_to_sand();
  void resume(bool reloaded);
  void restore(WorldKind kind, const std::function<void()>& otherwise);
  void open_opening_scene(WorldKind kind);
  void open_version(const Version& version, const std::function<void()>& otherwise);
  void remember();

  void press_escape();
  void apply_material();
  [[nodiscard]] Actions world_keys();
  [[nodiscard]] Actions own_keys();
  [[nodiscard]] Action dialog_action(const char* name, std::vector<std::string> keys,
                                     std::string_view icon, Dialog dialog);
  [[nodiscard]] Action record_action();
  [[nodiscard]] Actions import_answers();

  Host host_;
  Preferences& preferences_;
  gpu::Device* device_ = nullptr;
  gpu::Region canvas_{0, 0, 640, 360};
  double scale_ = 1;

  Documents documents_;
  LibraryBrowser browser_;
  io::Pack pack_;
  OwnMaterials own_materials_;
  bool resumed_ = false;  ///< The last place has been read.
  int openings_ = 0;      ///< By which a world that comes late knows that it is no longer wanted.
  bool ready_ = false;
  WorldKind shown_ = WorldKind::sand;
  bool lacks_fluid_ = false;
  bool hidden_ = false;
  bool closing_ = false;
  bool stopped_ = false;

  Dialog dialog_ = Dialog::none;
  Dialog under_question_ = Dialog::none;
  Question question_;
  std::optional<PictureImport> import_;
  MaterialForm form_;
  std::string notice_;
  std::size_t tip_ = 0;
  HeldKeys held_keys_;
  int searches_ = 0;
  bool system_copy_is_newer_ = true;
  bool recording_ = false;

  // Last, so that their threads stop first.
  std::unique_ptr<SandView> sand_;
  std::unique_ptr<FluidView> fluid_;
};

}  // namespace alluvium::studio
