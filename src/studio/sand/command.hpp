#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "studio/controls/preferences.hpp"
#include "studio/controls/transport.hpp"
#include "studio/history/edit.hpp"
#include "studio/history/timeline.hpp"

namespace alluvium::studio {

/// A cell of a sand world. It may lie outside.
struct Spot {
  int x = 0;
  int y = 0;

  bool operator==(const Spot&) const = default;
};

/// Puts the brush down at a cell or, if it is down already, drags it there. It keeps pouring until
/// it is lifted. `replace` acts on the material that the brush was put down on. Put down on a
/// switch, a brush that draws flips that instead.
struct MoveBrush {
  int x = 0;
  int y = 0;
  int size = 1;  ///< Cells across.
  sand::MaterialId material = sand::empty_id;
  Effect effect = Effect::paint;
  bool square = false;
  /// With this it draws nothing, and stirs that way: so fast, or as fast as it is dragged.
  std::optional<sand::Velocity> stir;
  sand::Facing facing = sand::Facing::either;
};

struct LiftBrush {};
/// Takes back the stroke or the grab that is under way, as if it had never begun.
struct RetractBrush {};

/// A whole stroke at once, with no tick between its lines.
struct DrawStroke {
  std::vector<sand::Line> lines;
  Ink ink;
};

/// Takes hold of the solid at a cell or, if there is none, of the nearest body within reach.
struct CloseHand {
  Spot spot;
  int reach = 0;  ///< Cells.
};
/// What is held is drawn there from now on.
struct LeadHand {
  Spot spot;
};
/// What was held keeps its velocity. If the world has been paused all the while, it can have none,
/// and is thrown toward the hand instead.
struct OpenHand {
  bool throws = true;
};

/// Removes the nearest pin within reach or, if there is none, pins the solid at that cell.
struct TogglePin {
  sand::Pin pin;
  int reach = 0;  ///< Cells.
};

/// Moves and flips what is in a rectangle. If that is where the last such command left it, what it
/// lay on comes back, and so does what hung over the world's edge.
struct MoveSelection {
  sand::Rect rect;
  int dx = 0;
  int dy = 0;
  std::optional<sand::Axis> flip;
};

struct SetSpeed {
  double ticks_a_step = sand::usual_speed;
};

/// The next update answers these two.
struct Pick {
  Spot spot;
};
struct Copy {
  sand::Rect rect;
};

/// What updates are to hold from now on.
struct Watch {
  std::optional<Spot> pointer;
  bool flood = false;  ///< What a fill at the pointer would change.
  sand::Lens lens = sand::Lens::colour;
  bool awake = false;
  sand::Rect glides;      ///< Where to foresee the next tick.
  sand::Rect arrows;      ///< Where to show the flow.
  int arrow_spacing = 0;  ///< Cells.

  bool operator==(const Watch&) const = default;
};

/// Everything that a user can do to a sand world, as plain data.
using Command = std::variant<Edit, MoveBrush, LiftBrush, RetractBrush, DrawStroke, CloseHand,
                             LeadHand, OpenHand, TogglePin, MoveSelection, SetPaused, SetSpeed,
                             StepOnce, Restart, Undo, Redo, Seek, Pick, Copy, Watch>;

}  // namespace alluvium::studio
