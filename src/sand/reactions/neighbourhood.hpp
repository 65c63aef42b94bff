#pragma once

#include <algorithm>
#include <tuple>

#include "sand/bodies/geometry.hpp"
#include "sand/tick/tick.hpp"

namespace alluvium::sand {

/// The world as a rule sees it: by positions relative to its own cell. `get(0, 1)` is the cell
/// below.
class Neighbourhood {
 public:
  Neighbourhood(const Tick& now, Worker& worker, const Event& event)
      : tick(now), x(event.x), y(event.y), worker_(worker), dice_(event.key) {}

  /// Outside the world this is wall or, if the edges are open, empty.
  [[nodiscard]] MaterialId get(int dx, int dy) const {
    return tick.grid.material_at(x + dx, std::clamp(y + dy, -1, tick.grid.height));
  }
  [[nodiscard]] const Traits& traits(int dx, int dy) const { return tick.rules[get(dx, dy)]; }
  [[nodiscard]] std::uint64_t roll(int dx, int dy) const { return dice_.at(dx, dy); }

  /// Puts a new cell there. It has the heat and the facing of the old one, unless its material says
  /// otherwise. Outside the world, this does nothing.
  void set(int dx, int dy, MaterialId material) const {
    if (!tick.grid.contains(x + dx, y + dy)) return;
    const Site site = tick.grid.site(x + dx, y + dy);
    const Traits& old = tick.rules[site.material()];
    const Traits& born = tick.rules[material];
    const int gas = born.expansion - old.expansion;
    const int air = gas != 0 ? above_liquid(dx, dy) - y : dy;
    if (matter::is_solid(old.matter) || matter::is_solid(born.matter))
      worker_.changes.push_back({x + dx, y + dy, site.material()});
    --worker_.ledger[site.material()];
    ++worker_.ledger[material];
    const Facing faced = site.facing();
    tick.rules.give_birth(site, material, roll(dx, dy));
    if (old.faces && born.faces) site.face(faced);
    if (born.birth_heat) tick.set_heat(x + dx, y + dy, *born.birth_heat);
    tick.note_edit(x + dx, y + dy);
    if (gas != 0) add_gas(gas, {dx, air});
  }

  /// The same, with the material picked by chance.
  void set(int dx, int dy, const Outcome& outcome) const { set_all(dx, dy, 1, outcome); }

  /// The same for the cells that lie so many lanes to the right of a place. It takes one material
  /// after another, which a processor can foresee.
  void set_all(int dx, int dy, Lanes lanes, const Outcome& outcome) const {
    std::array<std::uint64_t, strip_width> lucks;
    for (const int lane : SetBits(lanes)) lucks[lane] = roll(dx + lane, dy) >> 32;
    std::uint64_t limit = 0;
    for (const Share& share : outcome) {
      limit += Chance(share.chance).scaled();
      Lanes chosen = 0;
      for (const int lane : SetBits(lanes)) chosen |= Lanes{lucks[lane] < limit} << lane;
      for (const int lane : SetBits(chosen)) set(dx + lane, dy, share.material);
      lanes ^= chosen;
    }
    for (const int lane : SetBits(lanes)) set(dx + lane, dy, empty_id);
  }

  /// Exchanges two cells. A gas takes its share of the pressure along if it goes `far`.
  void swap(Point first, Point second, bool is_far = false) const {
    if (!tick.grid.contains(x + first.x, y + first.y) ||
        !tick.grid.contains(x + second.x, y + second.y))
      return;
    const int gas = traits(first.x, first.y).expansion - traits(second.x, second.y).expansion;
    for (const auto& [here, there, gain] :
         {std::tuple(first, second, -gas), std::tuple(second, first, gas)}) {
      note_change(here.x, here.y, get(there.x, there.y));
      if (is_far && gain != 0 && tick.air) worker_.puffs.push_back({x + here.x, y + here.y, gain});
    }
    tick.swap_cells(x + first.x, y + first.y, x + second.x, y + second.y);
    for (const Point place : {first, second}) tick.note_edit(x + place.x, y + place.y);
  }

  void warm(int degrees) const {
    tick.set_heat(
        x, y,
        static_cast<std::int16_t>(std::clamp<int>(*tick.heat.at(x, y) + (degrees * heat_scale),
                                                  to_excess(0), to_excess(max_heat))));
  }

  /// Turns a solid into its rubble, which keeps its colour.
  void shatter(int dx, int dy) const {
    const Traits& solid = traits(dx, dy);
    set(dx, dy, solid.rubble);
    tick.rules.set_tint(tick.grid.site(x + dx, y + dy),
                        solid.rubble_tints[(roll(dx, dy) >> 20) & 1]);
  }

  /// So many cells of air, at a cell or, if that holds none, beside it.
  void add_gas(int amount, Point cell = {}) const {
    for (const Point side : {Point{0, 0}, Point{0, -1}, Point{0, 1}, Point{-1, 0}, Point{1, 0}}) {
      const Point step = cell + side;
      const std::uint8_t code = traits(step.x, step.y).matter;
      if (!tick.air || matter::is_solid(code) || matter::is_liquid(code) ||
          !tick.grid.contains(x + step.x, y + step.y))
        continue;
      worker_.puffs.push_back({x + step.x, y + step.y, amount});
      return;
    }
  }

  /// Pushes the solid there, if it is loose by the end of the tick.
  void shove(int dx, int dy, std::array<float, 2> velocity, float pressure) const {
    worker_.shoves.push_back({x + dx, y + dy, velocity, pressure});
  }

  /// Gives a powder or liquid this speed: eighths of a cell a tick across, whole cells down.
  void toss(int dx, int dy, int vx, int vy) const {
    if (!tick.grid.contains(x + dx, y + dy)) return;
    tick.rules.set_speed(tick.grid.site(x + dx, y + dy), vx, vy);
    tick.note_edit(x + dx, y + dy);
  }

  const Tick& tick;
  const int x;
  const int y;

 private:
  void note_change(int dx, int dy, MaterialId to) const {
    if (matter::is_solid(traits(dx, dy).matter) || matter::is_solid(tick.rules[to].matter))
      worker_.changes.push_back({x + dx, y + dy, get(dx, dy)});
  }

  /// The row of the air that a bubble there will end in.
  [[nodiscard]] int above_liquid(int dx, int dy) const {
    int air = y + dy;
    if (tick.grid.matter_at(x + dx, air) == 0) return air;
    for (int row = air - 1; row >= 0; --row) {
      const std::uint8_t code = tick.grid.matter_at(x + dx, row);
      if (code == 0) return row;
      if (matter::is_solid(code)) break;
      if (matter::is_gas(code)) air = row;
    }
    return air;
  }

  Worker& worker_;
  Dice dice_;
};

}  // namespace alluvium::sand
