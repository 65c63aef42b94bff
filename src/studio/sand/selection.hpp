#pragma once

#include "studio/sand/command.hpp"

namespace alluvium::studio {

/// A selection that has been moved, and can be moved on as if it had been held all the while.
struct Floating {
  sand::Rect rect;
  std::shared_ptr<const sand::Clip> held;   ///< All of it, in the world or not.
  std::shared_ptr<const sand::Clip> under;  ///< What it covers.
  std::int64_t tick = 0;                    ///< When it was put there.
};

/// The edit that carries out the command. `floating` is where the last left the selection, if
/// nothing else has been done since, and becomes where this one does.
[[nodiscard]] Move plan_move(const sand::World& world, const MoveSelection& command,
                             std::optional<Floating>& floating);

}  // namespace alluvium::studio
