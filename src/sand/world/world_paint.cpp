// The part of `World` that puts new cells and heat in it, and takes them out.

#include <algorithm>

#include "sand/cells/checks.hpp"
#include "sand/world/flood.hpp"
#include "sand/world/state.hpp"
#include "sand/world/world.hpp"

namespace alluvium::sand {
namespace {

void note_new_heat(State& state, int strip, int y, Lanes lanes) {
  state.heat.warm.mark(strip, y / chunk_size, lanes);
  state.note_edit(state.picture.reheated, strip, y, lanes);
}

/// `choose(place, material, roll)` gives the paint for a cell, or null to leave it. Its `fill`,
/// `spares` and `layer` are not read.
template <class Choose>
void replace_cells(State& state, Rect rect, std::uint64_t layer, const Choose& choose) {
  const Grid grid = state.grid();
  const Rules& rules = state.cells.rules;
  const Dice dice = state.dice().fork(Purpose::paint).fork(layer);
  for_each_block(inside(grid, rect), [&](int strip, int y, Lanes lanes) {
    Lanes painted = 0;
    Lanes reheated = 0;
    std::int16_t* const heat = state.heat.field.at(strip * strip_width, y);
    for (const int lane : SetBits(lanes)) {
      const Site site = grid.block(strip, y).right(lane);
      const Point place{(strip * strip_width) + lane, y};
      const std::uint64_t roll = dice.at(place.x, y);
      const Paint* const paint = choose(place, site.material(), roll);
      if (paint == nullptr || (site.material() | paint->material) == empty_id) continue;
      const Traits& traits = rules[paint->material];
      const bool is_solid = matter::is_solid(traits.matter);
      if (paint->recasts && is_solid && state.mechanics.fleet.has_place(place)) {
        state.mechanics.fleet.recast(place);
      } else {
        state.note_replacement(place, paint->loose && is_solid ? 1 : 0,
                               paint->cuts && (paint->loose || !is_solid));
      }
      --state.cells.ledger[site.material()];
      ++state.cells.ledger[paint->material];
      rules.give_birth(site, paint->material, roll);
      rules.set_tint(site, paint->tint);
      if (traits.faces && paint->facing != Facing::either) site.face(paint->facing);
      if (const std::int16_t birth_heat = traits.birth_heat.value_or(0); heat[lane] != birth_heat) {
        heat[lane] = birth_heat;
        reheated |= bit(lane);
      }
      if (paint->velocity.x != 0 || paint->velocity.y != 0) {
        const Speed speed(paint->velocity);
        rules.set_speed(site, speed.vx, speed.vy);
      }
      painted |= bit(lane);
    }
    state.cells.wake(strip, y, painted);
    note_new_heat(state, strip, y, reheated);
    state.note_edit(state.picture.changed, strip, y, painted);
  });
}

}  // namespace

void World::paint(Rect rect, const Paint& paint) {
  check_cell(def(), paint.material, paint.velocity);
  check_range("fill", paint.fill, 0, 1);
  require(paint.facing <= Facing::either, "there is no such facing");
  const Chance fill(paint.fill);
  replace_cells(*state_, rect, paint.layer, [&](Point, MaterialId was, std::uint64_t roll) {
    return fill.hit(roll) && !paint.spares[was] ? &paint : nullptr;
  });
}

void World::print(const Print& print) {
  const Rect rect = print.rect;
  if (rect.empty()) return;
  check_material(def(), std::ranges::max(print.materials));
  // What has been unloaded held nothing up, and its fence is no part of the world.
  if (!print.overlays) mark_loaded(intersection(rect, bounds()));
  Paint paint{.loose = print.loose};
  replace_cells(*state_, rect, 0, [&](Point place, MaterialId, std::uint64_t) {
    const std::size_t index = (std::size_t{1} * (place.y - rect.y) * rect.width) + place.x - rect.x;
    paint.material = print.materials[index];
    if (!print.colours.empty()) {
      const auto bytes = print.colours.subspan(4 * index, 4);
      paint.tint = bytes[3] != 0 ? Tint::nearest({bytes[0], bytes[1], bytes[2]}) : Tint();
    }
    return print.overlays && paint.material == empty_id ? nullptr : &paint;
  });
}

void World::dig(Rect rect, const MaterialMask& wanted, std::int64_t& most,
                std::span<std::int64_t> taken) {
  const Paint nothing;
  replace_cells(*state_, rect, 0, [&](Point, MaterialId was, std::uint64_t) -> const Paint* {
    if (most <= 0 || was == empty_id || was == wall_id || !wanted[was]) return nullptr;
    --most;
    ++taken[was];
    return &nothing;
  });
}

void World::place(int x, int y, MaterialId material, Velocity velocity) {
  paint({x, y, 1, 1}, {.material = material, .velocity = velocity});
}

bool World::click(int x, int y) {
  const std::optional<MaterialId> result = materials()[cell(x, y).material].clicked;
  if (!result) return false;
  const Paint change{
      .material = *result, .facing = cell(x, y).facing.value_or(Facing::either), .recasts = true};
  for (const Rect run : flood(*this, x, y)) paint(run, change);
  return true;
}

void World::set_heat(int x, int y, int heat) {
  require(heat >= 0 && heat <= max_heat, "heat must be from 0 to 255");
  if (!state_->grid().contains(x, y)) return;
  *state_->heat.field.at(x, y) = to_excess(heat);
  note_new_heat(*state_, x / strip_width, y, bit(x % strip_width));
}

void World::add_heat(Rect rect, int degrees) {
  check_range("a change of heat", degrees, -max_heat, max_heat);
  for_each_block(intersection(rect, bounds()), [&](int strip, int y, Lanes lanes) {
    std::int16_t* const heat = state_->heat.field.at(strip * strip_width, y);
    for (const int lane : SetBits(lanes)) {
      heat[lane] = static_cast<std::int16_t>(
          std::clamp<int>(heat[lane] + (degrees * heat_scale), to_excess(0), to_excess(max_heat)));
    }
    note_new_heat(*state_, strip, y, lanes);
  });
}

}  // namespace alluvium::sand
