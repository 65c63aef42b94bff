#include "desktop/app.hpp"

#include <iostream>

#include "core/error.hpp"
#include "core/platform.hpp"
#include "core/text.hpp"
#include "desktop/bars.hpp"
#include "desktop/clipboard.hpp"
#include "desktop/drawing.hpp"
#include "desktop/files.hpp"
#include "desktop/fluid_mode.hpp"
#include "desktop/gallery_view.hpp"
#include "desktop/input.hpp"
#include "desktop/overlays.hpp"
#include "desktop/recording.hpp"
#include "desktop/sand_mode.hpp"
#include "desktop/screen.hpp"
#include "desktop/theme.hpp"
#include "desktop/ui_context.hpp"
#include "studio/icons.hpp"

namespace alluvium::desktop {
namespace {

using Clock = std::chrono::steady_clock;

std::optional<io::Path> settings_path() {
  const auto folder = platform::settings_folder();
  return folder ? std::optional(*folder / "settings.toml") : std::nullopt;
}

class App {
 public:
  App(const std::string& name, const io::Scene& scene, PlayOptions options)
      : options_(std::move(options)),
        window_(preferences_.values.window_width, preferences_.values.window_height),
        screen_(window_),
        ui_(window_),
        ui_renderer_(screen_.device()),
        shell_{window_, screen_.device(), ui_renderer_, preferences_.values} {
    std::cerr << "drawing with " << studio::describe_backend(&shell_.device) << " on "
              << SDL_GetCurrentVideoDriver() << '\n';
    files_.documents().watch_pack(options_.pack);
    files_.documents().open(name, scene);
    save_preferences();
  }

  void run() {
    try {
      while (running_) take_turn();
    } catch (const Error& error) {
      if (!files_.documents().autosave_now()) throw;
      throw Error(error.code(),
                  fmt::format("{}. Start Alluvium again to get your work back", error.what()));
    } catch (...) {
      files_.documents().autosave_now();
      throw;
    }
    files_.documents().autosave_now();
    window_.note_size(shell_.preferences.window_width, shell_.preferences.window_height);
    save_preferences();
  }

 private:
  void take_turn() {
    const auto frame = window_.visible() ? shell_.pacer.next_frame() : std::nullopt;
    auto due = frame ? frame : files_.documents().next_autosave();
    if (const auto look = files_.documents().next_look())
      due = std::min(due.value_or(*look), *look);
    const auto wait =
        due ? std::max<std::int64_t>(
                  std::chrono::ceil<std::chrono::milliseconds>(*due - Clock::now()).count(), 0)
            : -1;
    SDL_Event event;
    for (bool got = SDL_WaitEventTimeout(&event, static_cast<Sint32>(wait)); got;
         got = SDL_PollEvent(&event))
      handle(event);
    catch_up();
    if (running_ && frame && Clock::now() >= *frame) draw_frame();
  }

  void open(const std::string& name, const io::Scene& scene) {
    const bool fit_to_machine =
        mode_ == nullptr ? options_.fit_to_machine : studio::fits_to_machine(name);
    if (const auto* sand = std::get_if<sand::Scene>(&scene)) {
      if (sand_) {
        sand_->editor().open({name, *sand});
      } else {
        sand_ = std::make_unique<SandMode>(shell_, studio::Source{name, *sand}, options_.execution);
      }
      show(*sand_);
      return;
    }
    const bool on_gpu =
        studio::solves_on_gpu(options_.backend, [&] { return !shell_.device.adapter().software; });
    gpu::Device* const device = on_gpu ? &shell_.device : nullptr;
    std::cerr << "solving on " << studio::describe_backend(device) << '\n';
    const fluid::Execution execution =
        studio::fluid_execution(options_.execution.threads, options_.execution.simd, device);
    fluid::check(std::get<fluid::Scene>(scene), execution.memory);
    const auto old =
        std::exchange(fluid_, std::make_unique<FluidMode>(shell_, std::get<fluid::Scene>(scene),
                                                          execution, fit_to_machine));
    show(*fluid_);
  }

  /// Null if there is none yet.
  [[nodiscard]] Mode* find(studio::WorldKind kind) const {
    if (kind == studio::WorldKind::sand) return sand_.get();
    return fluid_.get();
  }

  void open_built_in(const std::string& name) {
    files_.documents().open(name, io::built_in_scene(name, files_.documents().pack()));
  }

  studio::SandEditor& turn_to_sand() {
    if (!sand_)
      files_.documents().open("sand",
                              sand::Scene{.def = {.materials = files_.documents().pack().over()}});
    show(*sand_);
    return sand_->editor();
  }

  void close() {
    files_.documents().close_all([this] { running_ = false; });
  }

  /// The other mode waits as it is.
  void show(Mode& mode) {
    if (mode_ != nullptr) {
      pointer_.let_go(mode_->editor());
      mode_->editor().leave();
      mode_->suspend(true);
    }
    mode_ = &mode;
    shell_.overlay = Overlay::none;
    shell_.pacer.request(frames_after_input);
  }

  [[nodiscard]] Navigation navigation() {
    const auto world = [this](const char* name, studio::WorldKind kind, const char* first_scene) {
      const bool shown = kind == mode_->kind();
      return studio::Action{name,
                            "The other world waits as it is.",
                            shown ? std::vector<std::string>() : std::vector<std::string>{"F2"},
                            {},
                            [=, this] {
                              later([=, this] {
                                find(kind) != nullptr ? show(*find(kind))
                                                      : open_built_in(first_scene);
                              });
                            },
                            true,
                            shown};
    };
    const auto overlay = [this](const char* name, std::vector<std::string> keys,
                                std::string_view icon, Overlay which) {
      return studio::Action{name, "", std::move(keys), icon,
                            [this, which] { shell_.toggle(which); }};
    };
    return {world("Sand", studio::WorldKind::sand, studio::opening_sand_scene),
            world("Fluid", studio::WorldKind::fluid, studio::opening_fluid_scene),
            overlay("Scenes", {"G"}, studio::icon::gallery, Overlay::gallery),
            overlay("File", {"Ctrl+Shift+O"}, studio::icon::file, Overlay::file),
            recording_.action(*mode_, files_.documents().name(mode_->kind())),
            overlay("Settings", {"Ctrl+,"}, studio::icon::settings, Overlay::settings),
            overlay("Help", {"F1", "H", "?"}, studio::icon::help, Overlay::help)};
  }

  /// All that has keys.
  [[nodiscard]] studio::Actions actions(bool of_mode) {
    studio::Actions all;
    if (of_mode) {
      all = mode_->editor().controls().all_actions();
      std::ranges::move(mode_->panel_actions(), std::back_inserter(all));
    }
    const Navigation own = navigation();
    std::ranges::move(files_.actions(mode_->kind()), std::back_inserter(all));
    all.insert(all.end(),
               {own.sand, own.fluid, own.gallery, own.file, own.record, own.settings, own.help});
    all.push_back({"Full screen", "", {"F11"}, {}, [this] { window_.toggle_full_screen(); }});
    return all;
  }

  void handle(const SDL_Event& event) {
    ui_.handle(event);
    shell_.pacer.request(event.type == SDL_EVENT_USER ? 1 : frames_after_input);
    // A signal or the end of a login cannot wait for an answer; the work is offered back next time.
    if (event.type == SDL_EVENT_QUIT) running_ = false;
    if (event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED) close();
    files_.handle(event);
    if (event.type == SDL_EVENT_KEY_DOWN && !ui_.typing()) handle_key(event.key);
    pointer_.handle(event, shell_, mode_->editor());
  }

  void handle_key(const SDL_KeyboardEvent& key) {
    const std::string keys = name_of_keys(key);
    if (key.key == SDLK_ESCAPE) {
      // A held Esc must not close the help and then the window.
      if (!key.repeat && std::exchange(shell_.overlay, Overlay::none) == Overlay::none &&
          std::exchange(shell_.notice, {}).empty() && !mode_->editor().cancel())
        close();
    } else if (const studio::Actions answers = files_.answers(); !answers.empty()) {
      studio::press_keys(answers, keys, key.repeat);
    } else if (keys == "Ctrl+V" && files_.picture_is_newer() && clipboard_has_picture()) {
      files_.paste_picture();
    } else {
      studio::press_keys(actions(shell_.overlay == Overlay::none), keys, key.repeat);
    }
    catch_up();
  }

  /// When no description of the controls is in use. Bad input then becomes a notice.
  void later(std::function<void()> action) { files_.documents().tasks().post(std::move(action)); }

  void catch_up() {
    files_.catch_up();
    if (sand_) files_.note_copy(sand_->editor().clipboard());
    const Layout layout = shell_.layout();
    mode_->editor().set_canvas(layout.canvas, layout.scale);
    mode_->suspend(shell_.overlay != Overlay::none && shell_.overlay != Overlay::help &&
                   shell_.overlay != Overlay::settings);
    if (gallery_) gallery_->suspend(shell_.overlay != Overlay::gallery);
  }

  void save_preferences() {
    preferences_.save();
    if (std::string problem = preferences_.take_problem(); !problem.empty()) {
      std::cerr << "alluvium: " << problem << '\n';
      shell_.notice = std::move(problem);
    }
  }

  void show_overlay() {
    switch (shell_.overlay) {
      case Overlay::none: break;
      case Overlay::help: show_help(shell_, mode_->editor().gestures(), actions(true)); break;
      case Overlay::settings: show_settings(shell_, preferences_.path()); break;
      case Overlay::material: sand_->show_material_editor(); break;
      case Overlay::gallery:
        if (!gallery_) gallery_ = std::make_unique<GalleryView>(shell_);
        if (const auto picked = gallery_->show()) {
          shell_.overlay = Overlay::none;
          later([this, name = *picked] { open_built_in(name); });
        }
        break;
      default: {
        studio::Actions menu = files_.actions(mode_->kind());
        menu.push_back(navigation().record);
        files_.show_overlay(menu);
      }
    }
  }

  void draw_frame() {
    const double seconds = shell_.pacer.begin_frame(Clock::now(), window_.refresh_rate());
    ui_.begin_frame(static_cast<float>(seconds), shell_.layout().scale);
    mode_->begin_frame(seconds);
    const studio::Controls controls = mode_->editor().controls();
    show_top_bar(shell_, *mode_, controls, navigation());
    show_side_panel(shell_, *mode_, controls);
    show_bottom_bar(shell_, *mode_, controls);
    mode_->end_frame();
    if (const auto legend = mode_->editor().legend()) show_legend(shell_.layout().canvas, *legend);
    recording_.end_frame(*mode_);
    show_notice(shell_);
    show_overlay();
    ui_.end_frame();

    const bool shown = screen_.present(theme::backdrop, [&](gpu::Pass& pass) {
      mode_->draw(pass);
      ui_renderer_.draw(pass, *ImGui::GetDrawData());
    });
    // A held button may repeat, and a slider is saved only once it has been let go.
    if (!shown || ImGui::IsMouseDown(ImGuiMouseButton_Left)) shell_.pacer.request();
    if (ui_.has_input_left()) shell_.pacer.request(frames_after_input);
    if (!shell_.pacer.next_frame()) save_preferences();
    window_.set_title(fmt::format("Alluvium: {}", files_.documents().title(mode_->kind())));
  }

  PlayOptions options_;
  studio::PreferencesFile preferences_{settings_path()};
  Window window_;
  Screen screen_;
  UiContext ui_;
  UiRenderer ui_renderer_;
  Shell shell_;
  CanvasPointer pointer_;
  bool running_ = true;

  // Last, so that their threads stop before the window goes.
  std::unique_ptr<SandMode> sand_;
  std::unique_ptr<FluidMode> fluid_;
  std::unique_ptr<GalleryView> gallery_;
  Mode* mode_ = nullptr;
  // After the worlds, since what is still to be written needs them.
  Recording recording_{shell_};
  Files files_{shell_,
               {[this](const std::string& name, const io::Scene& scene) { open(name, scene); },
                [this](studio::WorldKind kind) { return find(kind); },
                [this]() -> studio::SandEditor& { return turn_to_sand(); }}};
};

}  // namespace

void play(const std::string& name, const io::Scene& scene, const PlayOptions& options) {
  (void)options.pack.over();  // A fluid does not read it, so a mistake would show only later.
  try {
    App(name, scene, options).run();
  } catch (const Error& error) {
    // Someone who started it from a desktop has no terminal to read this in.
    if (error.code() == ErrorCode::gpu && SDL_getenv("TERM") == nullptr &&
        SDL_getenv("XDG_CURRENT_DESKTOP") != nullptr)
      SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Alluvium", error.what(), nullptr);
    throw;
  }
}

}  // namespace alluvium::desktop
