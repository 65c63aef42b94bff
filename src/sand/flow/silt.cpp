#include "sand/flow/silt.hpp"

#include <atomic>
#include <cmath>

#include "sand/flow/sampling.hpp"
#include "sand/tick/noise.hpp"

namespace alluvium::sand {
namespace {

/// Cells a tick at which a current starts to scour, and at which it lifts every bare grain.
constexpr float scouring_speed = 1.5F;
constexpr float stripping_speed = 12;
/// Sinking grains push each other apart, or a stream of them would stand like a pillar.
constexpr float jostling_speed = 2.5F;

/// Changes a cell for a carried one. Both are in the zone.
void exchange(const Tick& tick, Zone& zone, int x, int y, int to_x, int to_y) {
  Group& from = zone.groups[zone.group_at(x, y)];
  Group& to = zone.groups[zone.group_at(to_x, to_y)];
  const Site site = tick.grid.site(x, y);
  const Site other = tick.grid.site(to_x, to_y);
  const bool is_grain = (site.matter() & matter::firm) != 0;
  const std::uint8_t notes =
      TileNotes::pooled |
      (((site.matter() | other.matter()) & matter::lively) != 0 ? TileNotes::lively : 0);
  tick.swap_cells(x, y, to_x, to_y);
  const auto flip = [&](Group& group, int at_x, int at_y) {
    group.carried[at_y % node_size] ^= bit(at_x % strip_width);
    (is_grain ? group.powder : group.air)[at_y % node_size] ^= bit(at_x % strip_width);
    tick.stirred.mark_cell(at_x, at_y);
    tick.notes.at(group.strip, at_y / chunk_size) |= notes;
  };
  flip(from, x, y);
  flip(to, to_x, to_y);
  from.carried[y % node_size] &= from.open[y % node_size];
  from.mixed = to.mixed = from.mixed || to.mixed || from.material != to.material;
}

/// A bit of one of the zone's masks, for any place.
bool is_in(const Grid& grid, const Zone& zone, Rows Group::* mask, int x, int y) {
  return grid.contains(x, y) &&
         has_bit((zone.groups[zone.group_at(x, y)].*mask)[y % node_size], x % strip_width);
}

/// The cells of a row with a grain on their left, and those with one on their right.
std::array<Lanes, 2> grains_beside(const Zone& zone, const Group& group, int row) {
  return {(group.powder[row] << 1) | (zone.groups[group.left].powder[row] >> 63),
          (group.powder[row] >> 1) | (zone.groups[group.right].powder[row] << 63)};
}

void drift(const Tick& tick, Zone& zone, int x, int y, int dx, int dy) {
  int to_x = x;
  int to_y = y;
  const auto go_upright = [&] {
    for (const int way = dy < 0 ? -1 : 1;
         dy != 0 && is_in(tick.grid, zone, &Group::open, to_x, to_y + way); dy -= way)
      to_y += way;
  };
  if (dy < 0) go_upright();  // Clear of the bed first.
  for (const int way = dx < 0 ? -1 : 1;
       dx != 0 && is_in(tick.grid, zone, &Group::open, to_x + way, to_y); dx -= way)
    to_x += way;
  go_upright();
  if (is_in(tick.grid, zone, &Group::carried, to_x, to_y)) exchange(tick, zone, x, y, to_x, to_y);
}

}  // namespace

void carry_silt(const Tick& tick, Crew& crew, Zone& zone, const Field& field) {
  const Dice dice = tick.dice.fork(Purpose::silt);
  std::atomic<bool> has_silt = false;
  const auto note_silt = [&] {
    if (!has_silt) has_silt = true;
  };
  zone.share_lightly(crew, [&](int number, Worker&) {
    Group& group = zone.groups[number];
    group.silt = {};
    if (any_row(group.powder) != 0) note_silt();
    if (group.moving == 0 || every_row(group.carried) == ~Lanes{0}) return;
    const Lanes lively = lanes_of(group.lively & ~group.divided);
    const Lanes moving = lanes_of(group.moving & ~group.divided);
    for (int row = 0; row < node_size; ++row) {
      const auto [left, right] = grains_beside(zone, group, row);
      group.silt[row] =
          group.open[row] & ((lively & (group.powder[row] | (group.air[row] & ~group.empty[row]))) |
                             (moving & group.powder[row] & (left ^ right)));
    }
    if (any_row(group.silt) != 0) note_silt();
  });
  if (!has_silt) return;
  // From one end or the other, so that no side has the first choice of places.
  const std::uint64_t luck = dice.at(0, -1);
  const bool forward = has_bit(luck, 0);
  zone.share_apart(crew, luck, [&](int number) {
    const Group& group = zone.groups[number];
    if (group.moving == 0 ||
        (any_row(group.silt) | any_row(group.powder) | zone.groups[group.down].powder[0]) == 0)
      return;
    for (int row = 0; row < node_size; ++row) {
      const int y = group.y() + row;
      const Group& under = row + 1 < node_size ? group : zone.groups[group.down];
      const int below = (row + 1) % node_size;
      const Lanes bed = group.carried[row] & lanes_of(zone.groups[group.up].lively) &
                        under.powder[below] & ~under.open[below];
      if ((group.silt[row] | bed) == 0) continue;
      const NoiseWindow noise(dice, group.strip, y);
      const auto [left, right] = grains_beside(zone, group, row);
      for (Lanes rest = group.silt[row]; rest != 0;) {
        const int lane = take_bit(rest, forward);
        const auto [u, v] = centre_of(field.velocity, field.nodes, group.home + (lane / node_size));
        const int roll = noise.at(lane);
        const int crowding = int{has_bit(left, lane)} - int{has_bit(right, lane)};
        const int dx = rounded(u + (jostling_speed * static_cast<float>(crowding)), phase_of(roll));
        const int dy =
            std::clamp(rounded(v, phase_of(roll * 16 + roll / 16)), -max_speed, max_speed);
        if ((dx | dy) != 0) drift(tick, zone, group.x() + lane, y, dx, dy);
      }
      for (Lanes rest = bed & group.carried[row]; rest != 0;) {
        const int lane = take_bit(rest, forward);
        // The bed's own node may be too rough to have a speed.
        const float current = centre_of(field.velocity, field.nodes,
                                        group.home + (lane / node_size) - field.nodes.stride)[0];
        const int x = group.x() + lane;
        if (std::abs(current) <
                scouring_speed + (phase_of(noise.at(lane)) * (stripping_speed - scouring_speed)) ||
            !matter::yields_to(tick.grid.site(x, y).matter(), tick.grid.site(x, y + 1).matter()))
          continue;
        tick.rules.set_speed(tick.grid.site(x, y + 1), 0, 1);
        exchange(tick, zone, x, y + 1, x, y);
        drift(tick, zone, x, y, rounded(current, 0.5F), -2 - (noise.at(lane) & 3));
      }
    }
  });
}

}  // namespace alluvium::sand
