#include "desktop/sand_mode.hpp"

#include <imgui.h>

#include <array>

#include "desktop/sand_panel.hpp"
#include "render/sand_renderer.hpp"
#include "studio/runner.hpp"
#include "studio/viewport.hpp"

namespace alluvium::desktop {
namespace {

constexpr auto help_rows = std::to_array<HelpRow>({{"Left button", "Draw; hold it to keep pouring"},
                                                   {"Right button", "Erase"},
                                                   {"Wheel, [ and ]", "Brush size"},
                                                   {"Tab, Shift+Tab", "Next or previous material"},
                                                   {"Space", "Pause or play"}});

class SandMode final : public Mode {
 public:
  SandMode(Shell& shell, const sand::Scene& scene, const sand::Execution& execution)
      : shell_(shell),
        world_(scene.def),
        palette_(*world_.materials),
        runner_({scene, execution}, wake_window) {
    controls_.material = world_.materials->id("sand");
  }

  void handle(const SDL_Event& event) override {
    switch (event.type) {
      case SDL_EVENT_KEY_DOWN: handle_key(event.key); break;
      case SDL_EVENT_MOUSE_BUTTON_DOWN:
      case SDL_EVENT_MOUSE_BUTTON_UP: handle_button(event.button); break;
      case SDL_EVENT_MOUSE_MOTION: move_brush(event.motion.x, event.motion.y); break;
      case SDL_EVENT_MOUSE_WHEEL:
        if (shell_.over_canvas(event.wheel.mouse_x * shell_.window.pixel_density()))
          resize_brush(event.wheel.integer_y);
        break;
      default: break;
    }
  }

  void begin_frame(double /*seconds_since_last*/) override {
    take_update();
    for (const studio::Command& command : show_sand_panel(
             shell_, controls_,
             {*world_.materials, palette_, shell_.device.adapter(), status_, shell_.pacer.fps()}))
      runner_.send(command);
    outline_brush();
  }

  void draw(gpu::Pass& pass) override {
    const sand::Rect canvas = viewport().pixels();
    if (renderer_) renderer_->draw(pass, {canvas.x, canvas.y, canvas.width, canvas.height});
  }

  [[nodiscard]] std::span<const HelpRow> help() const override { return help_rows; }

 private:
  [[nodiscard]] studio::Viewport viewport() const {
    const gpu::Region canvas = shell_.canvas();
    return {{canvas.x, canvas.y, canvas.width, canvas.height}, world_.width, world_.height};
  }

  void handle_key(const SDL_KeyboardEvent& key) {
    if (key.key == SDLK_LEFTBRACKET) resize_brush(-1);
    if (key.key == SDLK_RIGHTBRACKET) resize_brush(1);
    if (key.key == SDLK_TAB) {
      const int count = world_.materials->size();
      controls_.material = static_cast<sand::MaterialId>(
          (controls_.material + ((key.mod & SDL_KMOD_SHIFT) != 0 ? count - 1 : 1)) % count);
    }
    if (key.key == SDLK_SPACE && !key.repeat) {
      controls_.paused = !controls_.paused;
      runner_.send(studio::SetPaused{controls_.paused});
    }
  }

  void handle_button(const SDL_MouseButtonEvent& button) {
    const bool draws = button.button == SDL_BUTTON_LEFT || button.button == SDL_BUTTON_RIGHT;
    if (button.down && draws && shell_.over_canvas(button.x * shell_.window.pixel_density())) {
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
    const float density = shell_.window.pixel_density();
    runner_.send(
        studio::MoveBrush{view.cell_x(x * density), view.cell_y(y * density), controls_.brush_size,
                          held_button_ == SDL_BUTTON_LEFT ? controls_.material : sand::empty_id});
  }

  void resize_brush(int notches) {
    controls_.brush_size = studio::brush_size.nudge(controls_.brush_size, notches);
    move_brush(pointer_.x, pointer_.y);
  }

  void take_update() {
    const auto update = runner_.take_update();
    if (!update) return;
    if (update->new_world) {
      world_ = *update->new_world;
      palette_ = sand::Palette(*world_.materials);
      renderer_ = std::make_unique<render::SandRenderer>(shell_.device,
                                                         shell_.device.window_format(), world_);
    }
    renderer_->upload(update->patches);
    status_ = update->status;
  }

  void outline_brush() const {
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    if (!ImGui::IsMousePosValid() || !shell_.over_canvas(pointer.x)) return;
    const auto radius = static_cast<float>(controls_.brush_size * viewport().pixels_per_cell() / 2);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddCircle(pointer, radius + 1, IM_COL32(0, 0, 0, 140));
    list.AddCircle(pointer, radius, IM_COL32(255, 255, 255, 190));
  }

  Shell& shell_;
  sand::WorldDef world_;
  sand::Palette palette_;
  std::unique_ptr<render::SandRenderer> renderer_;
  studio::Status status_;
  Controls controls_;
  SDL_FPoint pointer_{};
  int held_button_ = 0;
  studio::Runner<studio::Sandbox> runner_;  ///< Last, so that its thread stops first.
};

}  // namespace

std::unique_ptr<Mode> make_sand_mode(Shell& shell, const sand::Scene& scene,
                                     const sand::Execution& execution) {
  return std::make_unique<SandMode>(shell, scene, execution);
}

}  // namespace alluvium::desktop
