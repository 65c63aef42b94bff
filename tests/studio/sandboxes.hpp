#pragma once

#include "studio/sand/sandbox.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {

using studio::DrawLine;
using studio::DrawRectangle;
using studio::Effect;
using studio::LiftBrush;
using studio::MoveBrush;
using studio::Sandbox;
using studio::SetPaused;

/// 100 by 60, with a wall across rows 30 and 31.
inline sand::Scene shelf() {
  return {.def = {.width = 100, .height = 60}, .coats = {{Rect{0, 30, 100, 2}, sand::wall_id}}};
}

inline Sandbox make_sandbox() { return {{shelf()}, {.threads = 2}}; }

/// Applies commands, and waits for each to arrive where it goes.
inline void perform(Sandbox& sandbox, std::initializer_list<studio::Command> commands) {
  for (const studio::Command& command : commands) {
    sandbox.apply(command);
    while (sandbox.history().travelling()) sandbox.step();
  }
}

inline void run_steps(Sandbox& sandbox, int steps) {
  for (; steps > 0; --steps) sandbox.step();
}

}  // namespace alluvium::test
