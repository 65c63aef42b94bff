// The part of `Carrier` that moves each liquid inside the outline of them all.

#include <algorithm>
#include <functional>
#include <utility>

#include "sand/flow/carrier.hpp"

namespace alluvium::sand {
namespace {

/// Calls `visit(material, cells)` for each liquid that the field carries in a group.
template <class Visit>
void for_each_liquid(const Zone& zone, const Group& group, const Visit& visit) {
  if (any_row(group.carried) == 0) return;
  if (!group.mixed) return visit(group.material, group.carried);
  zone.sort_by_material(group, group.carried, visit);
}

/// In groups up or down, to the cells of a sheet in that strip or the next. It looks as far as a
/// cell can go in a tick, and a little more.
int distance_to(const Zone& zone, const Sheet& sheet, int number) {
  const auto holds_any = [&](int at) {
    const Group& group = zone.groups[at];
    return (any_row(sheet[at]) | any_row(sheet[group.left]) | any_row(sheet[group.right])) != 0;
  };
  int distance = 0;
  for (int up = number, down = number;
       distance < 2 * max_speed / node_size && !holds_any(up) && !holds_any(down); ++distance) {
    up = zone.groups[up].up;
    down = zone.groups[down].down;
  }
  return distance;
}

}  // namespace

void Carrier::find_liquids(const Tick& tick) {
  std::array<int, max_materials> groups{};
  for (const Group& group : zone_.groups)
    for_each_liquid(zone_, group, [&](MaterialId material, const Rows&) { ++groups[material]; });
  const auto commonest = static_cast<MaterialId>(std::ranges::max_element(groups) - groups.begin());
  groups[commonest] = 0;
  liquid_count_ = static_cast<int>(groups.size() - std::ranges::count(groups, 0));
  liquid_of_ = {};
  if (liquid_count_ == 0) return;

  std::vector<MaterialId> order;
  for (int material = 0; material < max_materials; ++material) {
    if (groups[material] > 0) order.push_back(static_cast<MaterialId>(material));
  }
  // A layer can trade cells only with those that come after it, so the outermost come first.
  std::ranges::stable_sort(order, std::greater(), [&](MaterialId material) {
    return std::abs(density_of(tick.rules[material]) - density_of(tick.rules[commonest]));
  });
  if (std::ssize(liquids_) < liquid_count_) liquids_.resize(liquid_count_);
  for (int index = 0; index < liquid_count_; ++index) {
    Liquid& liquid = *(liquid_of_[order[index]] = &liquids_[index]);
    liquid.material = order[index];
    liquid.now.assign(zone_.groups.size(), {});
  }
  commonest_.assign(zone_.groups.size(), {});
  for (int number = 1; number <= zone_.count(); ++number) {
    for_each_liquid(zone_, zone_.groups[number], [&](MaterialId material, const Rows& cells) {
      Liquid* const liquid = liquid_of_[material];
      (liquid != nullptr ? liquid->now : commonest_)[number] = cells;
    });
  }
}

void Carrier::sweep_liquids(const Tick& tick, Sweep& sweep) {
  sweep.move(commonest_, scratch_, false);
  for (Liquid& liquid : liquids()) {
    liquid.shape = liquid.now;
    sweep.move(liquid.shape, scratch_, false);
    // What has gone over an open edge is no longer there.
    for (int number = 1; tick.grid.open && number <= zone_.count(); ++number) {
      for (int row = 0; row < node_size; ++row)
        liquid.now[number][row] &= zone_.groups[number].carried[row];
    }
    liquid.was = liquid.now;
  }
}

/// The outline has cells that the field has taken no liquid to: where it was rounded or made way,
/// and behind grains. Each goes to the nearest liquid, or the commonest would turn up anywhere.
void Carrier::claim_gaps(Liquid& liquid, std::span<const Liquid> later) {
  Sheet& own = liquid.shape;
  Sheet& others = scratch_ = commonest_;
  const auto gaps_in = [&](int number, int row) {
    return room_[number][row] & ~own[number][row] & ~others[number][row];
  };
  gapped_.clear();
  for (int number = 1; number <= zone_.count(); ++number) {
    Lanes gaps = 0;
    for (int row = 0; row < node_size; ++row) {
      own[number][row] &= room_[number][row];
      for (const Liquid& other : later) others[number][row] |= other.shape[number][row];
      gaps |= gaps_in(number, row);
    }
    if (gaps != 0) gapped_.push_back(number);
  }
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (int& number : gapped_) {
      const Surroundings near_own(zone_, number, [&](int at) -> const Rows& { return own[at]; });
      const Surroundings near_others(zone_, number,
                                     [&](int at) -> const Rows& { return others[at]; });
      Lanes left = 0;
      for (int row = 0; row < node_size; ++row) {
        const Lanes gaps = gaps_in(number, row);
        const Lanes won = gaps & near_own.any_direct(row) & ~near_others.three_direct(row);
        const Lanes lost = gaps & near_others.any_direct(row) & ~won;
        own[number][row] |= won;
        others[number][row] |= lost;
        has_grown |= (won | lost) != 0;
        left |= gaps & ~(won | lost);
      }
      if (left == 0) number = 0;
    }
    std::erase(gapped_, 0);
  }
  // What no liquid reaches is a splash from the nearest. If two are as near, it stays as it is.
  for (const int number : gapped_) {
    const int to_own = distance_to(zone_, liquid.was, number);
    const int to_others = distance_to(zone_, others, number);
    for (int row = 0; row < node_size && to_own <= to_others; ++row)
      own[number][row] |=
          gaps_in(number, row) & (to_own < to_others ? ~Lanes{0} : liquid.now[number][row]);
  }
}

void Carrier::move_inside(const Tick& tick, Crew& crew) {
  for (int number = 1; number <= zone_.count(); ++number)
    room_[number] = zone_.groups[number].carried;
  for (int index = 0; index < liquid_count_; ++index) {
    Liquid& liquid = liquids_[index];
    for (int number = 1; number <= zone_.count(); ++number) {
      for (int row = 0; row < node_size; ++row) liquid.now[number][row] &= room_[number][row];
    }
    smooth(crew, liquid.shape);
    claim_gaps(liquid, liquids().subspan(index + 1));
    accounts_.open_by_blob(liquid.was, liquid.shape);
    accounts_.plan(crew, tick.dice.fork(Purpose::accounts).fork(liquid.material), liquid.was,
                   liquid.now, room_, barred_, liquid.shape);
    accounts_.carry_out([&](Pool&, const Accounts::Place& from, const Accounts::Place& to) {
      exchange(tick, from, to);
    });
    for (int number = 1; number <= zone_.count(); ++number) {
      for (int row = 0; row < node_size; ++row) room_[number][row] &= ~liquid.now[number][row];
    }
  }
}

}  // namespace alluvium::sand
