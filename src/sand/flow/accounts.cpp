#include "sand/flow/accounts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "sand/field/pieces.hpp"
#include "sand/flow/sampling.hpp"
#include "sand/tick/noise.hpp"

namespace alluvium::sand {
namespace {

/// Cells a tick.
constexpr float jet_speed = 3;
/// Nodes. Less than this of slow liquid shares its pool's account.
constexpr int least_basin = 48;
/// Each adds or removes one layer of cells at most.
constexpr int most_rounds = 8;
/// A neighbour in the shape counts 4, a wall 2, chance up to 7, and a cell a tick of speed 8.
constexpr int most_haste = 40;
constexpr int rank_count = (4 * 8) + 8 + most_haste;

}  // namespace

void Accounts::open(int pool) {
  if (count_ == std::ssize(books_)) books_.emplace_back();
  Book& book = books_[count_++];
  book.pool = pool;
  book.inflow = 0;
  book.owed = 0;
  book.left.clear();
  book.entered.clear();
}

void Accounts::open_by_pool() {
  count_ = 0;
  is_by_blob_ = false;
  blobs_.clear();
  fast_.assign(divide_up(zone_.end_minor(), group_nodes), 0);
  for (int pool = 0; pool < std::ssize(pools_.all); ++pool) open(pool);
}

/// Only where carried cells lie upstream of the opening.
void Accounts::credit_inflow(const Passage& opening, float speed) {
  const auto carried = [&](Spot spot) {
    return zone_.cells[spot] &
           patch_of(zone_.group_of(spot).carried, zone_.node_of(spot) % group_nodes);
  };
  const auto contact =
      zone_.node_of(opening.first) == zone_.node_of(opening.second) ? touching_within : touching;
  const int width = count_of(
      speed > 0 ? contact(opening.axis, carried(opening.first), zone_.cells[opening.second])
                : contact(opening.axis, zone_.cells[opening.first], carried(opening.second)));
  books_[account_of(opening.first)].inflow -= static_cast<float>(width) * speed;
  books_[account_of(opening.second)].inflow += static_cast<float>(width) * speed;
}

bool Accounts::is_fast(Spot spot) const {
  return has_bit(fast_[spot / group_nodes], spot % group_nodes);
}

/// Fills `basin_` with the slow nodes that are joined to the first of a group, and takes them from
/// `slow_`. It returns how many they are.
int Accounts::take_basin(int first) {
  int size = 0;
  basin_.assign(1, {first, slow_[first] & (0 - slow_[first])});
  for (std::size_t i = 0; i < basin_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
    const int number = basin_[i].first;
    const Group& group = zone_.groups[number];
    Nodes nodes = basin_[i].second & slow_[number];
    if (nodes != 0 && (slow_[number] & (group.joined[0] | 1)) == all_nodes) nodes = all_nodes;
    for (Nodes before = 0; nodes != before;) {
      before = nodes;
      nodes |=
          slow_[number] & (((nodes << 1) & group.joined[0]) | ((nodes & group.joined[0]) >> 1));
    }
    basin_[i].second = nodes;
    slow_[number] &= ~nodes;
    size += count_of(nodes);
    const auto reach = [&](int next, Nodes joined) {
      if ((joined & slow_[next]) != 0) basin_.emplace_back(next, joined);
    };
    reach(group.up, nodes & group.joined[1]);
    reach(group.down, nodes & zone_.groups[group.down].joined[1]);
    reach(group.left, (nodes & group.joined[0] & 1) << (group_nodes - 1));
    reach(group.right, (nodes >> (group_nodes - 1)) & zone_.groups[group.right].joined[0]);
  }
  return size;
}

/// Or what a jet pours into a lake would be handed back to the tank that it comes from.
void Accounts::open_basins(const Sheet& shape) {
  if (std::ranges::count(fast_, Nodes{0}) == std::ssize(fast_)) return;
  blobs_.assign(zone_.end_minor(), 0);
  slow_.assign(zone_.groups.size(), 0);
  for (int number = 1; number <= zone_.count(); ++number) {
    const Group& group = zone_.groups[number];
    slow_[number] =
        (group.moving | nodes_of(any_row(group.carried) | any_row(shape[number]))) & ~fast_[number];
  }
  for (int first = 1; first <= zone_.count(); ++first) {
    while (slow_[first] != 0) {
      const int pool = zone_.pool[(first * group_nodes) + std::countr_zero(slow_[first])];
      if (take_basin(first) < least_basin || pool == 0) continue;
      for (const auto& [number, nodes] : basin_) {
        int* const labels = &blobs_[number * group_nodes];
        if (nodes == all_nodes) std::fill_n(labels, group_nodes, count_);
        for (const int node : SetBits(nodes == all_nodes ? 0 : nodes)) labels[node] = count_;
      }
      open(pool);
    }
  }
  // Any other piece is part of the basin that it opens on, or a slot beside a wall would have to
  // give back all that runs into it.
  for (const Passage& passage : zone_.passages) {
    int& first = blobs_[passage.first];
    int& second = blobs_[passage.second];
    if ((first == 0 || second == 0) && zone_.pool[passage.first] == zone_.pool[passage.second])
      first = second = std::max(first, second);
  }
}

void Accounts::open_by_speed(Crew& crew, Dice dice, const Sheet& shape) {
  open_by_pool();
  zone_.share_lightly(crew, [&](int number, Worker&) {
    const Group& group = zone_.groups[number];
    if ((group.known[0] | group.known[1]) != 0)
      fast_[number] =
          zone_.kernels.find_fast(&field_.velocity[0][group.home], &field_.velocity[1][group.home],
                                  field_.nodes.stride, jet_speed);
  });
  const auto speed_through = [&](const Passage& passage) {
    Bypass bypass = field_.bypass[zone_.home_of(passage.second)];
    return Bypass::to_speed(passage.speed_in(bypass));
  };
  for (const Passage& passage : zone_.passages) {
    if (std::abs(speed_through(passage)) <= jet_speed) continue;
    for (const Spot spot : {passage.first, passage.second})
      fast_[spot / group_nodes] |= Nodes{1} << (spot % group_nodes);
  }
  const int pools = count_;
  for (int pool = 0; pool < pools; ++pool) open(pool);
  open_basins(shape);
  for (int number = 1; number <= zone_.count(); ++number) {
    const Group& group = zone_.groups[number];
    const Nodes own = fast_[number];
    for (const int axis : {0, 1}) {
      const Nodes before = axis == 0 ? from_left(own, fast_[group.left]) : fast_[group.up];
      for (const int lane : SetBits((own ^ before) & group.known[axis])) {
        const int node = (number * group_nodes) + lane;
        credit_inflow({zone_.previous(node, axis), node, axis},
                      field_.velocity[axis][group.home + lane]);
      }
    }
  }
  for (const Passage& passage : zone_.passages) {
    if (is_fast(passage.first) != is_fast(passage.second))
      credit_inflow(passage, speed_through(passage));
  }
  for (int account = pools + 1; account < count_; ++account) {
    Book& book = books_[account];
    book.owed = static_cast<int>(std::floor(book.inflow + phase_of(dice.at(account, 4))));
    books_[book.pool].owed -= book.owed;
  }
}

void Accounts::open_by_blob(const Sheet& was, const Sheet& shape) {
  open_by_pool();
  is_by_blob_ = true;
  blobs_.assign(zone_.first_minor(), 0);
  constexpr int unclaimed = -1;
  for (int number = 1; number <= zone_.count(); ++number) {
    for (const int node : SetBits(nodes_of(any_row(was[number]) | any_row(shape[number]))))
      blobs_[(number * group_nodes) + node] = unclaimed;
  }
  for (int first = group_nodes; first < std::ssize(blobs_); ++first) {
    if (blobs_[first] != unclaimed || zone_.pool[first] == 0) continue;
    blobs_[first] = count_;
    for (stack_.assign(1, first); !stack_.empty();) {
      const int node = stack_.back();
      stack_.pop_back();
      for (const int next : {zone_.next(node, 0), zone_.previous(node, 0), zone_.next(node, 1),
                             zone_.previous(node, 1)}) {
        if (blobs_[next] > 0 || zone_.pool[next] != zone_.pool[first]) continue;
        if (blobs_[next] == unclaimed) stack_.push_back(next);
        blobs_[next] = count_;
      }
    }
    open(zone_.pool[first]);
  }
}

int Accounts::account_of(Spot spot) const {
  const int pool = zone_.pool[spot];
  if (pool != 0 && is_fast(spot)) return pool + static_cast<int>(pools_.all.size());
  const int blob = blobs_.empty() ? 0 : blobs_[is_by_blob_ ? zone_.node_of(spot) : spot];
  return blob > 0 && books_[blob].pool == pool ? blob : pool;
}

void Accounts::list_changes(Crew& crew, const Sheet& now, const Sheet& room, const Sheet& shape) {
  zone_.gather(crew, changes_, [&](int number, std::vector<Change>& found) {
    Rows changes;
    for (int row = 0; row < node_size; ++row)
      changes[row] = now[number][row] ^ (shape[number][row] & room[number][row]);
    if (any_row(changes) == 0) return;
    for (const int node : SetBits(nodes_of(any_row(changes)))) {
      const NodePatch changed = patch_of(changes, node);
      const NodePatch left = changed & patch_of(now[number], node);
      zone_.for_each_piece((number * group_nodes) + node, [&](Spot spot) {
        const NodePatch cells = changed & zone_.cells[spot];
        if (cells != 0)
          found.push_back({account_of(spot), (number * group_nodes) + node,
                           static_cast<std::uint16_t>(cells & left),
                           static_cast<std::uint16_t>(cells & ~left)});
      });
    }
  });
}

void Accounts::list_candidates(Dice dice, int number, const Sheet& room, const Sheet& barred,
                               const Sheet& shape, std::vector<Place>& found) const {
  const Group& group = zone_.groups[number];
  const Surroundings inside(zone_, number, [&](int at) -> const Rows& { return shape[at]; });
  const Surroundings open(zone_, number, [&](int at) -> const Rows& {
    return is_by_blob_ ? room[at] : zone_.groups[at].open;
  });
  Rows edge{};
  for (int row = 0; row < node_size; ++row) {
    const Lanes own = shape[number][row];
    Lanes exposed = 0;
    for (const auto& [dx, dy] : direct_neighbours)
      exposed |= open.at(row, dx, dy) & ~inside.at(row, dx, dy);
    edge[row] = room[number][row] &
                ((any_over_ ? own & exposed : 0) |
                 (any_short_ ? ~own & ~barred[number][row] & inside.any_direct(row) : 0));
  }

  // All but a divided node has one account.
  std::array<int, group_nodes> accounts;
  std::array<int, group_nodes> hastes;
  Nodes over = group.divided;
  Nodes under = group.divided;
  for (const int node : SetBits(nodes_of(any_row(edge)))) {
    accounts[node] = account_of((number * group_nodes) + node);
    const int owed = books_[accounts[node]].owed;
    over |= Nodes{owed < 0} << node;
    under |= Nodes{owed > 0} << node;
    // A jet is all bumps, but it must not pay for the rounding of a whole lake.
    const int home = group.home + node;
    const float speed =
        std::max({std::abs(field_.velocity[0][home]), std::abs(field_.velocity[0][home + 1]),
                  std::abs(field_.velocity[1][home]),
                  std::abs(field_.velocity[1][home + field_.nodes.stride])});
    hastes[node] = std::min(static_cast<int>(8 * speed), most_haste);
  }
  const std::array<Lanes, 2> wanted{lanes_of(over), lanes_of(under)};
  for (int row = 0; row < node_size; ++row) {
    const Lanes own = shape[number][row];
    const Lanes lanes = edge[row] & ((own & wanted[0]) | (~own & wanted[1]));
    if (lanes == 0) continue;
    const Surroundings::Tally neighbours(inside, row);
    const Surroundings::Tally not_walls(open, row);
    const NoiseWindow noise(dice, group.strip, group.y() + row);
    for (const int lane : SetBits(lanes)) {
      int account = accounts[lane / node_size];
      if (has_bit(group.divided, lane / node_size)) {
        account = account_of(zone_.spot_at(number, lane, row));
        if (has_bit(own, lane) ? books_[account].owed >= 0 : books_[account].owed <= 0) continue;
      }
      const int shelter = (4 * neighbours.at(lane)) + (2 * (8 - not_walls.at(lane)));
      const int rank = (has_bit(own, lane) ? shelter : 32 - shelter) + hastes[lane / node_size] +
                       (noise.at(lane) & 7);
      found.push_back({account, number, static_cast<std::uint8_t>(row),
                       static_cast<std::uint8_t>(lane), static_cast<std::uint8_t>(rank)});
    }
  }
}

/// An account that is not settled yet goes on where it has just been, and beside that.
void Accounts::list_unsettled_groups() {
  groups_.clear();
  int last = 0;
  for (const Place& place : candidates_) {
    if (books_[place.account].owed == 0 || std::exchange(last, place.group) == place.group)
      continue;
    const Group& group = zone_.groups[place.group];
    groups_.insert(groups_.end(), {place.group, group.left, group.right, group.up, group.down});
  }
  std::erase(groups_, 0);
  std::ranges::sort(groups_);
  groups_.erase(std::ranges::unique(groups_).begin(), groups_.end());
}

bool Accounts::adjust(Crew& crew, Dice dice, bool is_first, const Sheet& room, const Sheet& barred,
                      Sheet& shape) {
  any_short_ = std::ranges::any_of(std::span(books_).first(count_),
                                   [](const Book& book) { return book.owed > 0; });
  any_over_ = std::ranges::any_of(std::span(books_).first(count_),
                                  [](const Book& book) { return book.owed < 0; });
  if (!any_short_ && !any_over_) return false;
  const auto look_in = [&](int number, std::vector<Place>& found) {
    const Group& group = zone_.groups[number];
    const Rows& own = shape[number];
    const Lanes over = shape[group.up][node_size - 1];
    const Lanes under = shape[group.down][0];
    const Rows& left = shape[group.left];
    const Rows& right = shape[group.right];
    // Most groups lie wholly inside the shape, or far from it.
    if ((any_row(own) | over | under | (any_row(left) >> 63) | (any_row(right) & 1)) == 0) return;
    if ((every_row(own) & over & under) == ~Lanes{0} &&
        ((every_row(left) >> 63) & every_row(right)) != 0)
      return;
    list_candidates(dice, number, room, barred, shape, found);
  };
  if (is_first) {
    zone_.gather(crew, found_, look_in);
  } else {
    list_unsettled_groups();
    const auto count = static_cast<int>(groups_.size());
    found_.gather(crew, 0, count, 2 * count,
                  [&](int index, auto& found) { look_in(groups_[index], found); });
  }
  candidates_.clear();
  found_.append_to(candidates_);

  std::array<int, rank_count + 1> starts{};
  for (const Place& place : candidates_) ++starts[place.rank + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  sorted_.resize(candidates_.size());
  // Of equals the first or the last go first, by a coin, so that no side is favoured.
  if ((dice.at(0, 0) & 1) != 0) std::ranges::reverse(candidates_);
  for (const Place& place : candidates_) sorted_[starts[place.rank]++] = place;
  for (const Place& place : sorted_) {
    int& owed = books_[place.account].owed;
    if (owed == 0) continue;
    owed -= owed > 0 ? 1 : -1;
    shape[place.group][place.row] ^= bit(place.lane);
  }
  return !sorted_.empty();
}

void Accounts::plan(Crew& crew, Dice dice, const Sheet& was, const Sheet& now, const Sheet& room,
                    const Sheet& barred, Sheet& shape) {
  list_changes(crew, was, room, shape);
  changes_.for_each([&](const Change& change) {
    books_[change.account].owed += count_of(change.left) - count_of(change.entered);
  });
  for (const auto& [place, spot] : strays_) ++books_[account_of(spot)].owed;
  for (const Spot spot : forgiven_) books_[account_of(spot)].owed = 0;
  forgiven_.clear();
  books_.front().owed = 0;
  const auto settle = [&] {
    for (int round = 0;
         round < most_rounds && adjust(crew, dice.fork(round), round == 0, room, barred, shape);)
      ++round;
  };
  settle();
  if (is_by_blob_) {
    // A drop inside a layer that has had its turn cannot lose what it has gained.
    for (Book& book : std::span(books_).first(count_).subspan(pools_.all.size()))
      books_[book.pool].owed += std::min(std::exchange(book.owed, 0), 0);
    blobs_.clear();
    settle();
  }
  list_changes(crew, now, room, shape);
  changes_.for_each([&](const Change& change) {
    const auto list = [&](NodePatch cells, std::vector<Place>& places) {
      for (const int cell : SetBits(cells)) {
        places.push_back({change.account, change.node / group_nodes,
                          static_cast<std::uint8_t>(cell / node_size),
                          static_cast<std::uint8_t>((change.node % group_nodes * node_size) +
                                                    (cell % node_size)),
                          0});
      }
    };
    Book& book = books_[books_[change.account].pool];
    list(change.left, book.left);
    list(change.entered, book.entered);
  });
  for (const auto& [place, spot] : strays_) books_[zone_.pool[spot]].left.push_back(place);
  strays_.clear();
}

}  // namespace alluvium::sand
