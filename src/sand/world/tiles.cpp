#include "sand/world/tiles.hpp"

namespace alluvium::sand {
namespace {

/// Of a rectangle that is no larger than a tile.
bool is_blank(const Part& part, Rect rect) {
  for (const int x : {rect.x, rect.x + rect.width - 1}) {
    for (const int y : {rect.y, rect.y + rect.height - 1}) {
      if (!part.is_blank(x / strip_width, y / chunk_size)) return false;
    }
  }
  return true;
}

}  // namespace

void read_tile(const State& state, int strip, int band, TilePlanes& planes) {
  const int top = band * chunk_size;
  for (const Part* part : state.parts) {
    const PlaneGroup group = part->planes();
    for (int y = top; group.count > 0 && y < state.grid().band_end(band); ++y)
      part->read(strip, y, planes.row(group, (y - top) * strip_width));
    part->read_nodes(strip, band, planes.row(group).planes);
  }
}

void write_places(State& state, const TilePlanes& planes, Point corner, Rect rect) {
  rect = inside(state.grid(), intersection(rect, {corner.x, corner.y, strip_width, chunk_size}));
  if (rect.empty()) return;
  for (Part* const part : state.parts) {
    const PlaneGroup group = part->planes();
    if (group.count == 0) continue;
    const std::span own = planes.row(group).planes;
    if (is_zero(own) && is_blank(*part, rect)) continue;
    for_each_block(rect, [&](int strip, int y, Lanes lanes) {
      const int start = ((y - corner.y) * strip_width) + (strip * strip_width) - corner.x;
      part->write(strip, y, lanes, {own, start});
    });
  }
  for (const int y : {rect.y, rect.y + rect.height - 1}) {
    for_each_block({rect.x, y, rect.width, 1}, [&](int strip, int row, Lanes lanes) {
      state.note_edit(state.picture.changed, strip, row, lanes);
    });
  }
}

void write_nodes(State& state, const TilePlanes& planes, int strip, int band) {
  for (Part* const part : state.parts) {
    const std::span own = planes.row(part->planes()).planes;
    if (!own.empty() && !(is_zero(own) && part->is_blank(strip, band)))
      part->write_nodes(strip, band, own);
  }
}

void translate(TilePlanes& planes, const Translation& translation) {
  const PlaneRow<Plane> cells = planes.row(Cells::group);
  for (int i = 0; i < tile_cells; ++i) set_cell(cells, i, translation(cell_in(cells, i)));
}

}  // namespace alluvium::sand
