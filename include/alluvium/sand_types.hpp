#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>

// Lengths are in cells, from the top left, and y points down. Time is in ticks. Heat runs from 0 to
// 255, and the ambient is 20. Pressure is in atmospheres over that of the open air, and one of them
// is the weight of 1,000 cells of water.

// NOLINTBEGIN(readability-redundant-member-init): with "{}", -Wextra lets a caller skip a field.
namespace alluvium {

/// A material's place in its world's table. 0 is "empty"; ask `SandWorld::material` for the others.
using MaterialId = std::uint8_t;

struct MaterialInfo {
  std::string name;
  std::string about;
  std::string kind;                      ///< "empty", "solid", "powder", "liquid", "gas" or "fire".
  std::array<std::uint8_t, 3> colour{};  ///< sRGB. Its cells vary around this.
};

struct SandDef {
  int width = 480;          ///< Cells, from 1 to 16384. Each takes about 10 bytes once it is used.
  int height = 270;         ///< The same.
  std::uint64_t seed = 1;   ///< Of every chance in the world.
  bool open_edges = false;  ///< What leaves an open world is gone. Otherwise its edges are walls.
  double flutter = 0;       ///< Chance a tick that a falling grain drifts by -1, 0 or +1 cells.
  bool levelling = true;    ///< Off, liquids have no pressure, and pools cost less.
  bool air = true;  ///< Off, sealed air has no pressure and there is no wind, which costs less.
  bool collapse = true;  ///< Solids that are cut loose become bodies, and fall.
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  bool operator==(const Rect&) const = default;
};

/// The cells whose centres are within `radius` of that of (x, y).
struct Circle {
  int x = 0;
  int y = 0;
  double radius = 0;
};

/// The trace of a round pen.
struct Line {
  int x0 = 0;
  int y0 = 0;
  int x1 = 0;
  int y1 = 0;
  int width = 1;  ///< Cells, up to 16384. At 1, a diagonal's cells touch only at their corners.
};

/// Its numbers are within ±100,000. What lies outside the world is left out.
using Area = std::variant<Rect, Circle, Line>;

/// Cells a tick. Each material has a top speed, of at most 15 on each axis.
struct CellVelocity {
  double x = 0;
  double y = 0;
};

/// The way that a pump, a diode or a creature faces. `usual` leaves it to the material.
enum class Facing : std::uint8_t { left, right, up, down, usual };

struct Brush {
  MaterialId material = 0;  ///< 0 erases.
  double fill = 1;          ///< The share of the cells that are painted, from 0 to 1.
  bool only_empty = false;  ///< Leaves alone what is there.
  CellVelocity velocity{};
  /// For a solid. All that is painted so between two ticks, and touches, is one body.
  bool loose = false;
  Facing facing = Facing::usual;
};

/// Solid cells that move as one, as they are now. A body has at most 131,072 cells, and 2048 on a
/// side; anything larger stays fixed.
struct SandBody {
  Rect bounds{};
  int cells = 0;
  double x = 0;  ///< Of its centre of mass. The middle of the top left cell is at (0.5, 0.5).
  double y = 0;
  double angle = 0;  ///< Degrees clockwise since it came loose, from -180 to 180.
  CellVelocity velocity{};
  double spin = 0;  ///< Degrees a tick, clockwise.
  bool asleep = false;
};

/// The body at a cell turns about it. In a solid that is held fast, it waits for that to come
/// loose.
struct SandPin {
  int x = 0;
  int y = 0;
  std::optional<double> spin{};  ///< Of a motor: degrees a tick, clockwise, from -45 to 45.

  bool operator==(const SandPin&) const = default;
};

/// Fills the empty cells of a rectangle, by chance, at the start of each tick.
struct SandEmitterDef {
  MaterialId material = 0;  ///< Any but 0.
  Rect rect{};
  double rate = 1;  ///< Chance a tick for each empty cell.
  CellVelocity velocity{};
  std::optional<std::int64_t> duration{};  ///< Ticks from now. Without one, it runs for ever.
};

struct Cell {
  MaterialId material = 0;
  CellVelocity velocity{};
  double heat = 20;
};

}  // namespace alluvium
// NOLINTEND(readability-redundant-member-init)
