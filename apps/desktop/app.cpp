#include "desktop/app.hpp"

#include <imgui.h>

#include <iostream>

#include "core/text.hpp"
#include "desktop/panel.hpp"
#include "desktop/screen.hpp"
#include "desktop/ui_context.hpp"
#include "desktop/ui_renderer.hpp"
#include "desktop/window.hpp"
#include "io/input.hpp"
#include "render/sand_renderer.hpp"
#include "studio/frame_pacer.hpp"
#include "studio/viewport.hpp"

namespace alluvium::desktop {
namespace {

using Clock = std::chrono::steady_clock;

/// ImGui takes one change of a button in each frame, and lays a new window out over two more.
constexpr int frames_after_input = 5;

std::vector<SceneEntry> list_scenes() {
  std::vector<SceneEntry> scenes;
  for (const std::string& name : io::built_in_scene_names()) {
    const io::Scene scene = io::built_in_scene(name);
    if (const auto* sand = std::get_if<sand::Scene>(&scene)) scenes.push_back({name, sand->about});
  }
  return scenes;
}

void wake_window() {
  SDL_Event event{.type = SDL_EVENT_USER};
  SDL_PushEvent(&event);
}

class App {
 public:
  App(const std::string& name, studio::Sandbox sandbox)
      : world_(sandbox.world().def()),
        palette_(*world_.materials),
        window_(world_.width, world_.height, panel_width, panel_height),
        screen_(window_),
        ui_(window_),
        ui_renderer_(device_),
        runner_(std::move(sandbox), wake_window) {
    controls_.material = world_.materials->id("sand");
    set_title(name);
    const gpu::AdapterInfo& adapter = device_.adapter();
    std::cerr << "drawing with " << adapter.name << " (" << adapter.api
              << (adapter.software ? ", software" : "") << ") on " << SDL_GetCurrentVideoDriver()
              << '\n';
  }

  void run() {
    while (running_) {
      const auto due = window_.visible() ? pacer_.next_frame() : std::nullopt;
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
  void set_title(const std::string& name) {
    SDL_SetWindowTitle(window_.handle(), concat("Alluvium: ", name).c_str());
  }

  [[nodiscard]] int canvas_left() const { return static_cast<int>(panel_width * window_.scale()); }

  [[nodiscard]] studio::Viewport viewport() const {
    const gpu::Region pixels = window_.pixels();
    return {{canvas_left(), 0, pixels.width - canvas_left(), pixels.height},
            world_.width,
            world_.height};
  }

  [[nodiscard]] bool over_canvas(float pixel_x) const {
    return controls_.overlay == Overlay::none && pixel_x >= static_cast<float>(canvas_left());
  }

  void handle(const SDL_Event& event) {
    ui_.handle(event);
    pacer_.request(event.type == SDL_EVENT_USER ? 1 : frames_after_input);
    switch (event.type) {
      case SDL_EVENT_QUIT: running_ = false; break;
      case SDL_EVENT_KEY_DOWN: handle_key(event.key); break;
      case SDL_EVENT_MOUSE_BUTTON_DOWN:
      case SDL_EVENT_MOUSE_BUTTON_UP: handle_button(event.button); break;
      case SDL_EVENT_MOUSE_MOTION: move_brush(event.motion.x, event.motion.y); break;
      case SDL_EVENT_MOUSE_WHEEL:
        if (over_canvas(event.wheel.mouse_x * window_.pixel_density()))
          resize_brush(event.wheel.integer_y);
        break;
      default: break;
    }
  }

  void handle_key(const SDL_KeyboardEvent& key) {
    if ((key.mod & (SDL_KMOD_CTRL | SDL_KMOD_ALT | SDL_KMOD_GUI)) != 0) return;
    if (key.key == SDLK_LEFTBRACKET) resize_brush(-1);
    if (key.key == SDLK_RIGHTBRACKET) resize_brush(1);
    if (key.key == SDLK_TAB) {
      const int count = world_.materials->size();
      controls_.material = static_cast<sand::MaterialId>(
          (controls_.material + ((key.mod & SDL_KMOD_SHIFT) != 0 ? count - 1 : 1)) % count);
    }
    if (key.repeat) return;  // A held Esc must not close the help and then the window.
    if (key.key == SDLK_ESCAPE && std::exchange(controls_.overlay, Overlay::none) == Overlay::none)
      running_ = false;
    if (key.key == SDLK_F1 || key.key == SDLK_H) controls_.toggle(Overlay::help);
    if (key.key == SDLK_SPACE) {
      controls_.paused = !controls_.paused;
      runner_.send(studio::SetPaused{controls_.paused});
    }
  }

  void handle_button(const SDL_MouseButtonEvent& button) {
    const bool draws = button.button == SDL_BUTTON_LEFT || button.button == SDL_BUTTON_RIGHT;
    if (button.down && draws && over_canvas(button.x * window_.pixel_density())) {
      held_button_ = button.button;
      move_brush(button.x, button.y);
    } else if (!button.down && button.button == held_button_) {
      held_button_ = 0;
      runner_.send(studio::LiftBrush{});
    }
  }

  /// Every event is passed on as it comes, so a stroke follows the pointer however slow the frames
  /// are.
  void move_brush(float x, float y) {
    pointer_ = {x, y};
    if (held_button_ == 0) return;
    const studio::Viewport view = viewport();
    const float density = window_.pixel_density();
    runner_.send(
        studio::MoveBrush{view.cell_x(x * density), view.cell_y(y * density), controls_.brush_size,
                          held_button_ == SDL_BUTTON_LEFT ? controls_.material : sand::empty_id});
  }

  void resize_brush(int notches) {
    controls_.brush_size = studio::brush_size.nudge(controls_.brush_size, notches);
    move_brush(pointer_.x, pointer_.y);
  }

  void take_update() {
    const std::optional<studio::Update> update = runner_.take_update();
    if (!update) return;
    if (update->new_world) {
      world_ = *update->new_world;
      palette_ = sand::Palette(*world_.materials);
      renderer_ = std::make_unique<render::SandRenderer>(device_, device_.window_format(), world_);
    }
    renderer_->upload(update->patches);
    status_ = update->status;
  }

  void outline_brush() const {
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    if (!ImGui::IsMousePosValid() || !over_canvas(pointer.x)) return;
    const auto radius = static_cast<float>(controls_.brush_size * viewport().pixels_per_cell() / 2);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddCircle(pointer, radius + 1, IM_COL32(0, 0, 0, 140));
    list.AddCircle(pointer, radius, IM_COL32(255, 255, 255, 190));
  }

  void draw_frame() {
    take_update();
    ui_.begin_frame(static_cast<float>(pacer_.begin_frame(Clock::now(), window_.refresh_rate())));
    for (const studio::Command& command : show_panel(
             controls_,
             {*world_.materials, palette_, scenes_, device_.adapter(), status_, pacer_.fps()})) {
      if (const auto* open = std::get_if<studio::OpenScene>(&command)) set_title(open->name);
      runner_.send(command);
    }
    outline_brush();
    ImGui::Render();

    const sand::Rect canvas = viewport().pixels();
    const bool shown = screen_.present(backdrop, [&](gpu::Pass& pass) {
      if (renderer_) renderer_->draw(pass, {canvas.x, canvas.y, canvas.width, canvas.height});
      ui_renderer_.draw(pass, *ImGui::GetDrawData());
    });
    if (!shown) pacer_.request();
  }

  sand::WorldDef world_;
  sand::Palette palette_;
  std::vector<SceneEntry> scenes_ = list_scenes();
  Window window_;
  Screen screen_;
  gpu::Device& device_ = screen_.device();
  UiContext ui_;
  UiRenderer ui_renderer_;
  std::unique_ptr<render::SandRenderer> renderer_;
  studio::FramePacer pacer_;
  studio::Status status_;
  Controls controls_;
  SDL_FPoint pointer_{};
  int held_button_ = 0;
  bool running_ = true;
  studio::Runner runner_;  ///< Last, so that its thread stops before the window goes.
};

}  // namespace

void play(const std::string& name, const sand::Scene& scene, const sand::Execution& execution) {
  App(name, studio::Sandbox(scene, execution, io::built_in<sand::Scene>)).run();
}

}  // namespace alluvium::desktop
