#include "sand/motion/walk.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "sand/cells/stillness.hpp"

namespace alluvium::sand {
namespace {

/// Visits the walkers from the left or from the right, by the row's coin, so that neither side is
/// favoured when two want the same cell.
template <class Visit>
void for_each_walker(std::span<const Movers> row, bool from_left, const Visit& visit) {
  const auto count = std::ssize(row);
  for (int i = 0; i < count; ++i) {
    const Movers& movers = row[from_left ? i : count - 1 - i];
    for (Lanes lanes = movers.walkers; lanes != 0;) {
      const int lane = from_left ? std::countr_zero(lanes) : 63 - std::countl_zero(lanes);
      lanes ^= bit(lane);
      visit((movers.strip * strip_width) + lane);
    }
  }
}

/// How many empty cells lie in an unbroken line beside (x, y), up to `limit`.
int free_run(const Grid& grid, int x, int y, int direction, int limit) {
  int run = 0;
  while (run < limit && grid.matter_at(x + (direction * (run + 1)), y) == 0) ++run;
  return run;
}

constexpr std::uint64_t byte_ones = 0x0101010101010101;
constexpr std::uint64_t byte_tops = byte_ones << 7;

/// `matter::yields_to` for eight cells of one block, in the top bit of each byte.
std::uint64_t eight_yielding(Site first, std::uint8_t mover) {
  std::uint64_t codes = 0;
  std::memcpy(&codes, &first.matter(), sizeof codes);
  const std::uint64_t ranks = (codes >> 3) & (byte_ones * 31);
  return ((byte_ones * (0x7F + (mover >> 3))) - ranks) & ~(codes << 4) & byte_tops;
}

/// Rounds value / 2^shift up or down by chance, so that on average nothing is lost.
int round_by_chance(int value, int shift, std::uint64_t roll) {
  return (value + static_cast<int>(roll & (bit(shift) - 1))) >> shift;
}

/// A cell that is blocked takes the speed of what blocks it. A gas holds it up without slowing it.
int speed_limit_behind(const Grid& grid, int x, int y, int direction) {
  const std::uint8_t code = grid.matter_at(x, y);
  if (matter::is_gas(code)) return max_speed * vx_scale;
  return (code & matter::tossed) != 0 ? std::max(grid.site(x, y).vx() * direction, 0) : 0;
}

/// How far a thrown cell can go up. It passes gases. In a spray it passes its own kind too, or a
/// fountain would choke on what falls back.
int clear_rise(const Tick& tick, int x, int y, int limit) {
  const Grid& grid = tick.grid;
  const Site site = grid.site(x, y);
  const bool in_spray =
      tick.levelling && matter::is_liquid(site.matter()) && gives_way(grid, x, y + 1);
  int clear = 0;
  for (int rise = 0; rise < limit; ++rise) {
    const Site above = grid.site(x, std::max(y - rise - 1, -1));
    const bool passes =
        in_spray && above.material() == site.material() && matter::is_liquid(above.matter());
    if (above.matter() == 0 || passes) {
      clear = rise + 1;
    } else if (!matter::is_gas(above.matter())) {
      break;
    }
  }
  return clear;
}

bool can_follow(const Tick& tick, int x, int y) {
  const std::uint8_t code = tick.grid.matter_at(x, y);
  return matter::is_liquid(code) && tick.grid.is_unmoved(x, y) && !tick.holds.has(x, y) &&
         tick.is_due(tick.grid.site(x, y));
}

/// Runs a liquid cell to one side, and says whether it could go. It changes places with a lighter
/// neighbour. Into empty cells it goes as far as its spread, and so, in its wake, do as many of the
/// cells behind it: were it only ever the outermost, water would heap up under a tap like sand.
bool run(const Tick& tick, Worker& worker, int x, int y, int direction) {
  const Grid grid = tick.grid;
  const auto go = [&](int from, int distance) {
    const Site site = grid.site(from, y);
    const int to = from + (direction * distance);
    site.matter() = static_cast<std::uint8_t>((site.matter() & ~matter::leaning) |
                                              (direction > 0 ? matter::leaning : 0));
    // Over an edge it keeps going, and falls in an arc that leaves room for what comes behind.
    if (grid.matter_at(to, y + 1) == 0)
      tick.rules.set_speed(site, direction * tick.rules[site.material()].slide, site.vy());
    move_cell(tick, worker, from, y, to, y);
  };

  const int limit = tick.levelling ? distance_to_drop(grid, x, y, direction) : max_speed;
  if (limit == 0) return false;
  const Site leader = grid.site(x, y);
  if (const std::uint8_t beside = grid.matter_at(x + direction, y); beside != 0) {
    if (!matter::yields_to(beside, leader.matter()) || !grid.is_unmoved(x + direction, y))
      return false;
    go(x, 1);
    return true;
  }

  const MaterialId material = leader.material();
  const int spread = tick.rules[material].spread;
  const int distance = free_run(grid, x, y, direction, std::min(spread, limit));
  int last = x;
  go(x, distance);
  for (int followers = 1; followers < spread; ++followers) {
    const int next = last - direction;
    if (grid.material_at(next, y) != material || !grid.is_unmoved(next, y) ||
        tick.holds.has(next, y))
      break;
    go(next, distance);
    last = next;
  }
  tick.stirred.mark_cell(x, y);
  tick.stirred.mark_cell(last, y);
  return true;
}

}  // namespace

int distance_to_drop(const Grid& grid, int x, int y, int direction) {
  const Site site = grid.site(x, y);
  const std::uint8_t code = site.matter();
  int distance = 1;
  // Nearly always the first eight cells settle it, and those are looked at with no branch.
  if (const int last = (x % strip_width) + (8 * direction); last >= 0 && last < strip_width) {
    const Site first = site.right(direction > 0 ? 1 : -8);
    const std::uint64_t open = eight_yielding(first, code);
    const std::uint64_t ends = (~open & byte_tops) | eight_yielding(first.down(1), code);
    if (ends != 0) {
      const int end = direction > 0 ? std::countr_zero(ends) : 63 - std::countl_zero(ends);
      return static_cast<int>((open >> end) & 1) * (direction > 0 ? 1 + (end / 8) : 8 - (end / 8));
    }
    distance = 9;
  }
  for (; distance <= max_speed; ++distance) {
    const int at = x + (direction * distance);
    if (!matter::yields_to(grid.matter_at(at, y), code)) break;
    if (matter::yields_to(grid.matter_at(at, y + 1), code)) return distance;
  }
  return 0;
}

HWY_FLATTEN Lanes with_no_drop(const Grid& grid, int strip, int y, Lanes lanes) {
  for (const int lane : SetBits(lanes)) {
    const int x = (strip * strip_width) + lane;
    const int drops = distance_to_drop(grid, x, y, -1) + distance_to_drop(grid, x, y, 1);
    lanes ^= Lanes{drops > 0} << lane;
  }
  return lanes;
}

void lift_thrown(const Tick& tick, Worker& worker, int strip, int y, Lanes lanes) {
  const Grid grid = tick.grid;
  for (const int lane : SetBits(lanes)) {
    const int x = (strip * strip_width) + lane;
    const Site site = grid.site(x, y);
    if (!site.thrown_up()) continue;
    grid.set_moved(x, y);
    if (!tick.is_due(site)) continue;

    const int speed = -site.vy();
    int rise = clear_rise(tick, x, y, speed);
    int left = speed - 1;
    if (rise < speed) {
      const int blocker_y = y - rise - 1;
      const Site blocker = grid.site(x, blocker_y);
      if (matter::is_gas(blocker.matter())) {
        if (rise == 0 && grid.is_unmoved(x, blocker_y)) rise = 1;
      } else if (!blocker.thrown_up() || -blocker.vy() < left) {
        // The shove passes up through a heap, and comes out of its top as spray.
        const int slower = blocker.thrown_up() ? -blocker.vy() : 0;
        if (matter::is_loose(blocker.matter())) {
          tick.rules.set_speed(blocker, blocker.vx(), -left);
          grid.set_moved(x, blocker_y);
          tick.stirred.mark_cell(x, blocker_y);
        }
        left = slower;
      }
    }
    tick.rules.set_speed(site, site.vx(), -left);
    if (rise > 0) move_cell(tick, worker, x, y, x, y - rise);
  }
}

void slow_tossed(const Tick& tick, int strip, int y, Lanes lanes) {
  const Dice dice = tick.dice.fork(Purpose::drag);
  const Site block = tick.grid.block(strip, y);
  for (const int lane : SetBits(lanes)) {
    const Site site = block.right(lane);
    if (site.vx() == 0 || !tick.is_due(site)) continue;
    const Traits& traits = tick.rules[site.material()];
    int kept = traits.air_drag;
    const bool in_spray =
        tick.levelling && traits.spread > 0 && (site.down(1).matter() & matter::tossed) != 0;
    if (site.vy() == 0 && !in_spray) {
      // Once it has landed, a liquid runs instead.
      const int slipperiness = tick.rules[site.down(1).material()].slipperiness;
      kept = traits.spread > 0 ? 0 : traits.friction * slipperiness / 256;
    }
    const int speed =
        round_by_chance(std::abs(site.vx()) * kept, 8, dice.at((strip * strip_width) + lane, y));
    if (speed < vx_scale / 4) {
      tick.rules.set_speed(site, 0, site.vy());
    } else {
      site.set_vx(site.vx() > 0 ? speed : -speed);
    }
  }
}

HWY_FLATTEN void carry_sideways(const Tick& tick, Worker& worker, int y,
                                std::span<const Movers> row) {
  const Grid grid = tick.grid;
  const Dice dice = tick.dice.fork(Purpose::toss);
  const auto carry = [&](int x, int direction) {
    const Site site = grid.site(x, y);
    if (site.vx() * direction <= 0 || !tick.is_due(site)) return;
    const int speed = std::abs(site.vx());
    const int reach = round_by_chance(speed, 3, dice.at(x, y));
    int run = 0;
    for (int step = 1; step <= reach; ++step) {
      const std::uint8_t code = grid.matter_at(x + (direction * step), y);
      if (code != 0 && !matter::is_gas(code)) break;
      if (code == 0) run = step;
    }
    if (run < reach) {
      const int at = x + (direction * (run + 1));
      // Drops in a spray slip past each other, and keep up with a jet.
      const bool slips = tick.levelling && matter::is_liquid(site.matter()) &&
                         matter::is_liquid(grid.matter_at(at, y)) &&
                         (gives_way(grid, at, y) || tick.holds.has(at, y));
      const int limit = slips ? speed : speed_limit_behind(grid, at, y, direction);
      tick.rules.set_speed(site, direction * std::min(speed, limit), site.vy());
    }
    if (run > 0) move_cell(tick, worker, x, y, x + (direction * run), y);
  };
  // The foremost go first, or a stream would trip over itself.
  const int first = tick.row_coin(y, 0) ? 1 : -1;
  for (const int direction : {first, -first})
    for_each_walker(row, direction < 0, [&](int x) { carry(x, direction); });
}

HWY_FLATTEN void run_liquids(const Tick& tick, Worker& worker, int y, std::span<const Movers> row) {
  const Grid grid = tick.grid;
  for_each_walker(row, tick.row_coin(y, 1), [&](int x) {
    const Site site = grid.site(x, y);
    if (grid.is_unmoved(x, y)) {
      // It keeps its heading until something stops it. Choosing afresh every tick would make a
      // random walk of it, and a pool would take thousands of ticks to spread a hundred cells.
      const int heading = (site.matter() & matter::leaning) != 0 ? 1 : -1;
      if (!run(tick, worker, x, y, heading)) run(tick, worker, x, y, -heading);
    } else if (site.matter() == 0) {
      // It has slid off, and opened the way for the cell behind it.
      for (const int direction : {-1, 1}) {
        if (grid.matter_at(x + direction, y) == 0 && can_follow(tick, x - direction, y)) {
          run(tick, worker, x - direction, y, direction);
        }
      }
    }
  });
}

void speed_up_sliders(const Tick& tick, Site block, Lanes lanes, int direction) {
  for (const int lane : SetBits(lanes)) {
    const Site site = block.right(lane);
    const int slide = tick.rules[site.material()].slide;
    if (site.vx() * direction < slide) tick.rules.set_speed(site, direction * slide, site.vy());
  }
}

}  // namespace alluvium::sand
