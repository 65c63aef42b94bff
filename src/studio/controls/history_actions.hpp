#pragma once

#include "studio/controls/controls.hpp"
#include "studio/controls/icons.hpp"
#include "studio/controls/transport.hpp"

namespace alluvium::studio {

/// Undo and Redo. `send` takes either command.
template <class Send>
[[nodiscard]] Actions history_actions(bool can_undo, bool can_redo, const Send& send) {
  return {{.name = "Undo",
           .help = "Back to the moment before the last action.",
           .keys = {"Ctrl+Z"},
           .icon = icon::undo,
           .perform = [send] { send(Undo{}); },
           .enabled = can_undo,
           .repeats = true,
           .eager = true},
          {.name = "Redo",
           .help = "Forward to the moment that was left.",
           .keys = {"Ctrl+Y", "Ctrl+Shift+Z"},
           .icon = icon::redo,
           .perform = [send] { send(Redo{}); },
           .enabled = can_redo,
           .repeats = true,
           .eager = true}};
}

}  // namespace alluvium::studio
