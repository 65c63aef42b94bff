#include "desktop/app.hpp"

#include <iostream>

#include "core/error.hpp"
#include "core/platform.hpp"
#include "core/text.hpp"
#include "desktop/bars.hpp"
#include "desktop/fluid_mode.hpp"
#include "desktop/gallery_view.hpp"
#include "desktop/input.hpp"
#include "desktop/overlays.hpp"
#include "desktop/sand_mode.hpp"
#include "desktop/screen.hpp"
#include "desktop/theme.hpp"
#include "desktop/ui_context.hpp"
#include "studio/icons.hpp"

namespace alluvium::desktop {
namespace {

using Clock = std::chrono::steady_clock;

/// ImGui lays a new window out over two frames, and gives a text field the keyboard over three.
constexpr int frames_after_input = 5;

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
    open(name, scene, options_.fit_to_machine);
    save_preferences();
  }

  void run() {
    while (running_) {
      const auto due = window_.visible() ? shell_.pacer.next_frame() : std::nullopt;
      const auto wait =
          due ? std::max<std::int64_t>(
                    std::chrono::ceil<std::chrono::milliseconds>(*due - Clock::now()).count(), 0)
              : -1;
      SDL_Event event;
      for (bool got = SDL_WaitEventTimeout(&event, static_cast<Sint32>(wait)); got;
           got = SDL_PollEvent(&event))
        handle(event);
      if (running_ && due && Clock::now() >= *due) draw_frame();
    }
    window_.note_size(shell_.preferences.window_width, shell_.preferences.window_height);
    save_preferences();
  }

 private:
  void open(const std::string& name, const io::Scene& scene, bool fit_to_machine) {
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
    const auto old = std::exchange(
        fluid_,
        std::make_unique<FluidMode>(
            shell_, name, std::get<fluid::Scene>(scene),
            studio::fluid_execution(options_.execution.threads, options_.execution.simd, device),
            fit_to_machine));
    show(*fluid_);
  }

  void open_built_in(const std::string& name) {
    open(name, io::built_in_scene(name), studio::fits_to_machine(name));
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
    const auto world = [this](const char* name, Mode* mode, const char* first_scene) {
      return studio::Action{
          name,
          "The other world waits as it is.",
          mode == mode_ ? std::vector<std::string>() : std::vector<std::string>{"F2"},
          {},
          [this, mode, first_scene] {
            later_ = [=, this] { mode != nullptr ? show(*mode) : open_built_in(first_scene); };
          },
          true,
          mode == mode_};
    };
    const auto overlay = [this](const char* name, std::vector<std::string> keys,
                                std::string_view icon, Overlay which) {
      return studio::Action{name, "", std::move(keys), icon,
                            [this, which] { shell_.toggle(which); }};
    };
    return {world("Sand", sand_.get(), studio::opening_sand_scene),
            world("Fluid", fluid_.get(), studio::opening_fluid_scene),
            overlay("Scenes", {"G"}, studio::icon::gallery, Overlay::gallery),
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
    all.insert(all.end(), {own.sand, own.fluid, own.gallery, own.settings, own.help});
    all.push_back({"Full screen", "", {"F11"}, {}, [this] { window_.toggle_full_screen(); }});
    return all;
  }

  void handle(const SDL_Event& event) {
    ui_.handle(event);
    shell_.pacer.request(event.type == SDL_EVENT_USER ? 1 : frames_after_input);
    if (event.type == SDL_EVENT_QUIT) running_ = false;
    if (event.type == SDL_EVENT_KEY_DOWN && !ui_.typing()) handle_key(event.key);
    pointer_.handle(event, shell_, mode_->editor());
  }

  void handle_key(const SDL_KeyboardEvent& key) {
    if (key.key != SDLK_ESCAPE) {
      studio::press_keys(actions(shell_.overlay == Overlay::none), name_of_keys(key), key.repeat);
      catch_up();
    } else if (!key.repeat) {  // A held Esc must not close the help and then the window.
      const bool closed = std::exchange(shell_.overlay, Overlay::none) != Overlay::none ||
                          !std::exchange(shell_.notice, {}).empty() || mode_->editor().cancel();
      running_ &= closed;
    }
  }

  /// Does what had to wait until no description of the controls was in use.
  void catch_up() {
    if (later_) std::exchange(later_, {})();
    const Layout layout = shell_.layout();
    mode_->editor().set_canvas(layout.canvas, layout.scale);
    mode_->suspend(shell_.overlay == Overlay::gallery);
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
      case Overlay::gallery:
        if (!gallery_) gallery_ = std::make_unique<GalleryView>(shell_);
        if (const auto picked = gallery_->show())
          later_ = [this, name = *picked] { open_built_in(name); };
        break;
    }
  }

  void draw_frame() {
    const double seconds = shell_.pacer.begin_frame(Clock::now(), window_.refresh_rate());
    catch_up();
    ui_.begin_frame(static_cast<float>(seconds), shell_.layout().scale);
    mode_->begin_frame(seconds);
    const studio::Controls controls = mode_->editor().controls();
    show_top_bar(shell_, *mode_, controls, navigation());
    show_side_panel(shell_, *mode_, controls);
    show_bottom_bar(shell_, *mode_, controls);
    mode_->end_frame();
    show_notice(shell_);
    show_overlay();
    ui_.end_frame();

    const bool shown = screen_.present(theme::backdrop, [&](gpu::Pass& pass) {
      mode_->draw(pass);
      ui_renderer_.draw(pass, *ImGui::GetDrawData());
    });
    // A held button may repeat, and a slider is saved only once it has been let go.
    if (!shown || later_ || ImGui::IsMouseDown(ImGuiMouseButton_Left)) shell_.pacer.request();
    if (ui_.has_input_left()) shell_.pacer.request(frames_after_input);
    if (!shell_.pacer.next_frame()) save_preferences();
    if (!mode_->scene_name().empty()) window_.set_title(concat("Alluvium: ", mode_->scene_name()));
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
  std::function<void()> later_;

  // Last, so that their threads stop before the window goes.
  std::unique_ptr<SandMode> sand_;
  std::unique_ptr<FluidMode> fluid_;
  std::unique_ptr<GalleryView> gallery_;
  Mode* mode_ = nullptr;
};

}  // namespace

void play(const std::string& name, const io::Scene& scene, const PlayOptions& options) {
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
