#include "sand/flow/carrier.hpp"

#include <algorithm>

namespace alluvium::sand {
namespace {

/// Cells a tick at which a stream of grains goes into a liquid.
constexpr int plunging_speed = 6;
/// Cells under a pool's surface to which any mass of grains drives the liquid out. Less lets it
/// climb the stream, and more makes waves grow.
constexpr int plunging_depth = 36;

/// Whether a cell is just under a pillar of grains that outweighs the liquid up to that row, and
/// that has open liquid to sink into. To drive out any other from deep down would lift it for
/// nothing, and raise waves.
bool is_under_pillar(const Grid& grid, int x, int y, int level) {
  const auto is_grain = [&](int row) { return (grid.matter_at(x, row) & matter::firm) != 0; };
  if (!is_grain(y - 1) && !is_grain(y - 2)) return false;
  for (int row = y, open = 0; open < 3 * node_size; ++row) {
    if (row == grid.height || matter::is_solid(grid.matter_at(x, row))) return false;
    open = is_grain(row) ? 0 : open + 1;
  }
  int grains = 2 * node_size;  // Those that are still loose, at its top.
  for (int row = y - 1; row > level; --row) grains += is_grain(row) ? 1 : 0;
  return 3 * grains > 2 * (y - level);
}

/// The lanes of a group that have only grains between its top and the air.
Lanes find_airy(const Grid& grid, const FieldKernels& kernels, const Group& group) {
  Lanes airy = ~Lanes{0};
  Lanes heaped = group.powder[0];
  for (int y = group.y() - 1; y >= 0 && heaped != 0; --y) {
    const Census census = kernels.take_census(grid.block(group.strip, y), 0);
    airy &= ~heaped | census.powder | census.air;
    heaped &= census.powder;
  }
  return airy;
}

}  // namespace

/// The field cannot see what is smaller than a node, so rounding would fray an edge more and more.
/// This fills notches of one cell, and cuts off spikes, unless they are fast enough to be jets.
void Carrier::smooth(Crew& crew, Sheet& shape) {
  zone_.share_lightly(crew, [&](int number, Worker&) {
    const Group& group = zone_.groups[number];
    Rows& smoothed = scratch_[number] = shape[number];
    if (any_row(smoothed) == 0 || every_row(smoothed) == ~Lanes{0}) return;
    const Surroundings inside(zone_, number, [&](int at) -> const Rows& { return shape[at]; });
    const Nodes is_wet = group.moving | zone_.groups[group.down].moving;
    for (int row = 0; row < node_size; ++row) {
      const Lanes spike = ~inside.at(row, -1, 0) & ~inside.at(row, 1, 0) & ~inside.at(row, 0, -1);
      smoothed[row] |= inside.three_direct(row) & group.open[row];
      smoothed[row] &= ~(spike & lanes_of(is_wet & group.whole));
    }
  });
  std::swap(shape, scratch_);
}

/// The nearest piece of a pool below a cell or beside it, with only grains and liquid on the way;
/// or 0.
Spot Carrier::pool_beyond_grains(const Accounts::Place& place) const {
  const Group& own = zone_.groups[place.group];
  const int lane = place.lane;
  const auto ends_in = [](const Group& group, int row) {
    return group.carried[row] | ~(group.open[row] | group.powder[row]);
  };
  Spot found = 0;
  int nearest = strip_width;
  const auto offer = [&](int number, int at_lane, int row, int distance) {
    if (distance > nearest || !has_bit(zone_.groups[number].carried[row], at_lane)) return;
    found = zone_.spot_at(number, at_lane, row);
    nearest = distance;
  };
  const Lanes ends = ends_in(own, place.row);
  const int left = 1 + std::countl_zero(((ends << (63 - lane)) << 1) |
                                        (ends_in(zone_.groups[own.left], place.row) >> lane));
  offer(left > lane ? own.left : place.group, (lane - left) & 63, place.row, left);
  const int right =
      1 + std::countr_zero(((ends >> lane) >> 1) |
                           (ends_in(zone_.groups[own.right], place.row) << (63 - lane)));
  offer(lane + right > 63 ? own.right : place.group, (lane + right) & 63, place.row, right);
  for (int number = place.group, distance = 1; distance <= nearest; ++distance) {
    const int row = (place.row + distance) % node_size;
    if (row == 0) number = zone_.groups[number].down;
    if (!has_bit(ends_in(zone_.groups[number], row), lane)) continue;
    offer(number, lane, row, distance);
    break;
  }
  return found;
}

/// From the nodes that have air above them, and no grains.
void Carrier::find_levels() {
  levels_.assign(pools_.all.size(), {});
  for (int number = 1; number <= zone_.count(); ++number) {
    const Group& group = zone_.groups[number];
    const Group& up = zone_.groups[group.up];
    if ((group.moving & up.dry) == 0) continue;
    for (const int node : SetBits(group.moving & up.dry & ~nodes_of(any_row(up.powder)))) {
      Level& level = levels_[zone_.pool[(number * group_nodes) + node]];
      level.sum += group.y();
      ++level.nodes;
    }
  }
}

/// Where the cell goes, if it is a liquid that the grain above will drive out; or else 0.
Spot Carrier::displace(const Grid& grid, Accounts::Place place) const {
  const Group& group = zone_.groups[place.group];
  const int x = group.x() + place.lane;
  const int y = group.y() + place.row;
  const std::uint8_t code = grid.site(x, y).matter();
  if (!matter::is_liquid(code) || (code & matter::tossed) != 0) return 0;
  Site grain = grid.site(x, y - 1);
  while ((grain.matter() & matter::firm) == 0) grain = grain.down(-1);
  if (!matter::yields_to(code, grain.matter())) return 0;
  const Spot spot = has_bit(group.carried[place.row], place.lane)
                        ? zone_.spot_at(place.group, place.lane, place.row)
                        : pool_beyond_grains(place);
  const auto [sum, nodes] = levels_[zone_.pool[spot]];
  if (zone_.pool[spot] == 0) return 0;
  if (nodes == 0) return spot;
  const auto level = static_cast<int>(sum / nodes);
  return y < level + plunging_depth || is_under_pillar(grid, x, y, level) ? spot : 0;
}

/// Grains that come in a mass out of the air take the liquid's place, and it goes to the surface of
/// its pool. Were the two to change places, it would climb up through them.
void Carrier::make_way_in_column(const Grid& grid, int head, std::vector<Displaced>& found) {
  // Only grains and gaps lie between here and the air.
  Lanes airy = find_airy(grid, zone_.kernels, zone_.groups[head]);
  Lanes one_grain = 0;
  std::array<Lanes, plunging_speed> masses{};  // Of the rows above: two grains, one on the other.
  Lanes near_mass = 0;
  for (int number = head; number != 0; number = zone_.groups[number].down) {
    const Group& group = zone_.groups[number];
    if (near_mass == 0 && any_row(group.powder) == 0) {
      airy = group.air[node_size - 1] & (airy | group.empty[node_size - 1]);
      one_grain = 0;
      continue;
    }
    for (int row = 0; row < node_size && group.y() + row < grid.height; ++row) {
      const int y = group.y() + row;
      Lanes gone = 0;
      for (const int lane : SetBits(near_mass & ~group.powder[row] & ~group.air[row])) {
        const Accounts::Place place{0, number, static_cast<std::uint8_t>(row),
                                    static_cast<std::uint8_t>(lane), 0};
        const Spot spot = displace(grid, place);
        if (spot == 0) continue;
        gone |= bit(lane);
        found.emplace_back(place, spot);
      }
      barred_[number][row] = near_mass & (gone | group.empty[row]);
      shape_[number][row] &= ~barred_[number][row];
      airy = (airy & (group.powder[row] | group.air[row] | gone)) | group.empty[row];
      masses[y % plunging_speed] = one_grain & group.powder[row];
      one_grain = airy & group.powder[row];
      near_mass = 0;
      for (Lanes& mass : masses) near_mass |= mass &= airy;
    }
  }
}

void Carrier::make_way_for_grains(const Grid& grid, Crew& crew) {
  find_levels();
  const std::vector<int>& heads = zone_.heads[1];
  displaced_.gather(crew, 0, static_cast<int>(heads.size()), zone_.count() / 4,
                    [&](int index, auto& found) { make_way_in_column(grid, heads[index], found); });
  displaced_.for_each([&](const Displaced& each) {
    const auto& [place, spot] = each;
    pools_.all[zone_.pool[spot]].lively = true;
    if (!has_bit(zone_.groups[place.group].carried[place.row], place.lane))
      accounts_.take_in(place, spot);
  });
}

void Carrier::exchange(const Tick& tick, const Accounts::Place& from, const Accounts::Place& to) {
  const auto site_of = [&](const Accounts::Place& place) {
    const Group& group = zone_.groups[place.group];
    tick.stirred.mark_cell(group.x() + place.lane, group.y() + place.row);
    return tick.grid.block(group.strip, group.y() + place.row).right(place.lane);
  };
  const Site first = site_of(from);
  const Site second = site_of(to);
  for (const Site site : {first, second}) {
    if (Liquid* const liquid = liquid_of_[site.material()]) {
      liquid->now[from.group][from.row] ^= bit(from.lane);
      liquid->now[to.group][to.row] ^= bit(to.lane);
    }
  }
  const std::uint8_t notes =
      TileNotes::pooled |
      (((first.matter() | second.matter()) & matter::lively) != 0 ? TileNotes::lively : 0);
  for (const int number : {from.group, to.group})
    tick.notes.at(zone_.groups[number].strip, zone_.groups[number].y() / chunk_size) |= notes;
  const Group& start = zone_.groups[from.group];
  const Group& end = zone_.groups[to.group];
  tick.swap_cells(start.x() + from.lane, start.y() + from.row, end.x() + to.lane, end.y() + to.row);
}

void Carrier::move_outline(const Tick& tick, Crew& crew, std::span<Lake> lakes) {
  zone_.share_lightly(crew, [&](int number, Worker&) {
    const Group& group = zone_.groups[number];
    now_[number] = group.carried;
    for (int row = 0; row < node_size; ++row)
      room_[number][row] = group.carried[row] | group.empty[row];
  });
  smooth(crew, shape_);
  make_way_for_grains(tick.grid, crew);
  accounts_.open_by_speed(crew, tick.dice.fork(Purpose::accounts), shape_);
  for (const Lake& lake : lakes) {
    for (const Lake::Feed& feed : lake.feeds) accounts_.forgive(feed.spot);
  }
  accounts_.plan(crew, tick.dice.fork(Purpose::accounts), now_, now_, room_, barred_, shape_);
  accounts_.carry_out([&](Pool& pool, const Accounts::Place& from, const Accounts::Place& to) {
    pockets_.note_move(zone_.spot_at(from.group, from.lane, from.row),
                       zone_.spot_at(to.group, to.lane, to.row));
    pool.descent += zone_.groups[to.group].y() + to.row - zone_.groups[from.group].y() - from.row;
    exchange(tick, from, to);
    zone_.groups[from.group].carried[from.row] &= ~bit(from.lane);
    zone_.groups[to.group].carried[to.row] |= bit(to.lane);
  });
  for (int pool = 1; !lakes.empty() && pool < std::ssize(pools_.all); ++pool)
    draw_on_lakes(tick, pool, lakes);
}

void Carrier::run(const Tick& tick, Crew& crew, std::span<Lake> lakes) {
  for (Sheet* sheet : {&now_, &room_, &shape_, &scratch_}) sheet->resize(zone_.groups.size());
  barred_.assign(zone_.groups.size(), {});
  find_liquids(tick);
  // Bubbles and grains inside a pool are part of its shape, but stay where they are.
  zone_.share_lightly(crew, [&](int number, Worker&) {
    const Group& group = zone_.groups[number];
    const Lanes wet = lanes_of(group.moving & ~group.divided);
    for (int row = 0; row < node_size; ++row)
      shape_[number][row] = group.carried[row] | (wet & group.open[row] & ~group.empty[row]);
  });

  Sweep sweep(tick, crew, zone_, field_);
  sweep.move(shape_, scratch_, true);
  if (liquid_count_ > 0) sweep_liquids(tick, sweep);
  move_outline(tick, crew, lakes);
  if (liquid_count_ > 0) move_inside(tick, crew);
}

void Carrier::trade(const Tick& tick, Crew& crew, std::span<const int> owed,
                    std::span<const Rect> barred, const Trade& make) {
  zone_.share_lightly(crew, [&](int number, Worker&) {
    const Group& group = zone_.groups[number];
    shape_[number] = now_[number] = group.carried;
    barred_[number] = {};
    for (int row = 0; row < node_size; ++row)
      room_[number][row] = group.carried[row] | group.empty[row];
  });
  for (const Rect rect : barred) {
    for_each_block(inside(tick.grid, rect), [&](int strip, int y, Lanes lanes) {
      if (const int number = zone_.group_at(strip * strip_width, y); number != 0)
        barred_[number][y % node_size] |= lanes;
    });
  }
  accounts_.open_with(owed);
  accounts_.plan(crew, tick.dice.fork(Purpose::bodies), now_, now_, room_, barred_, shape_);
  accounts_.for_each_unpaired([&](int pool, const Accounts::Place& place, bool is_entered) {
    const Group& group = zone_.groups[place.group];
    const Spot spot = zone_.spot_at(place.group, place.lane, place.row);
    if (make(pool, group.x() + place.lane, group.y() + place.row))
      pockets_.note_move(is_entered ? 0 : spot, is_entered ? spot : 0);
  });
}

std::size_t Carrier::bytes() const {
  return (6 + (3 * liquids_.size())) * std::span(now_).size_bytes();
}

}  // namespace alluvium::sand
