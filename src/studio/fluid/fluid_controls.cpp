// The part of `FluidEditor` that describes its buttons, sliders and keys.

#include <array>

#include "core/text.hpp"
#include "studio/controls/history_actions.hpp"
#include "studio/fluid/fluid_editor.hpp"

namespace alluvium::studio {
namespace {

using Scale = Setting::Kind;

struct FluidTool {
  const char* name;
  const char* key;
  std::string_view icon;
  const char* hint;
};

constexpr auto fluid_tools = std::to_array<FluidTool>(
    {{"Pull", "1", icon::pull,
      "Drag the water or a body; with Shift, push the water. The right button orbits."},
     {"Push", "2", icon::push,
      "Drag to push the water or the grains away. The right button orbits."},
     {"Tilt", "3", icon::tilt, "Drag to tip the tank."},
     {"Orbit", "4", icon::orbit, "Drag to go round the tank; with Shift, to pan."},
     {"Pour", "5", icon::emitter, "Hold to pour from the pointer."},
     {"Dig", "X", icon::dig, "Drag over grains to take them away."},
     {"Smooth", "F", icon::smooth, "Drag over grains to let them run level."},
     {"Wet", "T", icon::wet, "Drag over sand to make it damp, so that it stands."},
     {"Add", "6", icon::add, "Click in the tank to put something there."},
     {"Move", "7", icon::pan, "Drag a thing about; with Shift, up or down. Delete takes it away."},
     {"Turn", "8", icon::turn, "Drag a thing sideways to turn it, or up and down to tip it."},
     {"Size", "9", icon::resize, "Drag a thing up to grow it; with Shift, only its height."}});

}  // namespace

Control FluidEditor::sent(Setting setting, double& field) {
  return {std::move(setting), field, [this, &field](double to) {
            field = to;
            send_(SetControls{controls_});
          }};
}

Controls FluidEditor::controls() {
  const auto next_look = [this] {
    look_ = static_cast<render::FluidLook>((static_cast<std::size_t>(look_) + 1) %
                                           render::look_names().size());
  };
  Controls controls{
      .tool_options = building() ? builder_.options(building_tool()) : hand_section(),
      .sections = {{"View",
                    {Control::of(
                         Setting::one_of("", "Water, or spheres that are coloured by a value.",
                                         render::look_names()),
                         look_),
                     preferences_.control("field_of_view")}},
                   simulation_section(),
                   tank_section(),
                   liquid_section()},
      .history = history_actions(status_.can_undo, status_.can_redo,
                                 [this](auto command) { send_(command); }),
      .transport = {{status_.paused ? "Play" : "Pause",
                     "",
                     {"Space"},
                     status_.paused ? icon::play : icon::pause,
                     [this] { set_paused(!status_.paused); },
                     true,
                     status_.paused},
                    {"Step",
                     "Pauses, one frame later.",
                     {"."},
                     icon::step,
                     [this] { send_(StepOnce{}); },
                     true,
                     false,
                     true},
                    {"Restart",
                     "Starts again, and keeps the settings and the tank.",
                     {"R", "Ctrl+R"},
                     icon::restart,
                     [this] { send_(Restart{}); }}},
      .speed =
          sent({"Speed", "Simulated time over real time.", Scale::logarithmic, 0.05, 2, 1, "×"},
               controls_.speed),
      .view = {{"Whole tank",
                "Puts the camera back.",
                {"C", "0", "Home"},
                icon::fit,
                [this] { frame_tank(); }}},
      .shortcuts = {{"Next look", "", {"V"}, {}, next_look}}};
  if (!status_.plot.empty()) {
    controls.sections.front().rows.emplace_back(Control::of(
        {"Plot the probes", "What they have read of late.", Scale::toggle, 0, 1, 1}, shows_plot_));
  }
  for (std::size_t i = 0; i < fluid_tools.size(); ++i) {
    const auto use = static_cast<Use>(i);
    if (is_for_grains(use) && !takes_grains()) continue;
    controls.tools.push_back({fluid_tools[i].name,
                              fluid_tools[i].hint,
                              {fluid_tools[i].key},
                              fluid_tools[i].icon,
                              [this, use] {
                                abandon();
                                tool_ = use;
                              },
                              true,
                              tool_ == use});
  }
  return controls;
}

Section FluidEditor::hand_section() {
  const FluidControls usual;
  Section section{fluid_tools.at(static_cast<std::size_t>(tool_)).name,
                  {sent({"Radius",
                         "How far the hand reaches, in halves of the tank's diagonal. It also sets "
                         "how much is poured.",
                         Scale::linear, 0.05, 1, usual.hand_radius},
                        controls_.hand_radius)}};
  if (tool_ == Use::pour && takes_grains())
    offer_stuffs(section, poured_, NewThing::Stuff::water, true);
  if (tool_ >= Use::pour) return section;
  section.rows.emplace_back(sent({"Strength", "How hard the hand pulls or pushes.",
                                  Scale::logarithmic, 0.5, 20, usual.hand_strength, "g"},
                                 controls_.hand_strength));
  return section;
}

Section FluidEditor::simulation_section() {
  const fluid::SolverKind solver = status_.solver;
  return {
      "Simulation",
      {Control{
           Setting::one_of(
               "Solver",
               "dfsph is accurate, relaxed is fast, and mpm takes grains. The scene starts again.",
               fluid::solver_names()),
           static_cast<double>(solver),
           [this](double to) { send_(Rebuild{static_cast<fluid::SolverKind>(to)}); }},
       Control{{.name = "Particles",
                .help = "Letting go starts the scene again with about this many.",
                .kind = Scale::logarithmic,
                .min = 1000,
                .max = status_.on_gpu ? 4e6 : 5e5,
                .initial = 10000,
                .whole = true,
                .on_release = true},
               static_cast<double>(status_.particles),
               [this, solver](double to) { send_(Rebuild{solver, static_cast<int>(to)}); }}}};
}

Section FluidEditor::tank_section() {
  Section section{.title = "Tank and gravity", .open = false};
  for (int axis = 0; axis < 3; ++axis) {
    const double first = first_size_[axis];
    section.rows.emplace_back(sent({std::array{"Width", "Height", "Depth"}[axis],
                                    "A wall stops when the liquid nearly fills the tank.",
                                    Scale::linear, first / 4, first * 2, first, "m"},
                                   controls_.tank_size[axis]));
  }
  for (int axis = 0; axis < 3; ++axis) {
    section.rows.emplace_back(
        sent({fmt::format("Turn about {}", "xyz"[axis]), "x is red, y is green and z is blue.",
              Scale::linear, -180, 180, 0, "°", true},
             controls_.tank_rotation[axis]));
  }
  section.rows.emplace_back(Actions{{.name = "Level the tank", .perform = [this] {
                                       controls_.tank_rotation = fluid::Point(0);
                                       send_(SetControls{controls_});
                                     }}});
  for (int axis = 0; axis < 3; ++axis) {
    section.rows.emplace_back(
        sent({fmt::format("Gravity {}", "xyz"[axis]), "In the world's frame.", Scale::linear, -25,
              25, fluid::Settings().gravity[axis], "m/s²"},
             controls_.settings.gravity[axis]));
  }
  return section;
}

Section FluidEditor::liquid_section() {
  Section section{.title = takes_grains() ? "Liquid and grains" : "Liquid", .open = false};
  for (const fluid::SettingDescription& about : fluid::setting_descriptions()) {
    if (about.only_for.value_or(status_.solver) != status_.solver) continue;
    const bool wide = !about.whole && about.max > 20 * std::max(about.min, 1e-9) &&
                      about.field != &fluid::Settings::damping &&
                      (about.min > 0 || !takes_grains() || !about.only_for);
    section.rows.emplace_back(sent(
        {as_title(about.name), about.help, wide ? Scale::logarithmic : Scale::linear, about.min,
         about.whole ? 30 : about.max, fluid::Settings().*about.field, about.unit, about.whole},
        controls_.settings.*about.field));
  }
  section.rows.emplace_back(Actions{{.name = "Back to water", .perform = [this] {
                                       controls_.settings = {.gravity = controls_.settings.gravity};
                                       send_(SetControls{controls_});
                                     }}});
  return section;
}

std::vector<Gesture> FluidEditor::gestures() const {
  return {{"Left button", "Use the tool"},
          {"Shift+left", "Push the water"},
          {"Ctrl+left", "Tilt the tank"},
          {"Right button", "Orbit; with Shift, pan"},
          {"Middle button", "Pan"},
          {"Wheel", "Zoom"},
          {"W A S D", "Fly"},
          {"Q  E", "Fly down, up"}};
}

std::string FluidEditor::hint() const {
  return fluid_tools.at(static_cast<std::size_t>(tool_)).hint;
}

}  // namespace alluvium::studio
