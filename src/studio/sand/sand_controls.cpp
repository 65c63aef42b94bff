// The part of `SandEditor` that describes its buttons, sliders and keys.

#include <algorithm>
#include <array>

#include "studio/controls/history_actions.hpp"
#include "studio/sand/material_list.hpp"
#include "studio/sand/sand_editor.hpp"

namespace alluvium::studio {
namespace {

Setting speed_setting() {
  return {
      .name = "Speed",
      .help = "Ticks in each of the 60 steps of a second. < and > change it too.",
      .kind = Setting::Kind::stops,
      .min = sand::slowest_speed,
      .max = sand::fastest_speed,
      .initial = sand::usual_speed,
      .unit = "×",
      .stops = {sand::slowest_speed, 0.125, 0.25, 0.5, 1, 2, 3, 4, 6, 8, 12, sand::fastest_speed}};
}

Setting push_setting(const char* name) {
  return {.name = name,
          .help = "The speed that powders and liquids start with, in cells a tick.",
          .min = -10,
          .max = 10,
          .whole = true,
          .narrow = true};
}

Setting loose_setting() {
  return {
      .name = "Loose solids",
      .help =
          "A solid is drawn as a body, which falls when the stroke ends. Shift+L switches it too.",
      .kind = Setting::Kind::toggle};
}

Setting spin_setting() {
  return {.name = "Spin",
          .help = "The motor's degrees a tick. At 6 it turns once a second.",
          .kind = Setting::Kind::logarithmic,
          .min = 0.1,
          .max = sand::max_motor_spin,
          .initial = ToolOptions().spin,
          .unit = "°"};
}

Action repeating(Action action) {
  action.repeats = true;
  return action;
}

}  // namespace

Controls SandEditor::controls() {
  Controls controls{.tool_options = tool_options(),
                    .sections = {world_section()},
                    .history = history_actions(status_.can_undo, status_.can_redo,
                                               [this](auto command) { send_(command); }),
                    .transport = transport_actions(),
                    .speed = {speed_setting(), speed_, [this](double speed) { set_speed(speed); }},
                    .view = view_actions(),
                    .shortcuts = key_actions()};
  for (int index = 0; index < static_cast<int>(Tool::paste); ++index) {
    const auto tool = static_cast<Tool>(index);
    const ToolDescription& about = describe(tool);
    controls.tools.push_back({about.name,
                              about.hint,
                              {about.key},
                              about.icon,
                              [this, tool] { choose_tool(tool); },
                              true,
                              tool == (tool_ == Tool::paste ? Tool::select : tool_)});
  }
  return controls;
}

Section SandEditor::tool_options() {
  Section section{describe(tool_).name};
  auto& rows = section.rows;
  if (describe(tool_).has_pen)
    rows = {preferences_.control("brush_size"), preferences_.control("brush_shape")};
  if (tool_ == Tool::rectangle) {
    rows = {Control::of(Setting::one_of("Style", "A hollow one has sides as thick as the pen.",
                                        {"filled", "hollow"}),
                        options_.hollow)};
    if (options_.hollow) rows.emplace_back(preferences_.control("brush_size"));
  }
  if (describe(tool_).draws_loose) rows.emplace_back(Control::of(loose_setting(), options_.loose));
  if (describe(tool_).uses_material && is_facing_chosen(options_.material)) {
    if (options_.facing == sand::Facing::either)
      options_.facing = materials()[options_.material].faces.value_or(options_.facing);
    rows.emplace_back(Control::of(
        Setting::one_of("Faces", "The way that it sends charge, air or what it carries.",
                        {"left", "right", "up", "down"}),
        options_.facing));
  }
  if (tool_ == Tool::pin) {
    rows = {Control::of(
        Setting::one_of("Motor", "Right is clockwise. With none, the body swings freely.",
                        {"no motor", "right", "left"}),
        options_.motor)};
    if (options_.motor != Motor::off) rows.emplace_back(Control::of(spin_setting(), options_.spin));
  }
  if (tool_ == Tool::stir) {
    rows.emplace_back(
        Control::of({.name = "Strength",
                     .help = "Its speed in cells a tick, unless it is dragged faster.",
                     .min = 1,
                     .max = sand::max_speed,
                     .initial = ToolOptions().strength,
                     .whole = true},
                    options_.strength));
  }
  if (tool_ == Tool::emitter) {
    rows = {preferences_.control("brush_size"),
            Control::of({.name = "Rate",
                         .help = "The chance a tick that each of its empty cells is filled.",
                         .kind = Setting::Kind::logarithmic,
                         .min = 0.1,
                         .max = 100,
                         .initial = ToolOptions().rate,
                         .unit = "%"},
                        options_.rate),
            Control::of(push_setting("Push right"), options_.push.x),
            Control::of(push_setting("Push up"), options_.push.y)};
  }
  if (tool_ == Tool::select || tool_ == Tool::paste) {
    const Actions all = selection_actions();
    rows = {Actions(all.begin(), all.begin() + 3), Actions(all.begin() + 3, all.begin() + 5),
            Actions(all.begin() + 5, all.end())};
  }
  return section;
}

Actions SandEditor::selection_actions() {
  const sand::Rect rect = selection_.value_or(sand::Rect());
  const bool selected = selection_.has_value();
  const bool flippable = selected || tool_ == Tool::paste;
  const auto copy = [this, rect] { send_(Copy{rect}); };
  const auto erase = [this, rect] { send_(DrawRectangle{rect}); };
  return {{"Copy", "Copies the selection.", {"Ctrl+C"}, {}, copy, selected},
          {"Cut",
           "Copies the selection, and erases it.",
           {"Ctrl+X"},
           {},
           [copy, erase] {
             copy();
             erase();
           },
           selected},
          {"Paste",
           "Puts the copy in hand.",
           {"Ctrl+V"},
           {},
           [this] { choose_tool(Tool::paste); },
           selected || clipboard_ != nullptr,
           tool_ == Tool::paste},
          {"Flip across",
           "Swaps left and right in the selection, or in the copy in hand.",
           {"Shift+H"},
           {},
           [this] { flip(sand::Axis::across); },
           flippable},
          {"Flip upright",
           "Turns the selection, or the copy in hand, upside down.",
           {"Shift+V"},
           {},
           [this] { flip(sand::Axis::upright); },
           flippable},
          {"Select all",
           "Selects the whole world.",
           {"Ctrl+A"},
           {},
           [this] {
             choose_tool(Tool::select);
             selection_ = world();
           }},
          {"Erase", "Erases the selection.", {"Delete", "Backspace"}, {}, erase, selected},
          {"Let go",
           "The fixed solids in the selection become bodies.",
           {"Shift+G"},
           {},
           [this, rect] { send_(Loosen{rect}); },
           selected}};
}

Section SandEditor::world_section() {
  const sand::WorldDef& def = status_.def;
  const Reshape shape{def.width,     def.height, def.edges,   def.flutter,
                      def.levelling, def.air,    def.collapse};
  const auto changing = [this, shape](Setting setting, double value, auto change) {
    setting.on_release = true;
    return Control{std::move(setting), value, [this, shape, value, change](double to) {
                     Reshape next = shape;
                     change(next, to);
                     if (to != value) send_(next);
                   }};
  };
  const auto side = [&](const char* name, int Reshape::* field, int initial) {
    return changing(
        {.name = name,
         .help =
             "What is drawn stays on the middle of the floor. Undo brings back what is cut off.",
         .kind = Setting::Kind::logarithmic,
         .min = static_cast<double>(std::min(shape.*field, 32)),
         .max = static_cast<double>(std::max(shape.*field, 4096)),
         .initial = static_cast<double>(initial),
         .unit = "cells",
         .whole = true},
        shape.*field, [field](Reshape& next, double to) { next.*field = static_cast<int>(to); });
  };
  return {
      "World",
      {side("Width", &Reshape::width, sand::WorldDef().width),
       side("Height", &Reshape::height, sand::WorldDef().height),
       Actions{{.name = "Take the window's shape",
                .help = "Keeps the width, and sets the height to fill the window.",
                .perform =
                    [this, shape] {
                      const gpu::Region area = viewport_.area();
                      Reshape next = shape;
                      next.height = std::clamp(shape.width * area.height / area.width, 1, 4096);
                      send_(next);
                    }}},
       changing({.name = "Flutter",
                 .help = "The chance a tick that a falling grain drifts, like sugar in a draught.",
                 .max = 100,
                 .unit = "%",
                 .whole = true},
                100 * def.flutter, [](Reshape& next, double to) { next.flutter = to / 100; }),
       changing(Setting::one_of("Liquids", "Classic ones have no pressure, and heap up.",
                                {"level", "classic"}),
                def.levelling ? 0 : 1, [](Reshape& next, double to) { next.levelling = to == 0; }),
       changing(Setting::one_of("Air", "With it, sealed air has a pressure, and there is wind.",
                                {"on", "off"}),
                def.air ? 0 : 1, [](Reshape& next, double to) { next.air = to == 0; }),
       changing(
           Setting::one_of("Collapse", "With it, solids that are cut loose fall.", {"on", "off"}),
           def.collapse ? 0 : 1, [](Reshape& next, double to) { next.collapse = to == 0; }),
       changing(Setting::one_of("Edges", "What leaves an open world is gone.", {"wall", "open"}),
                static_cast<double>(def.edges),
                [](Reshape& next, double to) { next.edges = static_cast<sand::Edges>(to); })}};
}

Actions SandEditor::transport_actions() {
  const Timeline& line = status_.timeline;
  return {repeating({"Step back",
                     "Pauses, one tick earlier.",
                     {","},
                     icon::step_back,
                     [this] { seek({status_.timeline.now - 1}); },
                     line.now > line.earliest}),
          {paused_ ? "Play" : "Pause",
           "The world goes on from the moment that is shown.",
           {"Space"},
           paused_ ? icon::play : icon::pause,
           [this] { set_paused(!paused_); },
           true,
           paused_},
          repeating({"Step",
                     "Pauses, one tick later.",
                     {"."},
                     icon::step,
                     [this] {
                       paused_ = true;
                       if (status_.timeline.now < status_.timeline.latest) {
                         seek({status_.timeline.now + 1});
                       } else {
                         send_(StepOnce{});
                       }
                     }}),
          {"Restart",
           "Back to how the scene started.",
           {"Ctrl+R"},
           icon::restart,
           [this] { send_(Restart{}); }},
          {"Clear", "Empties the world. Undo brings it back.", {"Ctrl+N"}, icon::clear, [this] {
             send_(Clear{});
           }}};
}

Actions SandEditor::view_actions() {
  const auto toggle = [this](sand::Lens lens) {
    return [this, lens] { lens_ = lens_ == lens ? sand::Lens::colour : lens; };
  };
  return {
      repeating({"Zoom out", "", {"-"}, icon::zoom_out, [this] { zoom(-1); }, !viewport_.fitted()}),
      repeating({"Zoom in", "", {"+", "="}, icon::zoom_in, [this] { zoom(1); }}),
      {"Whole world",
       "Fits the world in the window.",
       {"0", "Home"},
       icon::fit,
       [this] { viewport_.fit(); },
       !viewport_.fitted()},
      {"Heat view",
       "Colours each cell by its heat.",
       {"V"},
       icon::thermometer,
       toggle(sand::Lens::heat),
       true,
       lens_ == sand::Lens::heat},
      {"Pressure view",
       "Colours liquid and air by their pressure, with arrows for currents and wind.",
       {"A"},
       icon::gauge,
       toggle(sand::Lens::pressure),
       true,
       lens_ == sand::Lens::pressure},
      {"Awake chunks",
       "Shows the squares that are being simulated. All others sleep.",
       {"K"},
       icon::chunks,
       [this] { show_awake_ = !show_awake_; },
       true,
       show_awake_}};
}

Actions SandEditor::key_actions() {
  Actions actions;
  const auto add = [&](const char* name, const char* key, std::function<void()> perform) {
    actions.push_back(repeating({name, "", {key}, {}, std::move(perform)}));
  };
  if (tool_ != Tool::select && tool_ != Tool::paste) actions = selection_actions();
  actions.push_back({"Draw solids loose, or fixed", "", {"Shift+L"}, {}, [this] {
                       options_.loose = !options_.loose;
                     }});
  for (const int way : {-1, 1}) {
    const std::size_t side = way < 0 ? 0 : 1;
    const auto either = [&](const char* less, const char* more) {
      return std::array{less, more}[side];
    };
    const double stride = -way * 80 * interface_scale_;
    add("Smaller, larger pen", either("[", "]"), [this, way] { resize_pen(way); });
    add("Previous, next material", either("Shift+Tab", "Tab"),
        [this, way] { choose_material(next_material(materials(), options_.material, way)); });
    add("Slower, faster", either("<", ">"),
        [this, way] { set_speed(speed_setting().nudge(speed_, way)); });
    add("Pan across", either("Left", "Right"), [this, stride] { viewport_.pan(stride, 0); });
    add("Pan up, down", either("Up", "Down"), [this, stride] { viewport_.pan(0, stride); });
  }
  return actions;
}

std::vector<Gesture> SandEditor::gestures() const {
  const bool sizes = preferences_.wheel_sizes_brush;
  return {{"Left button", "Use the tool"},
          {"Right button", "Erase"},
          {"Middle button", "Pan"},
          {"Alt+click", "Pick a material"},
          {sizes ? "Ctrl+wheel" : "Wheel", "Zoom"},
          {sizes ? "Wheel" : "Shift+wheel", "Size of the pen"}};
}

}  // namespace alluvium::studio
