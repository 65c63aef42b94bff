#include "studio/sand/selection.hpp"

#include <algorithm>

#include "core/checks.hpp"

namespace alluvium::studio {
namespace {

using sand::Clip;

/// Of a floating selection, only the cells that have not fallen or burnt since are still its own,
/// and what is left in it of its bodies, which may have shifted.
Clip lift_again(const sand::World& world, const Floating& floating) {
  if (world.ticks() == floating.tick) return *floating.held;
  const sand::Rect rect = floating.rect;
  Clip lifted(world, rect);
  lifted.emitters = floating.held->emitters;
  lifted.pins = floating.held->pins;
  const bool has_bodies = std::ranges::any_of(floating.held->cells.pixels, sand::is_loose);
  for (int y = 0; y < rect.height; ++y) {
    for (int x = 0; x < rect.width; ++x) {
      const sand::PackedCell& held = floating.held->cells.at(x, y);
      sand::PackedCell& cell = lifted.cells.at(x, y);
      if (!world.bounds().contains(rect.x + x, rect.y + y)) cell = held;
      const bool has_shifted =
          has_bodies && is_loose(cell) && !is_loose(floating.under->cells.at(x, y));
      if (cell.material != held.material && !has_shifted) cell = {};
    }
  }
  return lifted;
}

/// What will be in the place that it goes to, once it has been lifted.
Clip ground_for(const sand::World& world, const Move& move, sand::Rect to) {
  Clip ground(world, to);
  const sand::Rect both = intersection({move.x, move.y, to.width, to.height}, to);
  for (int y = both.y; y < both.y + both.height; ++y) {
    for (int x = both.x; x < both.x + both.width; ++x) {
      if (move.lifted->cells.at(x - move.x, y - move.y).material != sand::empty_id)
        ground.cells.at(x - to.x, y - to.y) = move.uncovered->cells.at(x - move.x, y - move.y);
    }
  }
  return ground;
}

}  // namespace

Move plan_move(const sand::World& world, const MoveSelection& command,
               std::optional<Floating>& floating) {
  for (const int shift : {command.dx, command.dy})
    check_range("a coordinate", shift, -2 * sand::max_coordinate, 2 * sand::max_coordinate);
  const bool again = floating && floating->rect == command.rect;
  sand::Rect from = again ? command.rect : intersection(command.rect, world.bounds());
  if (from.empty()) from = {};
  Move move{from.x, from.y, command.dx, command.dy};
  move.lifted =
      std::make_shared<const Clip>(again ? lift_again(world, *floating) : Clip(world, from));
  // Beside the world there is nothing.
  move.uncovered = again ? floating->under
                         : std::make_shared<const Clip>(
                               world, sand::Rect{-from.width, 0, from.width, from.height});
  move.placed = move.lifted;
  if (command.flip) {
    const auto flipped = std::make_shared<Clip>(*move.lifted);
    flipped->flip(*command.flip);
    move.placed = flipped;
  }
  const sand::Rect to{from.x + move.dx, from.y + move.dy, from.width, from.height};
  floating = {to, move.placed, std::make_shared<const Clip>(ground_for(world, move, to)),
              world.ticks()};
  return move;
}

}  // namespace alluvium::studio
