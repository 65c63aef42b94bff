#pragma once

#include <bitset>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sand/actors/troupe.hpp"
#include "sand/cells/world_def.hpp"
#include "sand/materials/palette.hpp"
#include "sand/world/snapshot.hpp"

namespace alluvium::sand {

struct State;

struct Cell {
  MaterialId material = empty_id;
  int shade = 0;       ///< 0 to 15, fixed at birth.
  int ticks_left = 0;  ///< Of its life; 0 if it lives for ever.
  Velocity velocity;
  std::optional<Facing> facing;
  bool wet = false;
  bool charged = false;
};

/// What to put in cells.
struct Paint {
  MaterialId material = empty_id;
  double fill = 1;                    ///< Share of the cells that are painted.
  std::bitset<max_materials> spares;  ///< Cells of these materials are left as they are.
  Velocity velocity;
  std::uint64_t layer = 0;  ///< Paints of different layers pick their cells independently.
  Tint tint;
  Facing facing = Facing::either;  ///< That one leaves it to the material.
  bool loose =
      false;  ///< Of a solid. What is painted so between two ticks and touches is one body.
  bool recasts = false;  ///< A solid that takes the place of a body's cell is part of that body.
  bool cuts = true;      ///< What only the solids that it covers have held falls.
};

/// A rectangle of cells, each with a material of its own.
struct Print {
  Rect rect;
  std::span<const MaterialId> materials;  ///< One for each cell, row by row.
  /// None, or red, green, blue and alpha for each. With no alpha, it has its material's.
  std::span<const std::uint8_t> colours;
  bool overlays = false;  ///< Its empty cells leave the world as it is.
  bool loose = false;
};

/// Where a ray has stopped. Here a cell spans from its coordinates to one more.
struct RayHit {
  Point cell;
  Vec place;
  Point normal;  ///< Of the face by which it came in; zero if it started there.
  double distance = 0;
};

/// A body, as it is now.
struct BodyView {
  Rect bounds;
  int cells = 0;
  double x = 0;  ///< Of its centre of mass, from the world's top left corner.
  double y = 0;
  double angle = 0;  ///< Degrees clockwise since it came loose, from -180 to 180.
  Velocity velocity;
  double spin = 0;  ///< Degrees a tick, clockwise.
  bool asleep = false;
};

/// The cell of a body that is held, and the one to which it is being drawn.
struct Hand {
  Point held;
  Point target;
};

/// A cell that is about to move through the air, and how far.
struct Glide {
  std::int16_t x = 0;
  std::int16_t y = 0;
  std::int8_t dx = 0;
  std::int8_t dy = 0;
  Look look;
};

/// The bits of a look's shade that lie below those of `World::add_churn`.
inline constexpr int churn_shift = 6;

/// Gives the pressure at (x, y), for as long as its world does not change.
using Gauge = std::function<double(int, int)>;

/// A falling-sand world. The same definition, edits and ticks give the same bytes on every machine.
/// One thread at a time may use it; it brings its own threads for a tick.
class World {
 public:
  /// Throws if a size or a setting is out of range.
  explicit World(const WorldDef& def, const Execution& execution = {});
  ~World();
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;

  void advance(std::int64_t ticks = 1);

  // Edits. Whatever lies outside the world is left out.
  void paint(Rect rect, const Paint& paint);
  void print(const Print& print);
  /// Takes up to `most` of the wanted cells, but never wall. It counts that down, and `taken` up.
  void dig(Rect rect, const MaterialMask& wanted, std::int64_t& most,
           std::span<std::int64_t> taken);
  void place(int x, int y, MaterialId material, Velocity velocity = {});
  /// Flips a switch: what is there, and all of it that is joined, becomes its `clicked`. Says
  /// whether it has one.
  bool click(int x, int y);
  void set_heat(int x, int y, int heat);
  void add_heat(Rect rect, int degrees);
  /// Drags the air and the liquid there toward a velocity, as a paddle would.
  void stir(Rect rect, Velocity velocity);
  /// Adds the velocity that it gives for a cell to whatever is there and can move.
  void impel(std::span<const Rect> rects, const std::function<Vec(Point)>& velocity_at);
  /// It goes off in the next tick.
  void add_bomb(const Bomb& bomb);
  Handle add_emitter(Emitter emitter);
  // A handle that names nothing is an error.
  void replace_emitter(const Emitter& emitter);
  void remove_emitter(Handle id);
  /// Those that reach into the rectangle.
  void remove_emitters(Rect rect);
  /// From (x, y) to the right, as `read_cells` gave them.
  void write_cells(int x, int y, std::span<const PackedCell> cells);
  /// Changes the size, a setting or the materials, which must extend the old ones. What is in the
  /// world stays on the middle of its floor.
  void reshape(const WorldDef& def);

  /// The fixed solids there are to be bodies.
  void loosen(Rect rect);
  /// Makes bodies now of what has been painted loose, loosened or cut off. A tick starts with this,
  /// and so do `add_pin`, `grab` and `launch`. Those three also loosen the fixed piece that they
  /// meet, unless it reaches wall or the world's edge.
  void make_bodies();
  /// It takes the place of one in the same cell.
  void add_pin(const Pin& pin);
  void remove_pins(Rect rect);
  /// Takes hold of the body there, if there is one, until `release`, or until there has been no
  /// `drag` for `Joint::hand_patience` ticks.
  bool grab(int x, int y);
  /// Draws the held cell toward a place.
  void drag(int x, int y);
  /// The body keeps its velocity.
  void release();
  /// Sets the velocity of the body there, if there is one, and its spin in degrees a tick.
  bool launch(int x, int y, Velocity velocity, double spin = 0);

  Handle add_actor(Actor actor);
  /// Puts it there at once, through whatever is between.
  void replace_actor(const Actor& actor);
  void move_actor(Handle id, Vec by);
  void remove_actor(Handle id);

  /// A world of that size, which holds what lies there. It must all be inside this one.
  [[nodiscard]] Snapshot excerpt(Rect rect) const;
  /// Puts all of another world in the place of what lies from (x, y) on, but for its props. Throws
  /// if it has cells of a material that this one lacks.
  void implant(const Snapshot& region, int x, int y);
  /// Empties it, and fences it with wall until something is implanted or printed there.
  void unload(Rect rect);
  /// Moves all that is in the world, by multiples of `strip_width`. What leaves it is gone.
  void scroll(int dx, int dy);

  /// It notes nothing until it is given a limit.
  [[nodiscard]] Chronicle& chronicle();

  /// It costs in proportion to what has changed since the last one was taken or restored.
  [[nodiscard]] Snapshot snapshot();
  /// The world then goes on exactly as the one that the snapshot was taken from.
  void restore(const Snapshot& snapshot);
  /// Of all this world's snapshots that are still held, with what they share counted once.
  [[nodiscard]] std::size_t snapshot_bytes() const { return *snapshot_meter_; }

  [[nodiscard]] const WorldDef& def() const;
  [[nodiscard]] const Materials& materials() const { return *def().materials; }
  [[nodiscard]] int width() const { return def().width; }
  [[nodiscard]] int height() const { return def().height; }
  [[nodiscard]] Rect bounds() const { return {0, 0, width(), height()}; }
  [[nodiscard]] std::span<const Emitter> emitters() const;
  [[nodiscard]] std::int64_t ticks() const;
  [[nodiscard]] int body_count() const;
  [[nodiscard]] std::vector<BodyView> bodies() const;
  [[nodiscard]] std::optional<BodyView> body_at(int x, int y) const;
  [[nodiscard]] std::vector<Pin> pins() const;
  [[nodiscard]] std::optional<Hand> hand() const;
  [[nodiscard]] const Props& props() const;
  [[nodiscard]] Vicinity look_around(const Actor& actor) const;
  /// The first cell of those materials from one place to another. It slips through no corner.
  [[nodiscard]] std::optional<RayHit> cast_ray(Vec from, Vec to, const MaterialMask& stops) const;
  /// Adds the cells that lie there to the counts by id.
  void count(Rect rect, std::span<std::int64_t> counts) const;

  /// Outside the world, this is wall or, if the edges are open, empty.
  [[nodiscard]] Cell cell(int x, int y) const;
  /// From (x, y) to the right. Outside the world they are empty.
  void read_cells(int x, int y, std::span<PackedCell> cells) const;
  /// A bit for each cell of a row that holds the material.
  [[nodiscard]] std::vector<Lanes> find_in_row(int y, MaterialId material) const;
  /// From 0 to 255; the ambient is 20.
  [[nodiscard]] double heat(int x, int y) const;
  /// In atmospheres over that of the open air: of sealed air, or of liquid. In liquid at rest it
  /// is the weight above and the air on that, and finding it takes a search for the surface.
  [[nodiscard]] double pressure(int x, int y) const;
  /// For the pressure of many cells: they share their searches.
  [[nodiscard]] Gauge gauge() const;
  /// Of the liquid there, or else of the air.
  [[nodiscard]] Velocity flow(int x, int y) const;
  /// Cells of each material, by id. It costs nothing: they are counted as they come and go.
  [[nodiscard]] std::vector<std::int64_t> counts() const;
  /// Of the whole state: settings, tick, cells, heat, bodies and emitters.
  [[nodiscard]] std::uint64_t hash() const;

  /// How the cells from (x, y) to the right look. They must all lie inside the world.
  void read_looks(int x, int y, std::span<Look> looks, Lens lens = Lens::colour) const;
  /// The same through `Lens::pressure`, with a gauge that many rows can share.
  void read_looks(int x, int y, std::span<Look> looks, const Gauge& pressure_at) const;
  /// Puts how hard each liquid churns, from 0 to 3, in the top bits of looks that were read from
  /// there through `Lens::colour`. They then no longer suit a `Palette`.
  void add_churn(int x, int y, std::span<Look> looks) const;
  /// The next changes take in all liquid that moves, or moved at the last such call.
  void change_flowing();
  /// Rectangles of whole chunks that cover all that may look different since the last call.
  [[nodiscard]] std::vector<Rect> take_changes(Lens lens = Lens::colour);
  /// The next changes are from an empty world.
  void change_all();
  /// Goes up when the size, edges or materials change. Changes are then from an empty world.
  [[nodiscard]] int layouts() const { return layouts_; }
  /// The powders and liquids in a rectangle that the next tick will carry through the air. A
  /// straight fall is exact; a throw is estimated. Liquid that the field may move is left out.
  [[nodiscard]] std::vector<Glide> foresee(Rect rect) const;

  /// Whether ticks can change nothing more until the next edit.
  [[nodiscard]] bool at_rest() const;
  /// The chunks that the next tick will visit.
  [[nodiscard]] int awake_chunks() const;
  /// 1 for each of those, and 0 for the others.
  [[nodiscard]] Raster<std::uint8_t> awake_map() const;
  [[nodiscard]] std::string_view simd() const;
  [[nodiscard]] int threads() const;
  /// What it has allocated for cells, heat and bookkeeping. Untouched parts take no real memory.
  [[nodiscard]] std::size_t memory_bytes() const;

 private:
  /// The world is empty afterwards if its layout had to change.
  void redefine(const WorldDef& def);
  /// An empty state, with the same chronicle.
  void renew(const WorldDef& def);
  void mark_loaded(Rect rect);
  void give_back_memory();
  void mend_fence(Rect around);

  std::unique_ptr<State> state_;
  Weight::Meter snapshot_meter_ = std::make_shared<Weight::Meter::element_type>();
  int layouts_ = 0;
};

}  // namespace alluvium::sand
