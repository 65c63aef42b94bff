#include "sand/clip.hpp"

#include <algorithm>

namespace alluvium::sand {

Clip::Clip(const World& world, Rect rect) : materials(world.def().materials) {
  rect = intersection(rect, world.bounds());
  if (rect.empty()) return;
  cells = {rect.width, rect.height};
  for (int y = 0; y < rect.height; ++y) world.read_cells(rect.x, rect.y + y, cells.row(y));
}

void Clip::flip(Axis axis) {
  if (axis == Axis::upright) {
    for (int y = 0; y < cells.height / 2; ++y)
      std::ranges::swap_ranges(cells.row(y), cells.row(cells.height - 1 - y));
    return;
  }
  for (int y = 0; y < cells.height; ++y) std::ranges::reverse(cells.row(y));
  for (PackedCell& cell : cells.pixels) {
    cell.vx = static_cast<std::int8_t>(-cell.vx);
    if ((*materials)[cell.material].kind == Kind::liquid) cell.flags ^= PackedCell::leaning;
  }
}

void Clip::paste(World& world, int x, int y) const {
  std::vector<MaterialId> ids;
  for (const std::string& name : materials->names())
    ids.push_back(world.materials().find(name).value_or(empty_id));

  std::vector<PackedCell> row(cells.width);
  for (int line = 0; line < cells.height; ++line) {
    world.read_cells(x, y + line, row);
    for (int i = 0; i < cells.width; ++i) {
      const PackedCell& cell = cells.at(i, line);
      if (ids[cell.material] == empty_id) continue;
      row[i] = cell;
      row[i].material = ids[cell.material];
    }
    world.write_cells(x, y + line, row);
  }
}

}  // namespace alluvium::sand
