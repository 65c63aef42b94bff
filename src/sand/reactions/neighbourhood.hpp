#pragma once

#include <algorithm>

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

  /// Puts a new cell there. Outside the world, this does nothing.
  void set(int dx, int dy, MaterialId material) const {
    if (!tick.grid.contains(x + dx, y + dy)) return;
    const int gas = tick.rules[material].expansion - traits(dx, dy).expansion;
    if (gas != 0 && tick.air) worker_.puffs.push_back({x + dx, above_liquid(dx, dy), gas});
    if (matter::is_solid(traits(dx, dy).matter) || matter::is_solid(tick.rules[material].matter))
      worker_.changes.push_back({x + dx, y + dy, get(dx, dy)});
    --worker_.ledger[get(dx, dy)];
    ++worker_.ledger[material];
    tick.rules.give_birth(tick.grid.site(x + dx, y + dy), material, roll(dx, dy));
    tick.note_edit(x + dx, y + dy);
  }

  /// The same, with the material picked by chance.
  void set(int dx, int dy, const Outcome& outcome) const {
    std::uint64_t luck = roll(dx, dy) >> 32;
    for (const Share& share : outcome) {
      const std::uint64_t width = Chance(share.chance).scaled();
      if (luck < width) {
        set(dx, dy, share.material);
        return;
      }
      luck -= width;
    }
    set(dx, dy, empty_id);
  }

  /// Turns a solid into its rubble, which keeps its colour.
  void shatter(int dx, int dy) const {
    const Traits& solid = traits(dx, dy);
    set(dx, dy, solid.rubble);
    tick.rules.set_tint(tick.grid.site(x + dx, y + dy),
                        solid.rubble_tints[(roll(dx, dy) >> 20) & 1]);
  }

  /// So many cells of air, at the rule's own cell.
  void add_gas(int amount) const {
    if (tick.air) worker_.puffs.push_back({x, y, amount});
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
