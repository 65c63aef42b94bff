#include "sand/field/pools.hpp"

#include <algorithm>

namespace alluvium::sand {
namespace {

/// A pool that is calm gets there in 40 ticks: longer than a short wave stands still as it turns.
constexpr int full_calm = 120;
constexpr int calm_gain = 3;
/// Rows a tick, of all cells together. The weakest jet that wakes a pool gives more.
constexpr int least_descent = 8;
/// In this time a pool settles by more than the height of any wave that is calm.
constexpr int settling_ticks = 64;

Rows was_carried(const Grid& grid, const Field& field, const Group& group) {
  Rows rows = group.liquid;
  for (int row = 0; row < node_size; ++row) {
    if (rows[row] != 0) rows[row] &= field.carried[grid.index(group.strip, group.y() + row)];
  }
  return rows;
}

/// Calls `visit(first, count)` for a run of nodes.
template <class Visit>
void with_extent(Nodes run, const Visit& visit) {
  const int first = std::countr_zero(run);
  visit(first, std::countr_one(run >> first));
}

}  // namespace

void Pools::list_runs(const Zone& zone) {
  runs_.clear();
  starts_.resize(zone.groups.size());
  for (int number = 1; number <= zone.count(); ++number) {
    const Group& group = zone.groups[number];
    const Nodes goes_on = group.wet & group.joined[0] & (group.wet << 1);
    starts_[number] = {static_cast<int>(runs_.size()), group.wet & ~goes_on};
    for (const int first : SetBits(group.wet & ~goes_on)) {
      const int length = 1 + std::countr_one(goes_on >> (first + 1));
      runs_.push_back({number, ((Nodes{1} << length) - 1) << first});
    }
  }
}

int Pools::member_at(const Zone& zone, Spot spot) const {
  if (!zone.is_main(spot)) return static_cast<int>(runs_.size()) + spot - zone.first_minor();
  const Run& starts = starts_[spot / group_nodes];
  return starts.group - 1 + count_of(starts.nodes & ((Nodes{2} << (spot % group_nodes)) - 1));
}

int Pools::root_of(int member) {
  while (members_[member].parent != member)
    member = members_[member].parent = members_[members_[member].parent].parent;
  return member;
}

void Pools::join(int first, int second) {
  first = root_of(first);
  second = root_of(second);
  members_[std::max(first, second)].parent = std::min(first, second);
}

void Pools::join_all(const Zone& zone) {
  members_.resize(runs_.size() + zone.end_minor() - zone.first_minor());
  for (int member = 0; member < std::ssize(members_); ++member) members_[member] = {member};
  for (int number = 1; number <= zone.count(); ++number) {
    const Group& group = zone.groups[number];
    const int first = number * group_nodes;
    if ((group.wet & group.joined[0] & from_left(0, zone.groups[group.left].wet)) != 0)
      join(starts_[number].group, starts_[number].group - 1);
    const Nodes upward = group.wet & group.joined[1] & zone.groups[group.up].wet;
    if (upward == 0) continue;
    for (const int node :
         SetBits(upward & (~(upward << 1) | starts_[number].nodes | starts_[group.up].nodes)))
      join(member_at(zone, first + node), member_at(zone, (group.up * group_nodes) + node));
  }
  for (const Passage& passage : zone.passages) {
    if (zone.is_wet(passage.first) && zone.is_wet(passage.second))
      join(member_at(zone, passage.first), member_at(zone, passage.second));
  }
}

void Pools::number(const Grid& grid, Zone& zone, Field& field) {
  const auto note = [&](int member, bool carried, std::uint8_t calm) {
    Member& root = members_[root_of(member)];
    root.carried |= carried;
    root.calm = std::max<int>(root.calm, calm < Field::spent ? calm : 0);
  };
  for (int member = 0; member < std::ssize(runs_); ++member) {
    const Group& group = zone.groups[runs_[member].group];
    const Nodes nodes = runs_[member].nodes;
    const Rows carried = was_carried(grid, field, group);
    bool any = (any_row(carried) & lanes_of(nodes & ~group.divided)) != 0;
    for (const int node : SetBits(nodes & group.divided))
      any |=
          (patch_of(carried, node) & zone.cells[(runs_[member].group * group_nodes) + node]) != 0;
    note(member, any, field.calm[group.home + std::countr_zero(nodes)]);
  }
  for (Spot spot = zone.first_minor(); spot < zone.end_minor(); ++spot) {
    if (!zone.is_wet(spot)) continue;
    const NodePatch carried =
        patch_of(was_carried(grid, field, zone.group_of(spot)), zone.node_of(spot) % group_nodes);
    // A pool with no main piece borrows the count of those beside it.
    const bool has_main = root_of(member_at(zone, spot)) < std::ssize(runs_);
    note(member_at(zone, spot), (carried & zone.cells[spot]) != 0,
         has_main ? 0 : field.calm[zone.home_of(spot)]);
  }

  all.assign(1, {});
  for (int member = 0; member < std::ssize(members_); ++member) {
    Member& root = members_[root_of(member)];
    if (root.carried && root.pool == 0 && root.calm < full_calm) {
      root.pool = static_cast<int>(all.size());
      all.push_back({root.calm});
    }
    members_[member].pool = root.pool;
    if (member >= std::ssize(runs_)) {
      const Spot spot = zone.first_minor() + member - static_cast<int>(runs_.size());
      zone.pool[spot] = root.pool;
      if (root.carried && root.pool == 0 && !zone.is_moving(zone.node_of(spot)))
        field.calm[zone.home_of(spot)] = Field::spent + settling_ticks;
      continue;
    }
    const Run& run = runs_[member];
    with_extent(run.nodes, [&](int first, int count) {
      Group& group = zone.groups[run.group];
      if (root.pool != 0) {
        group.moving |= run.nodes;
        all[root.pool].size += count;
        std::fill_n(&zone.pool[(run.group * group_nodes) + first], count, root.pool);
      } else if (root.carried) {
        std::fill_n(&field.calm[group.home + first], count, Field::spent + settling_ticks);
      }
    });
  }
}

void Pools::add_fringe(Zone& zone) {
  for (const Passage& passage : zone.passages) {
    if (!zone.is_wet(passage.first) && zone.is_moving(passage.second))
      zone.pool[passage.first] = zone.pool[passage.second];
    if (!zone.is_wet(passage.second) && zone.is_moving(passage.first))
      zone.pool[passage.second] = zone.pool[passage.first];
  }
  for (int number = 1; number <= zone.count(); ++number) {
    Group& group = zone.groups[number];
    const int first = number * group_nodes;
    const Group& right = zone.groups[group.right];
    const Group& down = zone.groups[group.down];
    Nodes fringe = 0;
    const auto adopt = [&](Nodes nodes, int offset) {
      for (const int node : SetBits(nodes & group.dry & ~fringe))
        zone.pool[first + node] = zone.pool[first + node + offset];
      fringe |= nodes & group.dry;
    };
    adopt(down.moving & down.joined[1], (group.down - number) * group_nodes);
    adopt(from_left(group.moving, zone.groups[group.left].moving) & group.joined[0], -1);
    adopt(from_right(group.moving & group.joined[0], right.moving & right.joined[0]), 1);
    adopt(zone.groups[group.up].moving & group.joined[1], (group.up - number) * group_nodes);

    group.carried.fill(lanes_of((group.moving | fringe) & ~group.divided));
    for (const int node : SetBits(group.divided)) {
      zone.for_each_piece(first + node, [&](Spot spot) {
        if (zone.pool[spot] != 0) flip_patch(group.carried, node, zone.cells[spot]);
      });
    }
    for (int row = 0; row < node_size; ++row) group.carried[row] &= group.liquid[row];
  }
}

void Pools::find(const Grid& grid, Zone& zone, Field& field) {
  list_runs(zone);
  join_all(zone);
  number(grid, zone, field);
  add_fringe(zone);
}

/// Among walls the field and the cells never quite agree, and a few nodes may be lively for ever.
/// So that counts only for as long as the pool sinks by it more often than not.
void Pools::count_calm(const Tick& tick, const Zone& zone, Field& field) {
  for (int member = 0; member < std::ssize(runs_); ++member) {
    const auto [number, nodes] = runs_[member];
    const Group& group = zone.groups[number];
    Pool& pool = all[members_[member].pool];
    pool.lively |= (group.lively & nodes) != 0;
    pool.nodes += count_of(nodes);
    pool.lively_nodes += count_of(group.lively & group.whole & nodes);
    pool.swelling_nodes += count_of(group.swelling & group.whole & nodes);
  }
  for (Pool& pool : all) {
    const bool is_astir = pool.swelling_nodes >= std::max(24, pool.nodes / 3) ||
                          (pool.lively && pool.lively_nodes >= std::max(12, pool.nodes / 5));
    if (pool.shifted && is_astir) {
      pool.calm = 0;
    } else if (!pool.lively || !pool.shifted) {
      pool.calm += calm_gain;
    } else {
      pool.calm = std::max(
          pool.calm + (pool.descent >= least_descent ? -1 : 1) + (tick.number % 4 == 0 ? 1 : 0), 0);
    }
  }
  for (int member = 0; member < std::ssize(runs_); ++member) {
    if (members_[member].pool == 0) continue;
    const int home = zone.groups[runs_[member].group].home;
    with_extent(runs_[member].nodes, [&](int first, int count) {
      std::fill_n(&field.calm[home + first], count, all[members_[member].pool].calm);
    });
  }
  for (Spot spot = zone.first_minor(); spot < zone.end_minor(); ++spot) {
    if (zone.is_moving(spot) && all[zone.pool[spot]].nodes == 0 &&
        !zone.is_moving(zone.node_of(spot)))
      field.calm[zone.home_of(spot)] = static_cast<std::uint8_t>(all[zone.pool[spot]].calm);
  }
}

}  // namespace alluvium::sand
