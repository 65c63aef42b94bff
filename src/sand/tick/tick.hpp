#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <unordered_set>
#include <vector>

#include "core/random.hpp"
#include "sand/cells/cells.hpp"
#include "sand/cells/chunk_set.hpp"
#include "sand/cells/emitter.hpp"
#include "sand/cells/rules.hpp"
#include "sand/tick/charges.hpp"
#include "sand/tick/gusts.hpp"
#include "sand/tick/heat_grid.hpp"
#include "sand/tick/holds.hpp"

namespace alluvium::sand {

class Pockets;

/// What a roll of the dice is for. Changing a number here changes every hash.
enum class Purpose : std::uint8_t {
  paint,
  emit,
  fall,
  rise,
  drag,
  toss,
  drift,
  flutter,
  slide,
  order,
  react,
  spray,
  splash,
  accounts,
  silt,
  gale,
  burst,
  bodies,
  creep,
  seep,
  gates,
  bombs,
  actors
};

/// A rule whose dice have come up. Events are applied in the order of their random keys.
struct Event {
  std::uint64_t key = 0;
  RuleIndex rule = 0;
  std::int16_t x = 0;  ///< Of the rule's subject.
  std::int16_t y = 0;
  std::int8_t dx = 0;  ///< From there to the cell that it touches.
  std::int8_t dy = 0;
  MaterialId other = empty_id;

  auto operator<=>(const Event&) const = default;
};

/// The cells of one block that are about to move, or to try to.
struct Movers {
  int strip = 0;
  Lanes left = 0;
  Lanes right = 0;
  Lanes walkers = 0;  ///< These find their own way, one by one.

  [[nodiscard]] bool any() const { return (left | right | walkers) != 0; }
};

/// A cell of liquid that something has landed on.
struct Impact {
  int x = 0;
  int y = 0;
  int speed = 0;

  auto operator<=>(const Impact&) const = default;
};

/// Gas that has been made or used up, in cells of air.
struct Puff {
  int x = 0;
  int y = 0;
  int amount = 0;
};

/// A rule has made a solid, or has changed one.
struct Change {
  int x = 0;
  int y = 0;
  MaterialId was = empty_id;
};

/// The gas of a blast has struck a solid, at that velocity.
struct Shove {
  int x = 0;
  int y = 0;
  std::array<float, 2> velocity{};
  float pressure = 1;  ///< 1 at the rim of its crater.
};

/// What one thread keeps to itself.
struct alignas(64) Worker {
  Ledger ledger{};
  bool saw_drifting = false;
  std::vector<int> strips;
  std::vector<int> bands;
  std::array<std::vector<Movers>, chunk_size> movers;  ///< For each row of a band.
  std::vector<Event> events;
  std::vector<Impact> impacts;
  std::vector<Puff> puffs;
  std::vector<Change> changes;
  std::vector<Shove> shoves;
  std::vector<Lanes> column;         ///< A word for each row of a strip.
  std::unordered_set<int> searched;  ///< These two are for the search along a pipe.
  std::vector<std::array<int, 2>> frontier;
};

/// Moves what all workers have listed into the first one's list.
template <class Item>
std::vector<Item>& gather(std::span<Worker> workers, std::vector<Item> Worker::* list) {
  std::vector<Item>& all = workers.front().*list;
  for (Worker& worker : workers.subspan(1)) {
    all.insert(all.end(), (worker.*list).begin(), (worker.*list).end());
    (worker.*list).clear();
  }
  return all;
}

/// All that the passes of one tick read and write.
struct Tick {
  Grid grid;
  const Rules& rules;
  HeatGrid& heat;
  TileNotes& notes;
  Chronicle& chronicle;
  const Holds& holds;
  const Gusts& gusts;
  const Charges& charges;
  const Pockets& pockets;
  std::span<const Emitter> emitters;

  const ChunkSet& awake;  ///< What the current pass visits.
  ChunkSet& stirred;      ///< Something there changed, or would have with other dice.
  ChunkSet& reacting;     ///< A rule's conditions hold there.
  ChunkSet& waiting;      ///< They would, but for something that may be far away.
  ChunkSet& warm;         ///< Its heat is not all ambient.
  const ChunkSet& tepid;  ///< It was warm as the tick began, or beside that.

  std::int64_t number;
  Dice dice;
  Dice lasting_dice;  ///< The same in every tick.
  Chance flutter;
  bool levelling;
  bool air;
  bool sleep;
  bool has_heat = false;  ///< Anywhere. Without, cells have none to carry.

  /// By `pace::gait`: 255 if this is a tick on which such a cell moves, or else 0.
  alignas(16) std::array<std::uint8_t, 16> due{};
  MaterialSet ageing;  ///< Those whose cells lose a unit of life in this tick.

  [[nodiscard]] bool is_due(Site site) const { return due[site.pace() & pace::gait] != 0; }
  /// For a cell that has been changed between the passes, on one thread.
  void note_edit(int x, int y) const {
    stirred.mark_cell(x, y);
    notes.at(x / strip_width, y / chunk_size) |= TileNotes::of(grid.site(x, y).matter());
  }
  void set_heat(int x, int y, std::int16_t excess) const {
    if (*heat.at(x, y) == excess) return;
    *heat.at(x, y) = excess;
    warm.mark_cell(x, y);
  }
  /// Exchanges two cells of the world, with their heat.
  void swap_cells(int x, int y, int to_x, int to_y) const {
    grid.site(x, y).swap_with(grid.site(to_x, to_y));
    if (!has_heat) return;
    const std::int16_t first = *heat.at(x, y);
    set_heat(x, y, *heat.at(to_x, to_y));
    set_heat(to_x, to_y, first);
  }
  /// A coin that is tossed once for a whole row.
  [[nodiscard]] bool row_coin(int y, int which) const {
    return ((dice.fork(Purpose::order).at(0, y) >> which) & 1) != 0;
  }
};

}  // namespace alluvium::sand
