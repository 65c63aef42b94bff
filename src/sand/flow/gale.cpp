#include "sand/flow/gale.hpp"

#include <cmath>

#include "sand/field/node_counts.hpp"
#include "sand/flow/sampling.hpp"
#include "sand/tick/noise.hpp"

namespace alluvium::sand {
namespace {

/// Cells a tick from which the wind moves grains, and from which a gas cannot keep up by itself.
constexpr float breeze = 0.4F;
constexpr float gale = 1.75F;
/// A grain that falls no faster than this goes all the way with the wind.
constexpr float feathery_speed = 3;

/// The furthest empty cell on the way through air, along one axis and then the other.
std::array<int, 2> walk(const Grid& grid, std::array<int, 2> at, std::array<int, 2> steps,
                        int first) {
  std::array to = at;
  const auto leg = [&](int axis) {
    const int way = steps[axis] > 0 ? 1 : -1;
    const int last = std::clamp(at[axis] + std::clamp(steps[axis], -max_speed, max_speed), 0,
                                (axis == 0 ? grid.width : grid.height) - 1);
    while (at[axis] != last) {
      at[axis] += way;
      const std::uint8_t code = grid.site(at[0], at[1]).matter();
      if (code > (matter::gas | matter::flags)) {
        at[axis] -= way;
        return;
      }
      to = code == 0 ? at : to;
    }
  };
  if (first == 0) leg(0);
  leg(1);
  if (first != 0) leg(0);
  return to;
}

/// The columns of a group that have nothing but air within a node's length on all sides.
Lanes find_roomy(const Wind& wind, const Airway& airway) {
  const auto& groups = wind.zone.groups;
  const auto clear = [&](const Airway& own) {
    return every_row(own.open) & every_row(groups[own.up].open) & every_row(groups[own.down].open);
  };
  const Lanes own = clear(airway);
  const Lanes left = clear(groups[airway.left]);
  const Lanes right = clear(groups[airway.right]);
  Lanes roomy = own;
  for (int step = 1; step <= node_size; ++step) {
    roomy &= ((own << step) | (left >> (strip_width - step))) &
             ((own >> step) | (right << (strip_width - step)));
  }
  return roomy;
}

[[gnu::always_inline]] inline void carry_through_air(const Tick& tick, int x, int y,
                                                     std::array<float, 2> way, int roll,
                                                     bool is_roomy = false) {
  const std::array steps{rounded(way[0], phase_of(roll)),
                         rounded(way[1], phase_of((roll * 16) + (roll / 16)))};
  std::array to{x + steps[0], y + steps[1]};
  if (!is_roomy || std::max(std::abs(steps[0]), std::abs(steps[1])) > node_size ||
      tick.grid.site(to[0], to[1]).matter() != 0) {
    to = walk(tick.grid, {x, y}, steps, roll & 1);
    if (to[0] == x && to[1] == y) return;
  }
  const Site site = tick.grid.site(x, y);
  if ((site.matter() & matter::lively) != 0)
    tick.notes.at(to[0] / strip_width, to[1] / chunk_size) |= TileNotes::lively;
  tick.swap_cells(x, y, to[0], to[1]);
  tick.stirred.mark_cell(x, y);
  tick.stirred.mark_cell(to[0], to[1]);
}

void blow_grain(const Tick& tick, int x, int y, std::array<float, 2> air, int roll) {
  const Site site = tick.grid.site(x, y);
  if (!matter::is_loose(site.matter()) || (site.matter() & matter::firm) == 0) return;
  const auto top_speed = static_cast<float>(tick.rules[site.material()].top_speed);
  const float share = std::min(feathery_speed / top_speed, 1.0F);
  if (site.vy() != 0) return carry_through_air(tick, x, y, {share * air[0], share * air[1]}, roll);
  // The wind lifts a grain from half of the speed at which that falls, and surely from twice it.
  const float speed = std::abs(air[0]) + std::abs(air[1]);
  if (speed < top_speed * (0.5F + (1.5F * phase_of(roll)))) return;
  tick.rules.set_speed(site, rounded(vx_scale * air[0], 0.5F),
                       -2 - (roll & 1) - static_cast<int>(speed / 3));
  tick.stirred.mark_cell(x, y);
}

}  // namespace

void blow_about(const Tick& tick, Crew& crew, const Wind& wind) {
  const Dice dice = tick.dice.fork(Purpose::gale);
  // From one end or the other, so that no side has the first choice of places.
  const std::uint64_t luck = dice.at(0, -1);
  const bool forward = has_bit(luck, 0);
  wind.zone.share_apart(crew, luck, [&](int number) {
    const Airway& airway = wind.zone.groups[number];
    const Lanes gales = any_row(airway.gas) != 0 ? lanes_of(wind.find_fast(airway.home, gale)) : 0;
    const int over = airway.home - wind.nodes.stride;
    const Lanes breezes =
        any_row(airway.grains) != 0
            ? lanes_of(wind.find_fast(airway.home, breeze) | wind.find_fast(over, breeze))
            : 0;
    const Lanes roomy = gales != 0 ? find_roomy(wind, airway) : 0;
    for (int row = 0; row < node_size; ++row) {
      Lanes lanes = (airway.gas[row] & gales) | (airway.grains[row] & breezes);
      if (lanes == 0) continue;
      const int y = airway.y() + row;
      const NoiseWindow noise(dice, airway.strip, y);
      while (lanes != 0) {
        const int lane = take_bit(lanes, forward);
        const int x = airway.x() + lane;
        const int node = lane / node_size;
        if (has_bit(airway.grains[row], lane)) {
          // A grain that lies in the top row of a node feels the wind of the node above.
          const bool is_under = row == 0 && !has_bit(airway.open[0], lane);
          blow_grain(tick, x, y,
                     centre_of(wind.velocity, wind.nodes, (is_under ? over : airway.home) + node),
                     noise.at(lane));
        } else if ((tick.grid.site(x, y).matter() & ~matter::lively) == matter::gas) {
          const auto beyond_a_step = [](float speed) {
            return speed - std::clamp(speed, -1.0F, 1.0F);
          };
          const auto [u, v] = centre_of(wind.velocity, wind.nodes, airway.home + node);
          carry_through_air(tick, x, y, {beyond_a_step(u), beyond_a_step(v)}, noise.at(lane),
                            has_bit(roomy, lane));
        }
      }
    }
  });
}

}  // namespace alluvium::sand
