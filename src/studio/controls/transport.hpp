#pragma once

#include <cstdint>

// The commands that every kind of world takes.

namespace alluvium::studio {

struct SetPaused {
  bool paused = true;
};

/// Pauses, and goes on by ticks of sand or frames of fluid.
struct StepOnce {
  std::int64_t count = 1;
};

/// Goes back to how the scene started.
struct Restart {};

struct Undo {};
struct Redo {};

}  // namespace alluvium::studio
