#pragma once

#include <span>

#include "sand/tick/tick.hpp"

// The moves whose length differs from cell to cell. The vector passes pick out the few cells that
// make them; these functions walk those one by one, each along one axis, so that a row or a column
// never depends on its neighbours.

namespace alluvium::sand {

/// Exchanges a cell with another, which it has been found free to enter, and notes that both have
/// moved. A cell that is sent outside the world is gone.
inline void move_cell(const Tick& tick, Worker& worker, int x, int y, int to_x, int to_y) {
  const Grid grid = tick.grid;
  const Site from = grid.site(x, y);
  grid.set_moved(x, y);
  if (grid.contains(to_x, to_y)) {
    tick.swap_cells(x, y, to_x, to_y);
    grid.set_moved(to_x, to_y);
    if ((((x ^ to_x) | (y ^ to_y)) >> 4) != 0) tick.stirred.mark_cell(to_x, to_y);
  } else {
    --worker.ledger[from.material()];
    from.clear();
  }
}

/// Carries the cells of a block that were thrown upward, and slows them.
void lift_thrown(const Tick& tick, Worker& worker, int strip, int y, Lanes lanes);

/// Wears down the sideways speed of a block's tossed cells, by air drag or by friction. That looks
/// at the cell below, so it is done with the columns and not with the rows.
void slow_tossed(const Tick& tick, int strip, int y, Lanes lanes);

/// Carries the `walkers` of a row by their sideways speed.
void carry_sideways(const Tick& tick, Worker& worker, int y, std::span<const Movers> row);

/// How far a liquid has to run that way before it can fall, or 0 if that is more than `max_speed`.
/// With levelling, it runs only toward such a drop, so that a part-filled row comes to rest.
[[nodiscard]] int distance_to_drop(const Grid& grid, int x, int y, int direction);

/// Those of a block's `lanes` that have none either way.
[[nodiscard]] Lanes with_no_drop(const Grid& grid, int strip, int y, Lanes lanes);

/// Lets the `walkers` of a row, which are liquid, run to one side.
void run_liquids(const Tick& tick, Worker& worker, int y, std::span<const Movers> row);

/// Gives the grains that are about to slide their sideways speed.
void speed_up_sliders(const Tick& tick, Site block, Lanes lanes, int direction);

}  // namespace alluvium::sand
