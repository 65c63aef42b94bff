#pragma once

#include <variant>

#include "sand/materials.hpp"

namespace alluvium::studio {

/// Puts the round brush down at a cell or, if it is down already, drags it there. It keeps pouring
/// until it is lifted.
struct MoveBrush {
  int x = 0;
  int y = 0;
  int size = 1;  ///< Cells across.
  sand::MaterialId material = sand::empty_id;
};

struct LiftBrush {};

struct SetPaused {
  bool paused = true;
};

/// Empties the world, and removes its emitters.
struct Clear {};

/// Goes back to how the scene started.
struct Restart {};

/// Everything that a user can do to a world, as plain data.
using Command = std::variant<MoveBrush, LiftBrush, SetPaused, Clear, Restart>;

}  // namespace alluvium::studio
