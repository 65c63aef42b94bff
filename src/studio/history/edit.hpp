#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>

#include "sand/world/clip.hpp"
#include "sand/world/scene.hpp"

// The changes that can be made to a sand world. What one does depends on nothing but the world and
// the edit, so a log of them replays exactly.

namespace alluvium::studio {

enum class Effect : std::uint8_t {
  /// Solids cover whatever is there, and all else fills only the gaps. Empty erases, emitters and
  /// pins too.
  paint,
  /// Changes only the `target` or, if that is empty, everything else.
  replace,
  heat,
  cool
};

struct Ink {
  sand::MaterialId material = sand::empty_id;
  Effect effect = Effect::paint;
  sand::MaterialId target = sand::empty_id;
  double fill = 1;
  /// A solid is to be a body, with all else that is drawn so before the next tick and touches it.
  /// It goes round the solids that are there.
  bool loose = false;
  sand::Facing facing = sand::Facing::either;  ///< That one leaves it to the material.
};

struct DrawLine {
  sand::Line line;
  Ink ink;
};

/// Drags the liquid and the air along a line toward a velocity.
struct Stir {
  sand::Line line;
  sand::Velocity velocity;
};

struct DrawRectangle {
  sand::Rect rect;
  sand::MaterialId material = sand::empty_id;
  int border = 0;      ///< Cells; 0 fills it.
  bool loose = false;  ///< These two are as in `Ink`.
  sand::Facing facing = sand::Facing::either;
};

/// Changes all the cells of one material that are joined to a cell.
struct Fill {
  int x = 0;
  int y = 0;
  sand::MaterialId material = sand::empty_id;
  bool loose = false;  ///< A solid is to be a body.
  sand::Facing facing = sand::Facing::either;
};

/// Flips the switch there.
struct Click {
  int x = 0;
  int y = 0;
};

struct PlaceEmitter {
  sand::Emitter emitter;
};

/// Makes bodies of the fixed solids in a rectangle.
struct Loosen {
  sand::Rect rect;
};

struct PlacePin {
  sand::Pin pin;
};

struct RemovePin {
  int x = 0;
  int y = 0;
};

// These four are `grab`, `drag`, `release` and `launch` of the world.
struct GrabBody {
  int x = 0;
  int y = 0;
};
struct DragBody {
  int x = 0;
  int y = 0;
};
struct ReleaseBody {};
struct LaunchBody {
  int x = 0;
  int y = 0;
  sand::Velocity velocity;
  double spin = 0;
};

struct Paste {
  std::shared_ptr<const sand::Clip> clip;
  int x = 0;
  int y = 0;
};

/// Lifts cells, emitters and pins, and puts them down elsewhere. All three clips are of one size.
struct Move {
  int x = 0;  ///< Of their top left corner, before.
  int y = 0;
  int dx = 0;
  int dy = 0;
  std::shared_ptr<const sand::Clip> lifted;
  std::shared_ptr<const sand::Clip> uncovered;  ///< What takes the place of each lifted cell.
  std::shared_ptr<const sand::Clip> placed;
};

struct Reshape {
  int width = 0;
  int height = 0;
  sand::Edges edges = sand::Edges::wall;
  double flutter = 0;
  bool levelling = true;
  bool air = true;
  bool collapse = true;
};

/// The table must extend the world's own.
struct SetMaterials {
  std::shared_ptr<const sand::Materials> materials;
};

/// Empties the world, and removes its emitters and pins. What follows is a new document.
struct Clear {};

/// Tells apart the worlds that one session has opened or begun.
using DocumentId = std::int64_t;

/// What a world was started from.
struct Source {
  sand::Scene scene;
  DocumentId document = 0;
  std::optional<sand::Scene> start;  ///< What Restart goes to, if not the scene itself.
  bool made = false;                 ///< It is the user's own work already, and is nowhere else.
};

struct Load {
  std::shared_ptr<const Source> source;
};

/// Changes nothing. It makes a place that undo goes back to.
struct Mark {};

using Edit = std::variant<Mark, DrawLine, DrawRectangle, Fill, PlaceEmitter, Paste, Move, Reshape,
                          SetMaterials, Clear, Load, Stir, Loosen, PlacePin, RemovePin, GrabBody,
                          DragBody, ReleaseBody, LaunchBody, Click>;

/// Edits with different salts roll different dice. If this throws, nothing has changed.
void apply_edit(sand::World& world, const Edit& edit, std::uint64_t salt);

/// The cells that it paints, in rectangles that do not overlap.
[[nodiscard]] std::vector<sand::Rect> cells_of(const DrawRectangle& rectangle);

}  // namespace alluvium::studio
