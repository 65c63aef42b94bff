#include "desktop/app.hpp"

#include <iostream>

#include "core/error.hpp"
#include "core/platform.hpp"
#include "core/text.hpp"
#include "desktop/bars.hpp"
#include "desktop/canvas.hpp"
#include "desktop/clipboard.hpp"
#include "desktop/file_cards.hpp"
#include "desktop/file_chooser.hpp"
#include "desktop/gallery_view.hpp"
#include "desktop/input.hpp"
#include "desktop/library_view.hpp"
#include "desktop/material_editor.hpp"
#include "desktop/overlays.hpp"
#include "desktop/recording.hpp"
#include "desktop/screen.hpp"
#include "desktop/ui_context.hpp"
#include "io/pictures/picture_file.hpp"

namespace alluvium::desktop {
namespace {

using Clock = std::chrono::steady_clock;

/// How long an end that cannot wait for the user waits for a slow disk, or a long step.
constexpr std::chrono::seconds longest_stop{30};

std::optional<io::Path> settings_path() {
  const auto folder = platform::settings_folder();
  return folder ? std::optional(*folder / "settings.toml") : std::nullopt;
}

/// With no time, it waits for an event however long that takes.
bool wait_for_event(SDL_Event& event, std::optional<Clock::time_point> until) {
  if (!until) return SDL_WaitEvent(&event);
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(*until - Clock::now()).count();
  return SDL_WaitEventTimeout(&event, static_cast<Sint32>(std::max<std::int64_t>(left, 0)));
}

class App {
 public:
  explicit App(PlayOptions options) : options_(std::move(options)) {
    std::cerr << "drawing with " << studio::describe_backend(&shell_.device) << " on "
              << SDL_GetCurrentVideoDriver() << '\n';
    session_.use_device(shell_.device);
    session_.set_canvas(shell_.layout().canvas, shell_.layout().scale);
    desk_.watch_pack(options_.pack);
    std::optional<studio::Opening> first;
    if (auto input = std::exchange(options_.input, std::nullopt)) {
      first = desk_.opening_of(input->first, std::move(input->second));
      first->fit = options_.fit_to_machine;
    }
    session_.start(std::move(first));
    save_preferences();
  }

  void run() {
    try {
      while (running_) take_turn();
    } catch (const Error& error) {
      if (!keep_work()) throw;
      throw Error(error.code(),
                  fmt::format("{}. Start Alluvium again to get your work back", error.what()));
    } catch (...) {
      keep_work();
      throw;
    }
    keep_work();
    window_.note_size(shell_.preferences.window_width, shell_.preferences.window_height);
    save_preferences();
  }

 private:
  [[nodiscard]] studio::Host describe_host() {
    return {
        .wake = wake_window,
        .sand_execution = options_.execution,
        .solving = {[this] { return fluid_execution(); }},
        .choose_input = [this] { desk_.choose_and_open(); },
        .save = [this](
                    studio::WorldKind kind, bool under_new_name,
                    const std::function<void()>& then) { desk_.save(kind, under_new_name, then); },
        .save_scene = [this] { desk_.save_scene(); },
        .paste_picture = [this] { return paste_picture(); },
        .toggle_recording = [this] { recording_.toggle(); },
        .toggle_full_screen = [this] { window_.toggle_full_screen(); },
        .quit = [this] { running_ = false; }};
  }

  [[nodiscard]] fluid::Execution fluid_execution() {
    const bool on_gpu =
        studio::solves_on_gpu(options_.backend, [&] { return !shell_.device.adapter().software; });
    gpu::Device* const device = on_gpu ? &shell_.device : nullptr;
    if (!std::exchange(has_named_backend_, true))
      std::cerr << "solving on " << studio::describe_backend(device) << '\n';
    return studio::fluid_execution(options_.execution.threads, options_.execution.simd, device);
  }

  bool paste_picture() {
    const std::optional<std::string> bytes = clipboard_picture();
    if (!bytes) return false;
    desk_.tasks().run([this, file = *bytes]() -> studio::TaskQueue::Sequel {
      return [this, picture = io::decode_picture(file, "the clipboard")] {
        session_.import("picture", picture);
      };
    });
    return true;
  }

  /// It draws nothing, since the GPU may be gone. Says whether there is work to come back to.
  bool keep_work() {
    session_.stop();
    const Clock::time_point end = Clock::now() + longest_stop;
    for (catch_up(); !session_.documents().settled() && Clock::now() < end; catch_up()) {
      SDL_Event event;
      wait_for_event(event, std::min(due_.value_or(end), end));
    }
    return !session_.documents().library().worlds().empty();
  }

  void take_turn() {
    const auto frame =
        window_.visible() && session_.is_ready() ? shell_.pacer.next_frame() : std::nullopt;
    SDL_Event event;
    for (bool got = wait_for_event(event, earlier(frame, due_)); got; got = SDL_PollEvent(&event))
      handle(event);
    catch_up();
    if (!running_ || !frame || Clock::now() < *frame) return;
    draw_frame();
    catch_up();
  }

  void handle(const SDL_Event& event) {
    ui_.handle(event);
    shell_.pacer.request(event.type == SDL_EVENT_USER ? 1 : frames_after_input);
    switch (event.type) {
      // A signal or the end of a login cannot wait for an answer.
      case SDL_EVENT_QUIT: running_ = false; break;
      case SDL_EVENT_WINDOW_CLOSE_REQUESTED: session_.close(); break;
      case SDL_EVENT_DROP_FILE: desk_.open_file(io::to_path(event.drop.data)); break;
      case SDL_EVENT_CLIPBOARD_UPDATE: session_.note_system_copy(); break;
      default: pass_keys(event, ui_.typing(), session_);
    }
    if (session_.is_ready()) pointer_.handle(event, shell_);
  }

  void catch_up() {
    storage_.catch_up();
    session_.set_canvas(shell_.layout().canvas, shell_.layout().scale);
    due_ = desk_.catch_up(Clock::now());
    due_ = earlier(due_, session_.catch_up(Clock::now()));
    if (std::exchange(last_dialog_, session_.dialog()) != session_.dialog())
      shell_.pacer.request(frames_after_input);
    if (gallery_) gallery_->suspend(session_.dialog() != studio::Dialog::gallery);
  }

  void save_preferences() {
    preferences_.save();
    if (std::string problem = preferences_.take_problem(); !problem.empty()) {
      std::cerr << "alluvium: " << problem << '\n';
      session_.tell(std::move(problem));
    }
  }

  void show_dialog() {
    using enum studio::Dialog;
    if (session_.dialog() != library) library_.forget_thumbnails();
    switch (session_.dialog()) {
      case none:
      case share: break;
      case help: show_help(shell_); break;
      case settings: show_settings(shell_, preferences_.path()); break;
      case gallery: (gallery_ ? *gallery_ : gallery_.emplace(shell_)).show(); break;
      case library: library_.show(); break;
      case file: show_file_menu(shell_, desk_); break;
      case material: material_editor_.show(shell_); break;
      case import: show_import(shell_, imported_); break;
      case question: show_question(shell_); break;
      case host: chooser_.show(); break;
    }
  }

  void draw_frame() {
    const double seconds = shell_.pacer.begin_frame(Clock::now(), window_.refresh_rate());
    ui_.begin_frame(static_cast<float>(seconds), shell_.layout().scale);
    if (session_.begin_frame(seconds)) shell_.pacer.request();
    // A button may turn to the other world, which is then shown from the next frame on.
    studio::WorldView& view = session_.view();
    const studio::Controls controls = session_.controls();
    show_side_panel(shell_, controls, sand_panel_);
    show_bottom_bar(shell_, controls);
    show_over_canvas(shell_, clip_);
    show_top_bar(shell_, controls);
    view.prepare(window_.pixels().width, window_.pixels().height);
    recording_.end_frame(view);
    show_tip(shell_);
    show_notice(shell_);
    show_dialog();
    ui_.end_frame();

    const bool shown = screen_.present(theme::backdrop, [&](gpu::Pass& pass) {
      view.draw(pass);
      ui_renderer_.draw(pass, *ImGui::GetDrawData());
    });
    // A held button may repeat, and a slider is saved only once it has been let go.
    if (!shown || ImGui::IsMouseDown(ImGuiMouseButton_Left)) shell_.pacer.request();
    if (ui_.has_input_left()) shell_.pacer.request(frames_after_input);
    if (!shell_.pacer.next_frame()) save_preferences();
    window_.set_title(fmt::format("Alluvium: {}", session_.title()));
  }

  PlayOptions options_;
  studio::PreferencesFile preferences_{settings_path()};
  Window window_{preferences_.values.window_width, preferences_.values.window_height};
  Screen screen_{window_};
  UiContext ui_{window_};
  UiRenderer ui_renderer_{screen_.device()};
  bool running_ = true;
  bool has_named_backend_ = false;
  std::optional<Clock::time_point> due_ = Clock::now();
  studio::Dialog last_dialog_ = studio::Dialog::none;

  // These have threads, which stop before the window goes.
  studio::FolderStorage storage_{platform::state_folder(), wake_window};
  studio::Session session_{describe_host(), storage_, preferences_.values};
  studio::FileDesk desk_{
      session_,
      [this](bool saving, const io::Path& suggestion, studio::FileDesk::Chosen chosen) {
        chooser_.choose(saving, suggestion, std::move(chosen));
      },
      wake_window, platform::state_folder()};

  Shell shell_{window_, screen_.device(), ui_renderer_, preferences_.values, session_};
  CanvasPointer pointer_;
  SandPanel sand_panel_;
  MaterialEditor material_editor_;
  ShownPicture clip_{ui_renderer_};
  ShownPicture imported_{ui_renderer_};
  FileChooser chooser_{shell_, desk_.tasks()};
  LibraryView library_{shell_, storage_};
  std::optional<GalleryView> gallery_;
  Recording recording_{shell_};
};

}  // namespace

void play(PlayOptions options) {
  (void)options.pack.over();  // A fluid does not read it, so a mistake would show only later.
  try {
    App(std::move(options)).run();
  } catch (const Error& error) {
    // Someone who started it from a desktop has no terminal to read this in.
    if (error.code() == ErrorCode::gpu && SDL_getenv("TERM") == nullptr &&
        SDL_getenv("XDG_CURRENT_DESKTOP") != nullptr)
      SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Alluvium", error.what(), nullptr);
    throw;
  }
}

}  // namespace alluvium::desktop
