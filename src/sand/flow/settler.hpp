#pragma once

#include <vector>

#include "sand/flow/openings.hpp"
#include "sand/flow/still_pools.hpp"
#include "sand/pressure/pockets.hpp"

namespace alluvium::sand {

/// Looks after the liquid that the field does not carry. A pool that is far from rest is handed to
/// the field. One that is near it moves its highest cells to its lowest places, until it is level
/// and can sleep: the field never would, since it cannot tell one cell from the next. A vast one is
/// handed over only where it moves: see `Lake`.
class Settler final : public Part {
 public:
  /// Rows of head at which the field takes over.
  static constexpr int waking_head = 5;

  Settler(const Grid& grid, const FieldKernels& kernels, Field& field, const Pockets& pockets);

  void run(const Tick& tick);
  /// Of the last tick.
  void forget_lakes();

  [[nodiscard]] bool asleep() const override { return unsettled.empty(); }
  [[nodiscard]] std::size_t bytes() const override {
    return pools_.bytes() + (5 * nearby_.bytes());
  }

  ChunkSet unsettled;       ///< Stirred since pools were last levelled.
  std::vector<Lake> lakes;  ///< Of this tick.

 private:
  /// Or so many cells that something heavier is about to sink into.
  static constexpr int waking_overturn = 12;
  /// Cells. The field would take over a millisecond for so many. A pool of half as many that is no
  /// lake is handed over at once if the field meets it, since it may just have been one.
  static constexpr std::int64_t least_lake = 1 << 18;

  struct Shift {
    Opening from;
    Opening to;
    MaterialId material;
  };

  [[nodiscard]] bool is_still(int x, int y) const { return sand::is_still(grid_, field_, x, y); }
  void find_fringe();
  void seek_lakes(const Tick& tick);
  void seek(const Tick& tick, int strip, int y);
  std::int64_t fill(const Tick& tick, Stretch seed);
  void examine(const Tick& tick, std::int64_t cells);
  void trace_top(const Tick& tick, int x, int y);
  void trace(const Tick& tick, const Stretch& stretch);
  [[nodiscard]] bool is_at_bubble(const Opening& opening, bool is_source) const;
  [[nodiscard]] bool is_restless(std::int64_t cells) const;
  [[nodiscard]] bool is_spent() const;
  void plan(const Tick& tick);
  /// Whether the field is beside a tile that is full of the pool.
  [[nodiscard]] bool is_met() const;
  /// Says whether the pool is a lake. If it is to leak, the field is given the places where it
  /// does.
  bool add_lake(bool leaks);
  /// Adds the pool's cells in those tiles, or in all.
  void list_cells(std::vector<Stretch>& cells, const ChunkSet* tiles) const;
  void hand_over_surface(Lake& lake);
  void find_banks();

  Grid grid_;
  const FieldKernels& kernels_;
  Field& field_;
  const Pockets& pockets_;
  StillPools pools_;
  ChunkSet nearby_;
  ChunkSet fringe_;  ///< In or beside what is carried.
  ChunkSet near_;
  ChunkSet scratch_;
  bool levels_ = false;  ///< In this tick. In the others it only looks for what is about to fall.
  std::vector<Stretch> seeds_;
  std::vector<Stretch> woken_;
  std::vector<Shift> shifts_;

  // Of the pool in hand.
  MaterialId material_ = empty_id;
  std::int64_t density_ = 0;
  std::vector<Opening> sources_;
  std::vector<Opening> sinks_;
  int overturning_ = 0;  ///< Cells that something heavier is about to sink into.
  bool is_supported_ = false;
};

}  // namespace alluvium::sand
