#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "sand/emitter.hpp"
#include "sand/palette.hpp"
#include "sand/world_def.hpp"

namespace alluvium::sand {

struct State;
class Stepper;

struct Cell {
  MaterialId material = empty_id;
  int shade = 0;       ///< 0 to 15, fixed at birth.
  int ticks_left = 0;  ///< Of its life; 0 if it lives for ever.
  Velocity velocity;
};

/// What to put in cells.
struct Paint {
  MaterialId material = empty_id;
  double fill = 1;          ///< Share of the cells that are painted.
  bool only_empty = false;  ///< Leave what is there already.
  Velocity velocity;
  std::uint64_t layer = 0;  ///< Paints of different layers pick their cells independently.
};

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
  void place(int x, int y, MaterialId material, Velocity velocity = {});
  void set_heat(int x, int y, int heat);
  void add_emitter(Emitter emitter);

  [[nodiscard]] const WorldDef& def() const;
  [[nodiscard]] const Materials& materials() const { return *def().materials; }
  [[nodiscard]] int width() const { return def().width; }
  [[nodiscard]] int height() const { return def().height; }
  [[nodiscard]] std::int64_t ticks() const;

  /// Outside the world, this is wall or, if the edges are open, empty.
  [[nodiscard]] Cell cell(int x, int y) const;
  /// From 0 to 255; the ambient is 20.
  [[nodiscard]] double heat(int x, int y) const;
  /// Cells of each material, by id. It costs nothing: they are counted as they come and go.
  [[nodiscard]] std::vector<std::int64_t> counts() const;
  /// Of the whole state: settings, tick, cells, heat and emitters.
  [[nodiscard]] std::uint64_t hash() const;

  /// How the cells from (x, y) to the right look. They must all lie inside the world.
  void read_looks(int x, int y, std::span<Look> looks) const;
  /// Rectangles of whole chunks that cover all that may look different since the last call.
  [[nodiscard]] std::vector<Rect> take_changes();

  /// Whether ticks can change nothing more until the next edit.
  [[nodiscard]] bool at_rest() const;
  /// The chunks that the next tick will visit.
  [[nodiscard]] int awake_chunks() const;
  [[nodiscard]] std::string_view simd() const;
  [[nodiscard]] int threads() const;
  /// What it has allocated for cells, heat and bookkeeping. Untouched parts take no real memory.
  [[nodiscard]] std::size_t memory_bytes() const;

 private:
  std::unique_ptr<State> state_;
  std::unique_ptr<Stepper> stepper_;
};

}  // namespace alluvium::sand
