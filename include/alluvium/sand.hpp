#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "alluvium/error.hpp"
#include "alluvium/execution.hpp"
#include "alluvium/sand_game.hpp"
#include "alluvium/sand_types.hpp"
#include "alluvium/scene.hpp"

// The units are in sand_types.hpp.

namespace alluvium {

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
  /// Each name is a material, a tag such as "flammable", or one of "solids", "powders", "liquids",
  /// "gases" and "fires".
  [[nodiscard]] MaterialFilter select(const std::vector<std::string>& names) const;

  void paint(const Area& area, const Brush& brush);
  /// A material for each cell of a rectangle, from its top row down.
  void write_cells(Rect rect, std::span<const MaterialId> materials, const WriteDef& def = {});
  /// Takes cells away, and returns how many of each material, by id. What they held falls.
  std::vector<std::int64_t> dig(const Area& area, const DigDef& def = {});
  /// A blast goes off there in the next tick, and fills half of its crater with "fire" or with
  /// `debris`. The radius is that of the crater in stone, from 1 to 256. A tick takes 1024.
  void explode(int x, int y, int radius, std::optional<MaterialId> debris = {});
  /// Adds a velocity to the grains, liquid, air and parts of bodies there. It breaks nothing.
  void push(const Area& area, CellVelocity velocity);
  /// The same, away from the centre. `speed` holds there, and falls to 0 at the rim. Below zero, it
  /// pulls.
  void repel(const Circle& circle, double speed);
  /// From -255 to 255.
  void add_heat(const Area& area, int degrees);
  /// Flips the switch there, and says whether there is one.
  bool click(int x, int y);
  [[nodiscard]] bool is_charged(int x, int y) const;
  /// Drags the liquid and the air there more than half of the way to a velocity, which is held to
  /// 15 on each axis. A call before each tick makes a pump or a fan. Liquid needs `levelling` for
  /// this, and air needs `air`.
  void stir(const Area& area, CellVelocity velocity);

  // A handle that names nothing in this world throws with `ErrorCode::stale_handle`.

  EmitterId add_emitter(const SandEmitterDef& def);
  /// Moves it, or changes what it gives.
  void set_emitter(EmitterId id, const SandEmitterDef& def);
  void remove_emitter(EmitterId id);
  /// With those of its scene.
  [[nodiscard]] std::vector<EmitterId> emitters() const;
  [[nodiscard]] SandEmitterDef emitter(EmitterId id) const;
  /// Those that reach into the rectangle.
  void remove_emitters(Rect rect);

  /// What is loose there is pushed aside, and none of it is lost. A world has at most 1024.
  ActorId add_actor(const ActorDef& def);
  /// Moves it now by up to 1024 cells, sliding along what stops it. Call it once for each tick.
  SandActor move_actor(ActorId id, double dx, double dy);
  /// Puts it somewhere else at once, or changes its size.
  void set_actor(ActorId id, const ActorDef& def);
  void remove_actor(ActorId id);
  [[nodiscard]] std::vector<ActorId> actors() const;
  [[nodiscard]] SandActor actor(ActorId id) const;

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
  void step(std::int64_t ticks, const StepMonitor& monitor);

  /// What has happened since the last call. Events are in no snapshot, save or hash.
  [[nodiscard]] SandEvents take_events();
  /// Of each kind between two calls of that, from 0 to a million. At first it is 256.
  void set_event_limit(int limit);
  /// Adds the changes by a rule from any of those materials to any of these.
  void watch_reactions(const MaterialFilter& from, const MaterialFilter& to);
  void unwatch_reactions();

  /// The first cell on the way that is one of `stops`; unsaid, a solid or a powder. It slips
  /// through no diagonal wall.
  [[nodiscard]] std::optional<RayHit> cast_ray(
      const Ray& ray, const std::optional<MaterialFilter>& stops = {}) const;
  /// The cells of each material there, by id.
  [[nodiscard]] std::vector<std::int64_t> overlap(const Area& area) const;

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
  /// A scene whose world starts just as this one is now. It costs what a snapshot does.
  [[nodiscard]] Scene capture();
  /// The bytes of an `.alv` file, for `Scene::load`.
  [[nodiscard]] std::vector<std::uint8_t> save() { return capture().save(); }

  /// A world of its own, with all that is in a rectangle inside this one but actors. A body is cut
  /// at its border. Currents and the pressure of air come along if it starts at multiples of 64.
  [[nodiscard]] Scene copy_region(Rect rect) const;
  /// Puts any sand scene in the place of what lies from (x, y) on. Materials go by name, and this
  /// world must have those that it uses.
  void load_region(const Scene& region, int x, int y);
  /// Empties it, and gives its memory back. Until `load_region` or `write_cells` fills it again,
  /// wall along its border keeps the rest from running in.
  void unload_region(Rect rect);
  /// Moves all that is in the world, by multiples of 64 cells. What leaves it is gone, but for
  /// actors. What comes into it is empty.
  void scroll(int dx, int dy);

  [[nodiscard]] int width() const;
  [[nodiscard]] int height() const;
  [[nodiscard]] Rect bounds() const;
  [[nodiscard]] std::int64_t ticks() const;
  /// The cells of each material, by id. They are counted as they come and go, so this is cheap.
  [[nodiscard]] std::vector<std::int64_t> counts() const;
  /// Whether ticks can change nothing more until the next edit.
  [[nodiscard]] bool at_rest() const;
  /// Of the whole state: settings, tick, cells, heat, bodies, pins, emitters and actors.
  [[nodiscard]] std::uint64_t hash() const;
  /// The instruction set in use, as `Execution` names it.
  [[nodiscard]] std::string_view simd() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace alluvium
