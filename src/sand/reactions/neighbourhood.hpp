#pragma once

#include <algorithm>

#include "sand/tick/tick.hpp"

namespace alluvium::sand {

/// The world as a rule sees it: by positions relative to its own cell. `get(0, 1)` is the cell
/// below.
class Neighbourhood {
 public:
  Neighbourhood(const Tick& tick, Ledger& ledger, const Event& event)
      : tick_(tick), ledger_(ledger), dice_(event.key), x_(event.x), y_(event.y) {}

  /// Outside the world this is wall or, if the edges are open, empty.
  [[nodiscard]] MaterialId get(int dx, int dy) const {
    return tick_.grid.material_at(x_ + dx, std::clamp(y_ + dy, -1, tick_.grid.height));
  }
  [[nodiscard]] const Traits& traits(int dx, int dy) const { return tick_.rules[get(dx, dy)]; }
  [[nodiscard]] std::uint64_t roll(int dx, int dy) const { return dice_.at(dx, dy); }

  /// Puts a new cell there. Outside the world, this does nothing.
  void set(int dx, int dy, MaterialId material) const {
    if (!tick_.grid.contains(x_ + dx, y_ + dy)) return;
    --ledger_[get(dx, dy)];
    ++ledger_[material];
    tick_.rules.give_birth(tick_.grid.site(x_ + dx, y_ + dy), material, roll(dx, dy));
    tick_.note_edit(x_ + dx, y_ + dy);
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

  /// Gives a powder or liquid this speed: eighths of a cell a tick across, whole cells down.
  void toss(int dx, int dy, int vx, int vy) const {
    if (!tick_.grid.contains(x_ + dx, y_ + dy)) return;
    tick_.rules.set_speed(tick_.grid.site(x_ + dx, y_ + dy), vx, vy);
    tick_.note_edit(x_ + dx, y_ + dy);
  }

 private:
  const Tick& tick_;
  Ledger& ledger_;
  Dice dice_;
  int x_;
  int y_;
};

}  // namespace alluvium::sand
