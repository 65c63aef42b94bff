#include "desktop/app.hpp"

#include <imgui.h>

#include <iostream>

#include "core/error.hpp"
#include "core/text.hpp"
#include "desktop/fluid_mode.hpp"
#include "desktop/overlays.hpp"
#include "desktop/sand_mode.hpp"
#include "desktop/screen.hpp"
#include "desktop/ui_context.hpp"
#include "desktop/ui_renderer.hpp"

namespace alluvium::desktop {
namespace {

using Clock = std::chrono::steady_clock;

/// ImGui takes one change of a button in each frame, and lays a new window out over two more.
constexpr int frames_after_input = 5;

std::vector<SceneEntry> list_scenes() {
  std::vector<SceneEntry> scenes;
  for (const std::string& name : io::built_in_scene_names()) {
    const io::Scene scene = io::built_in_scene(name);
    scenes.push_back({name, std::visit([](const auto& kind) { return kind.about; }, scene),
                      std::holds_alternative<fluid::Scene>(scene)});
  }
  return scenes;
}

/// A fluid gets the window of a sand world of the usual size.
Window make_window(const io::Scene& scene) {
  const auto* sand = std::get_if<sand::Scene>(&scene);
  const sand::WorldDef def = sand != nullptr ? sand->def : sand::WorldDef();
  return {def.width, def.height, panel_width, panel_height};
}

class App {
 public:
  App(const std::string& name, const io::Scene& scene, PlayOptions options)
      : options_(std::move(options)),
        window_(make_window(scene)),
        screen_(window_),
        ui_(window_),
        ui_renderer_(screen_.device()),
        shell_{window_, screen_.device()} {
    std::cerr << "drawing with " << studio::describe_backend(&shell_.device) << " on "
              << SDL_GetCurrentVideoDriver() << '\n';
    open(name, scene, options_.fit_to_machine);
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
  }

 private:
  void open(const std::string& name, const io::Scene& scene, bool fit_to_machine) {
    mode_.reset();
    if (const auto* sand = std::get_if<sand::Scene>(&scene)) {
      mode_ = make_sand_mode(shell_, *sand, options_.execution);
    } else {
      const bool on_gpu =
          options_.backend == studio::Backend::gpu ||
          (options_.backend == studio::Backend::automatic && !shell_.device.adapter().software);
      gpu::Device* const device = on_gpu ? &shell_.device : nullptr;
      std::cerr << "solving on " << studio::describe_backend(device) << '\n';
      mode_ = make_fluid_mode(
          shell_, std::get<fluid::Scene>(scene),
          studio::fluid_execution(options_.execution.threads, options_.execution.simd, device),
          fit_to_machine);
    }
    SDL_SetWindowTitle(window_.handle(), concat("Alluvium: ", name).c_str());
    shell_.pacer.request(frames_after_input);
  }

  void handle(const SDL_Event& event) {
    ui_.handle(event);
    shell_.pacer.request(event.type == SDL_EVENT_USER ? 1 : frames_after_input);
    if (event.type == SDL_EVENT_QUIT) running_ = false;
    if (event.type == SDL_EVENT_KEY_DOWN) {
      if ((event.key.mod & (SDL_KMOD_CTRL | SDL_KMOD_ALT | SDL_KMOD_GUI)) != 0) return;
      handle_key(event.key);
    }
    mode_->handle(event);
  }

  void handle_key(const SDL_KeyboardEvent& key) {
    if (key.repeat) return;  // A held Esc must not close the help and then the window.
    if (key.key == SDLK_ESCAPE && std::exchange(shell_.overlay, Overlay::none) == Overlay::none)
      running_ = false;
    if (key.key == SDLK_F1 || key.key == SDLK_H) shell_.toggle(Overlay::help);
  }

  void draw_frame() {
    const double seconds = shell_.pacer.begin_frame(Clock::now(), window_.refresh_rate());
    ui_.begin_frame(static_cast<float>(seconds));
    mode_->begin_frame(seconds);
    const std::optional<std::string> picked = show_overlay(shell_, mode_->help(), scenes_);
    ImGui::Render();

    const bool shown = screen_.present(backdrop, [&](gpu::Pass& pass) {
      mode_->draw(pass);
      ui_renderer_.draw(pass, *ImGui::GetDrawData());
    });
    if (!shown) shell_.pacer.request();
    if (picked) open(*picked, io::built_in_scene(*picked), *picked == fluid_playground);
  }

  PlayOptions options_;
  std::vector<SceneEntry> scenes_ = list_scenes();
  Window window_;
  Screen screen_;
  UiContext ui_;
  UiRenderer ui_renderer_;
  Shell shell_;
  bool running_ = true;
  std::unique_ptr<Mode> mode_;  ///< Last, so that its thread stops before the window goes.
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
