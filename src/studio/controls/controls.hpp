#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "studio/controls/setting.hpp"

// What an interface offers, described so that a front end has only to lay it out. The descriptions
// are made afresh whenever they are asked for, and are good until their owner next changes.

namespace alluvium::studio {

/// A setting, with its present value.
struct Control {
  Setting setting;
  double value = 0;
  std::function<void(double)> assign;

  void set(double to) const { assign(setting.allowed(to)); }

  /// For a number, a flag or an enumeration that outlives the control.
  template <class Field>
  [[nodiscard]] static Control of(Setting setting, Field& field) {
    return {std::move(setting), static_cast<double>(field),
            [&field](double to) { field = static_cast<Field>(to); }};
  }
};

/// A button, a shortcut, or both.
struct Action {
  std::string name;
  std::string help;
  /// As in "Ctrl+Alt+Shift+Z". A sign that is typed with Shift stands alone: "<".
  std::vector<std::string> keys;
  std::string_view icon;  ///< From icons.hpp.
  std::function<void()> perform;
  bool enabled = true;
  bool active = false;   ///< It is switched on, or it is the chosen one.
  bool repeats = false;  ///< While its key is held.
  /// Its keys work even while it seems disabled, since the sandbox may be ahead of its last update.
  bool eager = false;
};

using Actions = std::vector<Action>;

struct Section {
  std::string title;
  std::vector<std::variant<Control, Actions>> rows;
  bool open = true;  ///< At first.
};

struct Controls {
  Actions tools;
  Section tool_options;
  std::vector<Section> sections;
  Actions history;
  Actions transport;
  Control speed;
  Actions view;
  Actions shortcuts;  ///< Those that have no button just now.

  [[nodiscard]] Actions all_actions() const;
};

/// What the user must decide before going on. Closing it changes nothing.
struct Question {
  std::string title;
  std::string text;
  Actions answers;
};

/// Calls `visit` with each of its actions.
void for_each_action(Controls& controls, const std::function<void(Action&)>& visit);

/// Performs the action that has these keys, and says whether there was one.
bool press_keys(const Actions& actions, std::string_view keys, bool repeated);

}  // namespace alluvium::studio
