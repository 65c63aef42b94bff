#include "desktop/fluid_panel.hpp"

#include <array>
#include <cctype>

#include "core/text.hpp"
#include "desktop/ui_context.hpp"
#include "desktop/widgets.hpp"

namespace alluvium::desktop {
namespace {

using Commands = std::vector<studio::FluidCommand>;

struct Slider {
  std::string name;
  double min;
  double max;
  const char* unit;
  const char* help;
  const char* format = "%.3g";
  bool logarithmic = false;
};

std::string as_label(std::string_view name) {
  std::string label = replace_all(name, "_", " ");
  label.front() = static_cast<char>(std::toupper(label.front()));
  return label;
}

/// A bar with its name on the left and its value on the right.
bool show_slider(const Slider& slider, double& value) {
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  ImGui::PushStyleColor(ImGuiCol_SliderGrab, IM_COL32(accent.r, accent.g, accent.b, 90));
  ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, IM_COL32(accent.r, accent.g, accent.b, 150));
  // The format sets how near zero a logarithmic slider comes; what follows "##" is not shown.
  const bool changed =
      ImGui::SliderScalar(concat("##", slider.name).c_str(), ImGuiDataType_Double, &value,
                          &slider.min, &slider.max, slider.max > 1 ? "##%.2f" : "##%.6f",
                          ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat |
                              (slider.logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
  ImGui::PopStyleColor(2);

  std::array<char, 32> number{};
  std::snprintf(number.data(), number.size(), slider.format, value + 0.0);
  const std::string_view unit = slider.unit;
  const std::string shown = concat(number.data(), unit.empty() || unit == "°" ? "" : " ", unit);
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const float y = ImGui::GetItemRectMin().y + padding.y;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddText({ImGui::GetItemRectMin().x + padding.x, y}, ImGui::GetColorU32(ImGuiCol_Text),
               slider.name.c_str());
  list.AddText({ImGui::GetItemRectMax().x - padding.x - ImGui::CalcTextSize(shown.c_str()).x, y},
               ImGui::GetColorU32(ImGuiCol_Text), shown.c_str());
  if (!ImGui::IsItemActive()) ImGui::SetItemTooltip("%s", slider.help);
  return changed;
}

/// A row of buttons, of which one is chosen.
template <class Choice>
bool show_choice(Choice& chosen, const std::vector<std::string>& names) {
  const auto count = static_cast<int>(names.size());
  const ImVec2 size(
      (ImGui::GetContentRegionAvail().x - (scaled(3) * static_cast<float>(count - 1))) /
          static_cast<float>(count),
      0);
  const Choice before = chosen;
  ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, 0);
  for (int i = 0; i < count; ++i) {
    if (i > 0) ImGui::SameLine(0, scaled(3));
    const bool current = static_cast<Choice>(i) == before;
    ImGui::PushStyleColor(ImGuiCol_Text,
                          current ? packed(accent) : ImGui::GetColorU32(ImGuiCol_Text));
    if (ImGui::Button(names[i].c_str(), size)) chosen = static_cast<Choice>(i);
    ImGui::PopStyleColor();
    if (current) {
      ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                          packed(accent), ImGui::GetStyle().FrameRounding,
                                          scaled(1.5F));
    }
  }
  ImGui::PopStyleVar();
  return chosen != before;
}

bool section(const char* name, bool open) {
  return ImGui::CollapsingHeader(name, open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

void show_buttons(Shell& shell, const studio::FluidStatus& status, Commands& commands) {
  const ImVec2 third(share_of_row(3), 0);
  if (ImGui::Button(status.paused ? "Play###pause" : "Pause###pause", third))
    commands.emplace_back(studio::SetPaused{!status.paused});
  ImGui::SameLine();
  if (ImGui::Button("Step", third)) commands.emplace_back(studio::StepOnce{});
  ImGui::SameLine();
  if (ImGui::Button("Reset", third)) commands.emplace_back(studio::Restart{});
  show_overlay_buttons(shell);
}

bool show_hand(FluidChoices& choices) {
  if (!section("Left button", true)) return false;
  (void)show_choice(choices.tool, {"Pull", "Push", "Tilt", "Orbit"});
  const bool sized =
      show_slider({"Radius", 0.05, 1, "",
                   "How far the hand reaches, in halves of the tank's diagonal.", "%.2f"},
                  choices.controls.hand_radius);
  return show_slider({"Strength", 0.5, 20, "g", "How hard the hand pulls or pushes.", "%.1f", true},
                     choices.controls.hand_strength) ||
         sized;
}

void show_view(FluidChoices& choices) {
  if (!section("View", true)) return;
  (void)show_choice(choices.look, render::look_names());
  const studio::Setting& setting = studio::field_of_view;
  (void)show_slider({setting.name, static_cast<double>(setting.min),
                     static_cast<double>(setting.max), setting.unit, setting.help, "%.0f"},
                    choices.field_of_view);
}

bool show_simulation(FluidChoices& choices, const FluidPanelView& view, Commands& commands) {
  if (!section("Simulation", true)) return false;
  if (fluid::SolverKind solver = view.status.solver; show_choice(solver, fluid::solver_names()))
    commands.emplace_back(studio::Rebuild{solver});
  (void)show_slider({"Particles", 1000, view.on_gpu ? 4e6 : 5e5, "",
                     "Letting go starts the scene again with about this many.", "%.0f", true},
                    choices.particles);
  if (ImGui::IsItemDeactivatedAfterEdit())
    commands.emplace_back(studio::Rebuild{view.status.solver, static_cast<int>(choices.particles)});
  if (!ImGui::IsItemActive()) choices.particles = view.status.particles;
  return show_slider({"Speed", 0.05, 2, "×", "Simulated time over real time.", "%.2f", true},
                     choices.controls.speed);
}

bool show_tank(studio::FluidControls& controls, const fluid::Point& first_size) {
  if (!section("Tank and gravity", false)) return false;
  bool changed = false;
  for (int axis = 0; axis < 3; ++axis) {
    changed |= show_slider(
        {std::array{"Width", "Height", "Depth"}[axis], first_size[axis] / 4, first_size[axis] * 2,
         "m", "A wall stops when the liquid nearly fills the tank."},
        controls.tank_size[axis]);
  }
  for (int axis = 0; axis < 3; ++axis)
    changed |= show_slider({concat("Turn about ", "xyz"[axis]), -180, 180, "°",
                            "x is red, y is green and z is blue.", "%.0f"},
                           controls.tank_rotation[axis]);
  if (ImGui::Button("Level the tank", {ImGui::GetContentRegionAvail().x, 0})) {
    controls.tank_rotation = fluid::Point(0);
    changed = true;
  }
  for (int axis = 0; axis < 3; ++axis)
    changed |= show_slider(
        {concat("Gravity ", "xyz"[axis]), -25, 25, "m/s²", "In the world's frame.", "%.1f"},
        controls.settings.gravity[axis]);
  return changed;
}

bool show_liquid(fluid::Settings& settings, fluid::SolverKind solver) {
  if (!section("Liquid", false)) return false;
  bool changed = false;
  for (const fluid::SettingDescription& setting : fluid::setting_descriptions()) {
    if (setting.only_for.value_or(solver) != solver) continue;
    double& value = settings.*setting.field;
    const char* const whole_format = value < 1 ? "auto" : "%.0f";
    const bool wide = !setting.whole && setting.max > 20 * std::max(setting.min, 1e-9) &&
                      setting.field != &fluid::Settings::damping;
    changed |=
        show_slider({as_label(setting.name), setting.min, setting.whole ? 30 : setting.max,
                     setting.unit, setting.help, setting.whole ? whole_format : "%.4g", wide},
                    value);
    if (setting.whole) value = std::round(value);
  }
  if (ImGui::Button("Back to water", {ImGui::GetContentRegionAvail().x, 0})) {
    settings = {.gravity = settings.gravity};
    changed = true;
  }
  return changed;
}

void show_status(const Shell& shell, const FluidPanelView& view) {
  const studio::FluidStatus& status = view.status;
  if (status.generation == 0) {
    ImGui::TextUnformatted("Starting");
  } else if (status.paused) {
    ImGui::TextColored(ImColor(packed(accent)), "Paused at %.2f s", status.seconds);
  } else {
    const double pace = std::min(1000 / (60 * status.ms_per_frame), status.controls.speed);
    ImGui::Text("%.0f FPS    %.2f× real time", shell.pacer.fps(), pace);
  }
  const gpu::AdapterInfo& adapter = shell.device.adapter();
  ImGui::TextDisabled(
      "Solving on %s",
      !view.on_gpu ? "the CPU" : (adapter.software ? "a software GPU" : adapter.name.c_str()));
}

}  // namespace

Commands show_fluid_panel(Shell& shell, FluidChoices& choices, const FluidPanelView& view) {
  Commands commands;
  begin_panel();
  show_buttons(shell, view.status, commands);

  ImGui::BeginChild("settings", {0, -2 * ImGui::GetTextLineHeightWithSpacing()});
  ImGui::PushFont(nullptr, 16);
  ImGui::PushStyleColor(ImGuiCol_Header, IM_COL32(0, 0, 0, 0));
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, scaled(4));
  bool changed = show_hand(choices);
  show_view(choices);
  changed |= show_simulation(choices, view, commands);
  changed |= show_tank(choices.controls, view.first_size);
  changed |= show_liquid(choices.controls.settings, view.status.solver);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  ImGui::PopFont();
  ImGui::EndChild();
  if (changed) commands.emplace_back(studio::SetControls{choices.controls});

  show_status(shell, view);
  ImGui::End();
  return commands;
}

void show_legend(const Shell& shell, const std::string& name, const render::Legend& legend) {
  const gpu::Region canvas = shell.canvas();
  ImGui::SetNextWindowPos({static_cast<float>(canvas.x + canvas.width) - scaled(14),
                           static_cast<float>(canvas.height) - scaled(14)},
                          ImGuiCond_Always, {1, 1});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, scaled(8));
  ImGui::Begin("legend", nullptr,
               fixed_window | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs);
  ImGui::Text("%s, %s", as_label(name).c_str(), legend.unit);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(scaled(200), scaled(10));
  const auto& ramp = render::Legend::ramp;
  const auto x = [&](std::size_t stop) {
    return corner.x + (size.x * static_cast<float>(stop) / (ramp.size() - 1));
  };
  for (std::size_t i = 0; i + 1 < ramp.size(); ++i) {
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor(
        {x(i), corner.y}, {x(i + 1), corner.y + size.y}, packed(ramp[i]), packed(ramp[i + 1]),
        packed(ramp[i + 1]), packed(ramp[i]));
  }
  ImGui::Dummy(size);
  ImGui::TextDisabled("%g", legend.low);
  const std::string high = concat(legend.high);
  ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + size.x - ImGui::CalcTextSize(high.c_str()).x);
  ImGui::TextDisabled("%s", high.c_str());
  ImGui::End();
  ImGui::PopStyleVar();
}

void show_message(const Shell& shell, const std::string& message) {
  const gpu::Region canvas = shell.canvas();
  ImGui::SetNextWindowPos({static_cast<float>(canvas.x) + scaled(14), scaled(14)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, scaled(8));
  ImGui::Begin("message", nullptr,
               fixed_window | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs);
  ImGui::PushTextWrapPos(static_cast<float>(canvas.width) - scaled(50));
  ImGui::TextColored(ImColor(packed(accent)), "%s", message.c_str());
  ImGui::PopTextWrapPos();
  ImGui::End();
  ImGui::PopStyleVar();
}

}  // namespace alluvium::desktop
