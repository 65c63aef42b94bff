#include "desktop/fluid_mode.hpp"

#include "desktop/widgets.hpp"

namespace alluvium::desktop {
namespace {

/// Right, up and forward. By where the keys are, so that it works on any layout.
fluid::Point way_to_fly() {
  if (ImGui::GetIO().WantTextInput || (SDL_GetModState() & (SDL_KMOD_CTRL | SDL_KMOD_GUI)) != 0)
    return fluid::Point(0);
  const bool* const held = SDL_GetKeyboardState(nullptr);
  const auto axis = [&](SDL_Scancode more, SDL_Scancode less) {
    return int{held[more]} - int{held[less]};
  };
  return {axis(SDL_SCANCODE_D, SDL_SCANCODE_A), axis(SDL_SCANCODE_E, SDL_SCANCODE_Q),
          axis(SDL_SCANCODE_W, SDL_SCANCODE_S)};
}

void show_message(gpu::Region canvas, const std::string& message) {
  begin_card("message", canvas, {0, 0}, ImGuiWindowFlags_NoInputs);
  ImGui::PushTextWrapPos(static_cast<float>(canvas.width) - scaled(60));
  ImGui::TextColored(ImColor(packed(theme::accent)), "%s", message.c_str());
  ImGui::PopTextWrapPos();
  ImGui::End();
}

}  // namespace

FluidMode::FluidMode(Shell& shell, const fluid::Scene& scene, const fluid::Execution& execution,
                     bool fit)
    : shell_(shell),
      editor_(scene, shell.device.adapter(), shell.layout().canvas, shell.preferences,
              [this](const studio::FluidCommand& command) { runner_.send(command); }),
      renderer_(shell.device, shell.device.window_format()),
      runner_(studio::FluidSandbox(scene, execution, fit), wake_window) {}

std::shared_future<io::Scene> FluidMode::capture() {
  return runner_.ask([](studio::FluidSandbox& sandbox) -> io::Scene { return sandbox.save(); });
}

void FluidMode::begin_frame(double seconds_since_last) {
  if (auto update = runner_.take_update()) {
    editor_.receive(*update);
    if (update->frame) renderer_.show(std::move(*update->frame));
  }
  if (const fluid::Point way = way_to_fly(); way != fluid::Point(0)) {
    editor_.fly(way, seconds_since_last);
    shell_.pacer.request();
  }
}

void FluidMode::show_panel(const studio::Controls& controls) {
  ImGui::Spacing();
  ImGui::BeginChild("settings");
  for (const studio::Section& section : controls.sections) {
    if (ImGui::CollapsingHeader(section.title.c_str(),
                                section.open ? ImGuiTreeNodeFlags_DefaultOpen : 0))
      show_rows(section);
  }
  ImGui::EndChild();
}

void FluidMode::show_timeline(float width) {
  ImGui::Dummy({width, scaled(28)});
  draw_label(editor_.progress(), theme::dim_text, 0, scaled(12));
}

void FluidMode::end_frame() {
  const render::FluidView view = editor_.view(shell_.device.adapter().software);
  if (const std::string message = editor_.message(); !message.empty())
    show_message(view.canvas, message);
  if (const auto hand = editor_.hand()) {
    ImGui::GetBackgroundDrawList()->AddCircle(point(hand->centre.x, hand->centre.y),
                                              static_cast<float>(hand->radius),
                                              IM_COL32(255, 255, 255, 170), 0, scaled(1.5F));
  }
  renderer_.render(view, shell_.window.pixels().width, shell_.window.pixels().height);
}

}  // namespace alluvium::desktop
