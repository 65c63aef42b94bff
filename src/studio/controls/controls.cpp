#include "studio/controls/controls.hpp"

#include <algorithm>

namespace alluvium::studio {

Actions Controls::all_actions() const {
  Actions all;
  const auto add = [&](const Actions& more) { all.insert(all.end(), more.begin(), more.end()); };
  const auto add_section = [&](const Section& section) {
    for (const auto& row : section.rows) {
      if (const auto* actions = std::get_if<Actions>(&row)) add(*actions);
    }
  };
  add(tools);
  add_section(tool_options);
  for (const Actions* group : {&shortcuts, &history, &transport, &view}) add(*group);
  std::ranges::for_each(sections, add_section);
  return all;
}

void for_each_action(Controls& controls, const std::function<void(Action&)>& visit) {
  const auto visit_section = [&](Section& section) {
    for (auto& row : section.rows) {
      if (auto* actions = std::get_if<Actions>(&row)) std::ranges::for_each(*actions, visit);
    }
  };
  for (Actions* group : {&controls.tools, &controls.shortcuts, &controls.history,
                         &controls.transport, &controls.view})
    std::ranges::for_each(*group, visit);
  visit_section(controls.tool_options);
  std::ranges::for_each(controls.sections, visit_section);
}

bool press_keys(const Actions& actions, std::string_view keys, bool repeated) {
  const auto found = std::ranges::find_if(
      actions, [&](const Action& action) { return std::ranges::count(action.keys, keys) > 0; });
  if (found == actions.end()) return false;
  if ((found->enabled || found->eager) && (found->repeats || !repeated)) found->perform();
  return true;
}

}  // namespace alluvium::studio
