#include "desktop/fluid_mode.hpp"

#include <imgui.h>

#include <array>

#include "desktop/fluid_panel.hpp"
#include "studio/runner.hpp"

namespace alluvium::desktop {
namespace {

constexpr auto help_rows =
    std::to_array<HelpRow>({{"Left button", "Pull the water; with Shift, push it"},
                            {"Ctrl + left", "Tilt the tank"},
                            {"1 to 4", "The left button pulls, pushes, tilts or orbits"},
                            {"Right button", "Orbit; with Shift, pan"},
                            {"Middle button", "Pan"},
                            {"Wheel", "Zoom"},
                            {"W A S D, Q E", "Fly; down and up"},
                            {"C", "Put the camera back"},
                            {"V", "Water, speed, pressure or density"},
                            {"Space, full stop", "Pause or play; one frame on"},
                            {"R", "Reset"}});

enum class Drag : std::uint8_t { pull, push, tilt, orbit, pan, none };

class FluidMode final : public Mode {
 public:
  FluidMode(Shell& shell, const fluid::Scene& scene, const fluid::Execution& execution, bool fit)
      : shell_(shell),
        first_tank_(scene.tank),
        on_gpu_(execution.accelerator),
        renderer_(shell.device, shell.device.window_format()),
        camera_(framing(first_tank_)),
        runner_(studio::FluidSandbox(scene, execution, fit), wake_window) {
    choices_.controls = {scene.settings, scene.tank.size, scene.tank.rotation};
  }

  void handle(const SDL_Event& event) override {
    const float density = shell_.window.pixel_density();
    switch (event.type) {
      case SDL_EVENT_KEY_DOWN: handle_key(event.key); break;
      case SDL_EVENT_MOUSE_BUTTON_DOWN:
      case SDL_EVENT_MOUSE_BUTTON_UP: handle_button(event.button); break;
      case SDL_EVENT_MOUSE_MOTION:
        drag_to({event.motion.x * density, event.motion.y * density});
        break;
      case SDL_EVENT_MOUSE_WHEEL:
        if (shell_.over_canvas(event.wheel.mouse_x * density)) camera_.zoom(event.wheel.y);
        break;
      default: break;
    }
  }

  void begin_frame(double seconds_since_last) override {
    take_update();
    fly(seconds_since_last);
    for (const studio::FluidCommand& command :
         show_fluid_panel(shell_, choices_, {status_, first_tank_.size(), on_gpu_}))
      runner_.send(command);
    camera_.set_field_of_view(choices_.field_of_view);
    if (!status_.message.empty()) show_message(shell_, status_.message);
    const auto& frame = renderer_.frame();
    if (!frame) {
      show_message(shell_, "Filling the tank...");
      return;
    }
    if (choices_.look != render::FluidLook::water)
      show_legend(shell_, render::look_names()[static_cast<std::size_t>(choices_.look)],
                  frame->legend(choices_.look));
    outline_hand();

    // A software GPU shares the cores with the solver, so it shades few pixels while that runs.
    const gpu::Region canvas = shell_.canvas();
    const bool hurried =
        shell_.device.adapter().software && (!status_.paused || drag_ != Drag::none);
    const double resolution =
        hurried ? std::min(std::sqrt(1.5e5 / canvas.width / canvas.height), 1.0) : 1;
    renderer_.render({camera_.eye(), choices_.look, canvas, resolution, shell_.window.scale()},
                     shell_.window.pixels().width, shell_.window.pixels().height);
  }

  void draw(gpu::Pass& pass) override { renderer_.draw(pass); }

  [[nodiscard]] std::span<const HelpRow> help() const override { return help_rows; }

 private:
  [[nodiscard]] studio::Camera framing(const fluid::Tank& tank) const {
    return {tank, shell_.canvas().width, shell_.canvas().height, choices_.field_of_view};
  }

  void take_update() {
    auto update = runner_.take_update();
    if (!update) return;
    if (update->status.generation != status_.generation)
      choices_.controls = update->status.controls;
    status_ = std::move(update->status);
    if (update->frame) renderer_.show(std::move(*update->frame));
  }

  void handle_key(const SDL_KeyboardEvent& key) {
    if (key.key == SDLK_PERIOD) runner_.send(studio::StepOnce{});
    if (key.repeat) return;
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_4)
      choices_.tool = static_cast<FluidTool>(key.scancode - SDL_SCANCODE_1);
    if (key.key == SDLK_SPACE) runner_.send(studio::SetPaused{status_.paused = !status_.paused});
    if (key.key == SDLK_R) runner_.send(studio::Restart{});
    if (key.key == SDLK_V)
      choices_.look = static_cast<render::FluidLook>((static_cast<std::size_t>(choices_.look) + 1) %
                                                     render::look_names().size());
    if (const auto& frame = renderer_.frame(); key.key == SDLK_C && frame)
      camera_ = framing(frame->tank);
  }

  /// By where the keys are, so that it works on any layout.
  void fly(double seconds) {
    const bool* const held = SDL_GetKeyboardState(nullptr);
    const auto axis = [&](SDL_Scancode more, SDL_Scancode less) {
      return int{held[more]} - int{held[less]};
    };
    const fluid::Point way(axis(SDL_SCANCODE_D, SDL_SCANCODE_A),
                           axis(SDL_SCANCODE_E, SDL_SCANCODE_Q),
                           axis(SDL_SCANCODE_W, SDL_SCANCODE_S));
    if (way == fluid::Point(0)) return;
    camera_.fly(way, std::min(seconds, 0.1));
    shell_.pacer.request();
  }

  [[nodiscard]] Drag drag_for(int button) const {
    const bool shift = (SDL_GetModState() & SDL_KMOD_SHIFT) != 0;
    if (button == SDL_BUTTON_RIGHT) return shift ? Drag::pan : Drag::orbit;
    if (button != SDL_BUTTON_LEFT) return Drag::pan;
    if ((SDL_GetModState() & SDL_KMOD_CTRL) != 0) return Drag::tilt;
    if (shift && choices_.tool == FluidTool::pull) return Drag::push;
    if (shift && choices_.tool == FluidTool::orbit) return Drag::pan;
    return static_cast<Drag>(choices_.tool);
  }

  void handle_button(const SDL_MouseButtonEvent& button) {
    const float density = shell_.window.pixel_density();
    if (button.down && drag_ == Drag::none && shell_.over_canvas(button.x * density)) {
      drag_ = drag_for(held_button_ = button.button);
      drag_to(pointer_ = {button.x * density, button.y * density});
    } else if (!button.down && button.button == held_button_) {
      if (drag_ == Drag::pull || drag_ == Drag::push) runner_.send(studio::LiftHand{});
      drag_ = Drag::none;
    }
  }

  void drag_to(SDL_FPoint pixel) {
    const gpu::Region canvas = shell_.canvas();
    const double dx = (pixel.x - pointer_.x) / static_cast<float>(canvas.height);
    const double dy = (pixel.y - pointer_.y) / static_cast<float>(canvas.height);
    pointer_ = pixel;
    switch (drag_) {
      case Drag::pull:
      case Drag::push:
        runner_.send(studio::MoveHand{camera_.ray_through(pixel.x - static_cast<float>(canvas.x),
                                                          pixel.y, canvas.width, canvas.height),
                                      drag_ == Drag::pull});
        break;
      case Drag::tilt:
        choices_.controls.tank_rotation = camera_.tilted(choices_.controls.tank_rotation, dx, dy);
        runner_.send(studio::SetControls{choices_.controls});
        break;
      case Drag::orbit: camera_.orbit(dx, dy); break;
      case Drag::pan: camera_.pan(dx, dy, canvas.width, canvas.height); break;
      case Drag::none: break;
    }
  }

  void outline_hand() const {
    if (!status_.hand) return;
    const gpu::Region canvas = shell_.canvas();
    const render::Eye eye = camera_.eye();
    const fluid::Point seen =
        glm::conjugate(eye.orientation) * (status_.hand->position - eye.position);
    if (seen.z >= 0) return;
    const double scale = eye.focal_length(canvas.width, canvas.height) / -seen.z;
    const ImVec2 centre(static_cast<float>(canvas.x + (canvas.width / 2.0) + (seen.x * scale)),
                        static_cast<float>((canvas.height / 2.0) - (seen.y * scale)));
    ImGui::GetBackgroundDrawList()->AddCircle(centre,
                                              static_cast<float>(status_.hand->radius * scale),
                                              IM_COL32(255, 255, 255, 170), 0, 1.5F);
  }

  Shell& shell_;
  fluid::Tank first_tank_;
  bool on_gpu_;
  FluidChoices choices_;
  render::FluidRenderer renderer_;
  studio::Camera camera_;
  studio::FluidStatus status_;
  Drag drag_ = Drag::none;
  int held_button_ = 0;
  SDL_FPoint pointer_{};
  studio::Runner<studio::FluidSandbox> runner_;  ///< Last, so that its thread stops first.
};

}  // namespace

std::unique_ptr<Mode> make_fluid_mode(Shell& shell, const fluid::Scene& scene,
                                      const fluid::Execution& execution, bool fit) {
  return std::make_unique<FluidMode>(shell, scene, execution, fit);
}

}  // namespace alluvium::desktop
