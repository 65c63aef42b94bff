#include "sand/flow/openings.hpp"

namespace alluvium::sand {
namespace {

/// Carries an empty cell along its column, so that each cell on the way moves by one.
void carry_gap(const Tick& tick, int x, int from, int to) {
  const int way = to > from ? 1 : -1;
  for (int y = from; y != to; y += way) {
    tick.swap_cells(x, y, x, y + way);
    tick.note_edit(x, y);
  }
  tick.note_edit(x, to);
}

bool is_still_from(const Grid& grid, const Field& field, int x, int bottom, int cells) {
  for (int y = bottom; y > bottom - cells; --y) {
    if (!is_still(grid, field, x, y)) return false;
  }
  return true;
}

}  // namespace

bool can_give(const Grid& grid, const Field& field, const Opening& source, MaterialId material) {
  const int air = source.air_row(true);
  return grid.site(source.x, source.y).material() == material &&
         is_still_from(grid, field, source.x, source.y, source.cover + 1) &&
         (air < 0 || is_air(grid.matter_at(source.x, air)));
}

bool can_take(const Grid& grid, const Field& field, const Opening& sink) {
  return is_still_from(grid, field, sink.x, sink.y, sink.cover) &&
         grid.matter_at(sink.x, sink.air_row(false)) == 0;
}

void shift_cell(const Tick& tick, const Opening& from, const Opening& to) {
  carry_gap(tick, to.x, to.y - to.cover, to.y);
  tick.swap_cells(from.x, from.y, to.x, to.y);
  tick.note_edit(to.x, to.y);
  carry_gap(tick, from.x, from.y, from.y - from.cover);
}

}  // namespace alluvium::sand
