#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "sand/chunk_set.hpp"
#include "sand/emitter.hpp"
#include "sand/grid.hpp"
#include "sand/heat_grid.hpp"
#include "sand/rules.hpp"

namespace alluvium::sand {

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
  jet,
  splash
};

/// What the fall pass last saw in each tile. Nothing moves further than the next tile in a tick, so
/// later passes can skip a tile without reading it when its neighbourhood holds nothing for them.
class TileNotes {
 public:
  static constexpr std::uint8_t lively = 1;
  static constexpr std::uint8_t gas = 2;
  static constexpr std::uint8_t tossed = 4;
  static constexpr std::uint8_t solid = 8;
  static constexpr std::uint8_t pooled = 16;  ///< A liquid that is not falling.
  static constexpr std::uint8_t drifting = gas | tossed;

  /// For a cell that an edit has made. These two are read before the next fall pass.
  [[nodiscard]] static std::uint8_t of(std::uint8_t code) {
    if (body::is_solid(code)) return solid;
    return body::is_liquid(code) ? pooled : 0;
  }

  explicit TileNotes(const Grid& grid)
      : stride_(grid.bands + 2), notes_(static_cast<std::size_t>(stride_) * (grid.strips + 2)) {}

  [[nodiscard]] std::uint8_t& at(int strip, int band) { return notes_[index(strip, band)]; }
  /// The notes of a tile and of those above and below it.
  [[nodiscard]] std::uint8_t in_column(int strip, int band) const {
    const int middle = index(strip, band);
    return notes_[middle - 1] | notes_[middle] | notes_[middle + 1];
  }
  [[nodiscard]] std::uint8_t around(int strip, int band) const {
    return in_column(strip - 1, band) | in_column(strip, band) | in_column(strip + 1, band);
  }
  [[nodiscard]] std::size_t bytes() const { return notes_.size(); }

 private:
  [[nodiscard]] int index(int strip, int band) const { return ((strip + 1) * stride_) + band + 1; }

  int stride_;
  std::vector<std::uint8_t> notes_;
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

/// Cells made less cells destroyed, by material.
using Ledger = std::array<std::int64_t, max_materials>;

/// What one thread keeps to itself.
struct alignas(64) Worker {
  Ledger ledger{};
  bool saw_drifting = false;
  std::vector<int> strips;
  std::vector<int> bands;
  std::array<std::vector<Movers>, chunk_size> movers;  ///< For each row of a band.
  std::vector<Event> events;
  std::vector<Impact> impacts;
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
  std::span<const Emitter> emitters;

  const ChunkSet& awake;  ///< What the current pass visits.
  ChunkSet& stirred;      ///< Something there changed, or would have with other dice.
  ChunkSet& reacting;     ///< A rule's conditions hold there.
  ChunkSet& warm;         ///< Its heat is not all ambient.

  std::int64_t number;
  Dice dice;
  Chance flutter;
  bool levelling;
  bool sleep;

  /// By `pace::gait`: 255 if this is a tick on which such a cell moves, or else 0.
  alignas(16) std::array<std::uint8_t, 16> due{};
  MaterialSet ageing;  ///< Those whose cells lose a unit of life in this tick.

  [[nodiscard]] bool is_due(Site site) const { return due[site.pace() & pace::gait] != 0; }
  /// For a cell that has been changed between the passes, on one thread.
  void note_edit(int x, int y) const {
    stirred.mark_cell(x, y);
    notes.at(x / strip_width, y / chunk_size) |= TileNotes::of(grid.site(x, y).body());
  }
  /// A coin that is tossed once for a whole row.
  [[nodiscard]] bool row_coin(int y, int which) const {
    return ((dice.fork(Purpose::order).at(0, y) >> which) & 1) != 0;
  }
};

}  // namespace alluvium::sand
