#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "alluvium/error.hpp"
#include "alluvium/execution.hpp"
#include "alluvium/scene.hpp"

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

/// The whole state of a sand world at one moment, in memory. It never changes, so copies share it,
/// and any thread may use it.
class SandSnapshot {
 public:
  SandSnapshot(const SandSnapshot&) = default;
  SandSnapshot& operator=(const SandSnapshot&) = default;

 private:
  friend class SandWorld;
  struct State;
  explicit SandSnapshot(State state);

  std::shared_ptr<const State> state_;
};

/// A falling-sand world. The same calls give the same `hash` on every machine, with one version of
/// the library. One thread at a time may use it. A call with a bad argument throws an `Error`, and
/// changes nothing. One that has been moved from may only be assigned to or destroyed.
class SandWorld {
 public:
  /// The pace that the built-in materials are made for: one tick in each of 60 frames.
  static constexpr int ticks_per_second = 60;

  /// Empty, with the built-in materials.
  explicit SandWorld(const SandDef& def = {}, const Execution& execution = {});
  explicit SandWorld(const Scene& scene, const Execution& execution = {});
  ~SandWorld();
  SandWorld(SandWorld&&) noexcept;
  SandWorld& operator=(SandWorld&&) noexcept;

  /// Adds the [[material]] sections of some TOML, or lays them over the materials of their names.
  /// Ids and cells stay as they are. `name` stands for the file in messages.
  void add_materials(std::string_view toml, std::string_view name = "materials");
  /// Throws, with the nearest name, if there is no such material.
  [[nodiscard]] MaterialId material(std::string_view name) const;
  /// By id.
  [[nodiscard]] std::vector<MaterialInfo> materials() const;

  void paint(const Area& area, const Brush& brush);
  /// From -255 to 255.
  void add_heat(const Area& area, int degrees);
  /// Flips the switch there, and says whether there is one.
  bool click(int x, int y);
  [[nodiscard]] bool is_charged(int x, int y) const;
  /// Drags the liquid and the air there more than half of the way to a velocity, which is held to
  /// 15 on each axis. A call before each tick makes a pump or a fan. Liquid needs `levelling` for
  /// this, and air needs `air`.
  void stir(const Area& area, CellVelocity velocity);
  void add_emitter(const SandEmitterDef& def);
  /// Those that reach into the rectangle.
  void remove_emitters(Rect rect);

  /// The fixed solids there are to be bodies. Those that touch make one.
  void loosen(const Area& area);
  /// Makes bodies now of what has been painted loose, loosened or cut off, so that `bodies` has
  /// them and later paint does not join them. A tick starts with this, and so do `add_pin`, `grab`
  /// and `launch`. Those three also loosen the fixed piece that they meet, unless it reaches "wall"
  /// or the world's edge.
  void make_bodies();
  /// It takes the place of one in the same cell. A world has at most 4096, and none outside it.
  void add_pin(const SandPin& pin);
  void remove_pins(Rect rect);
  /// Lets go of what is held, takes hold of the body at a cell, and says whether there was one. The
  /// hold lasts until `release`, or until there has been no `drag` for 120 ticks.
  bool grab(int x, int y);
  /// Draws the held cell toward a place, with at most ten times the body's weight.
  void drag(int x, int y);
  /// The body keeps its velocity.
  void release();
  /// Sets the velocity of the body at a cell, which is held to 15, and its spin in degrees a tick,
  /// from -360 to 360. It says whether there was one.
  bool launch(int x, int y, CellVelocity velocity, double spin = 0);

  /// Parts of the world that are at rest cost nothing.
  void step(std::int64_t ticks = 1);

  /// Outside the world, this is "wall" or, if the edges are open, "empty".
  [[nodiscard]] Cell cell(int x, int y) const;
  /// Of liquid, or of air that is sealed in; elsewhere 0. In liquid at rest it takes a search for
  /// the surface, so ask `read_pressure` for many cells.
  [[nodiscard]] double pressure(int x, int y) const;
  /// The current in liquid, or the wind in air and gas; elsewhere 0. A `Cell` has only the velocity
  /// with which it falls or is thrown.
  [[nodiscard]] CellVelocity flow(int x, int y) const;

  /// A body has no lasting name, since it may split or burn away at any tick.
  [[nodiscard]] std::vector<SandBody> bodies() const;
  [[nodiscard]] std::optional<SandBody> body_at(int x, int y) const;
  [[nodiscard]] std::vector<SandPin> pins() const;

  // These copy a rectangle that lies inside the world, from its top row down. `stride` is the
  // number of elements of `out` from one row to the next; 0 means that there is no gap.

  void read_materials(Rect rect, std::span<MaterialId> out, std::size_t stride = 0) const;
  void read_heat(Rect rect, std::span<float> out, std::size_t stride = 0) const;
  void read_pressure(Rect rect, std::span<float> out, std::size_t stride = 0) const;
  /// Two numbers a cell: x and y.
  void read_flow(Rect rect, std::span<float> out, std::size_t stride = 0) const;
  /// Four bytes a cell: red, green, blue and alpha, in sRGB. An empty cell is all zeros, and any
  /// other is opaque.
  void read_pixels(Rect rect, std::span<std::uint8_t> out, std::size_t stride = 0) const;

  /// Rectangles that cover every cell whose material or pixel has changed since the last call. The
  /// first call gives the whole world.
  [[nodiscard]] std::vector<Rect> take_changes();

  /// It costs in proportion to what has changed since the last one, and shares the rest with that.
  [[nodiscard]] SandSnapshot snapshot();
  /// Goes on exactly as the world that the snapshot was taken from, with its size and materials.
  void restore(const SandSnapshot& snapshot);

  [[nodiscard]] int width() const;
  [[nodiscard]] int height() const;
  [[nodiscard]] Rect bounds() const;
  [[nodiscard]] std::int64_t ticks() const;
  /// The cells of each material, by id. They are counted as they come and go, so this is cheap.
  [[nodiscard]] std::vector<std::int64_t> counts() const;
  /// Whether ticks can change nothing more until the next edit.
  [[nodiscard]] bool at_rest() const;
  /// Of the whole state: settings, tick, cells, heat, bodies, pins and emitters.
  [[nodiscard]] std::uint64_t hash() const;
  /// The instruction set in use, as `Execution` names it.
  [[nodiscard]] std::string_view simd() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace alluvium
// NOLINTEND(readability-redundant-member-init)
