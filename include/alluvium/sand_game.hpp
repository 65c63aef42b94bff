#pragma once

#include <bitset>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "alluvium/sand_types.hpp"

// What a game puts to a `SandWorld`, and gets back. Where a place has a fraction, the cell (x, y)
// spans from there to (x + 1, y + 1).

// NOLINTBEGIN(readability-redundant-member-init): with "{}", -Wextra lets a caller skip a field.
namespace alluvium {

/// A bit for each `MaterialId`. `SandWorld::select` makes one.
using MaterialFilter = std::bitset<256>;

/// Names an actor of one world. Snapshots and saves keep it.
enum class ActorId : std::uint32_t {};

/// An upright box that the game moves: a character, a vehicle, a door. It has no gravity of its
/// own, and nothing harms it. To the cells it is a wall, but it is not drawn or counted, rays pass
/// through it, and so do other actors.
struct ActorDef {
  double x = 0;  ///< Of its top left corner.
  double y = 0;
  int width = 6;  ///< Cells, from 1 to 256.
  int height = 12;
  int step_height = 3;  ///< It walks up ledges of at most so many cells.
  /// It pushes through grains that lie at most so many cells deep in its way, and stands on deeper
  /// ones. A solid behind them counts as 100 more. It may be up to 16384.
  int shove = 3;
  /// In cells of water; unsaid, its area. With this it pushes bodies, and weighs on them.
  std::optional<double> mass{};
};

/// An actor, as it is now.
struct SandActor {
  ActorId id{};
  ActorDef def{};
  Rect cells{};            ///< The ones that it fills.
  bool on_ground = false;  ///< These four say that it cannot go that way, even by stepping up.
  bool blocked_up = false;
  bool blocked_left = false;
  bool blocked_right = false;
  double immersion = 0;            ///< The share of its height that has liquid beside it.
  double heat = 20;                ///< The highest that it touches.
  CellVelocity ground_velocity{};  ///< Of the body that it stands on. Add it to ride along.
  MaterialFilter touching{};       ///< The materials along its sides, but for "empty".
};

struct Ray {
  double x0 = 0;  ///< Within ±100,000.
  double y0 = 0;
  double x1 = 0;
  double y1 = 0;
};

struct RayHit {
  double x = 0;  ///< Where the ray meets the cell.
  double y = 0;
  double distance = 0;
  int cell_x = 0;
  int cell_y = 0;
  int normal_x = 0;  ///< Out of the face that it meets. Both are 0 if it started in the cell.
  int normal_y = 0;
  MaterialId material = 0;
};

struct DigDef {
  std::optional<MaterialFilter> only{};  ///< Unsaid, solids and powders. Wall is never taken.
  std::int64_t most = std::numeric_limits<std::int64_t>::max();  ///< Cells.
};

/// For `SandWorld::write_cells`.
struct WriteDef {
  /// None, or four bytes for each cell: red, green, blue and alpha. A cell with some alpha takes
  /// the nearest of 3,840 colours and carries it, unless its material ages or faces.
  std::span<const std::uint8_t> colours{};
  bool overlay = false;  ///< The empty cells leave the world as it is.
  bool loose = false;    ///< As in a `Brush`.
};

enum class SandEventKind : std::uint8_t {
  blast,     ///< In `material`. `cells` is the area of its crater in stone.
  ignition,  ///< A cell of `material` has caught fire, and become `result`.
  splash,    ///< Something has come down on so many `cells` of a liquid, at `speed`.
  breakage,  ///< A body of so many `cells` has shattered, or pressure has burst a wall.
  collapse,  ///< A solid of 12 `cells` or more has been cut loose.
  reaction,  ///< A cell of `material` has become `result`, and that was being watched.
};

struct SandEvent {
  SandEventKind kind = SandEventKind::blast;
  std::int64_t tick = 0;  ///< `ticks()` just after it.
  int x = 0;
  int y = 0;
  MaterialId material = 0;
  MaterialId result = 0;
  int cells = 1;
  double speed = 0;  ///< Cells a tick.
};

struct SandEvents {
  std::vector<SandEvent> events{};  ///< As they happened. The order is the same on every machine.
  std::int64_t dropped = 0;         ///< Those that came after the limit of their kind.
};

}  // namespace alluvium
// NOLINTEND(readability-redundant-member-init)
