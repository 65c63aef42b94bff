#include "sand/world/clip.hpp"

#include <algorithm>

#include "sand/cells/translation.hpp"

namespace alluvium::sand {

Clip::Clip(const World& world, Rect rect) : materials(world.def().materials) {
  if (rect.empty()) return;
  cells = {rect.width, rect.height};
  for (int y = 0; y < rect.height; ++y) world.read_cells(rect.x, rect.y + y, cells.row(y));
  for (Emitter emitter : world.emitters()) {
    if (intersection(emitter.rect, rect) != emitter.rect) continue;
    emitter.rect.x -= rect.x;
    emitter.rect.y -= rect.y;
    emitters.push_back(emitter);
  }
  for (const Pin& pin : world.pins()) {
    if (rect.contains(pin.x, pin.y)) pins.push_back({pin.x - rect.x, pin.y - rect.y, pin.spin});
  }
}

void Clip::flip(Axis axis) {
  for (auto& [material, rect, rate, velocity, until, id] : emitters) {
    if (axis == Axis::upright) {
      rect.y = cells.height - rect.y - rect.height;
    } else {
      rect.x = cells.width - rect.x - rect.width;
      velocity.x = -velocity.x;
    }
  }
  for (auto& [x, y, spin] : pins) {
    if (axis == Axis::upright) {
      y = cells.height - 1 - y;
    } else {
      x = cells.width - 1 - x;
    }
    if (spin) spin = -*spin;
  }
  for (PackedCell& cell : cells.pixels) {
    const bool is_upright = cell.facing() >= Facing::up;
    if ((*materials)[cell.material].faces && is_upright == (axis == Axis::upright))
      cell.turn_round();
  }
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

void Clip::make_room(World& world, int x, int y) const {
  const Translation translate(*materials, world.materials());
  const auto is_empty = [&](const PackedCell& cell) {
    return translate(cell).material == empty_id;
  };
  for (int line = 0; line < cells.height; ++line) {
    for (int first = 0, end = 0; first < cells.width; first = ++end) {
      while (end < cells.width && !is_empty(cells.at(end, line))) ++end;
      if (end > first) world.paint({x + first, y + line, end - first, 1}, {.cuts = false});
    }
  }
}

void Clip::paste(World& world, int x, int y) const {
  make_room(world, x, y);
  const Translation translate(*materials, world.materials());
  std::vector<PackedCell> row(cells.width);
  for (int line = 0; line < cells.height; ++line) {
    world.read_cells(x, y + line, row);
    for (int i = 0; i < cells.width; ++i) {
      if (const PackedCell cell = translate(cells.at(i, line)); cell.material != empty_id)
        row[i] = cell;
    }
    world.write_cells(x, y + line, row);
  }
  for (Emitter emitter : emitters) {
    emitter.material = translate({emitter.material}).material;
    emitter.rect.x += x;
    emitter.rect.y += y;
    if (emitter.material != empty_id && overlap(emitter.rect, world.bounds()))
      world.add_emitter(emitter);
  }
  auto room = max_pins - std::ssize(world.pins());
  for (const Pin& pin : pins) {
    if (world.bounds().contains(x + pin.x, y + pin.y) && room-- > 0)
      world.add_pin({x + pin.x, y + pin.y, pin.spin});
  }
}

}  // namespace alluvium::sand
