#include "sand/flow/sweep.hpp"

#include <algorithm>

#include "sand/flow/sampling.hpp"

namespace alluvium::sand {

/// Lines that lie side by side round nearly alike, so that an edge stays smooth. From tick to tick
/// the phase goes on by the golden ratio, so that no speed is rounded the same way for long.
/// The pattern is mirrored now and then, or it would drive liquid to one side.
template <int Axis>
float Sweep::phase_at(int line) const {
  const int way = is_mirrored_ ? -1 : 1;
  const std::int64_t time = first_phase_ + (tick_.number * 40503);
  const auto turns = static_cast<std::uint16_t>(Axis == 0 ? way * (time + (line * 4947))
                                                          : time + (way * line * 4947));
  return (static_cast<float>(turns >> 6) + 0.5F) / 1024;
}

/// To the next cell that way, if that is open.
template <int Axis>
bool Sweep::step(End& cell, int way) const {
  End next = cell;
  const Group& group = zone_.groups[cell.group];
  if constexpr (Axis == 0) {
    next.lane += way;
    if (next.lane < 0 || next.lane >= strip_width) next.group = way < 0 ? group.left : group.right;
    next.lane &= strip_width - 1;
  } else {
    next.row += way;
    if (next.row < 0 || next.row >= node_size) next.group = way < 0 ? group.up : group.down;
    next.row &= node_size - 1;
  }
  if (!has_bit(zone_.groups[next.group].open[next.row], next.lane)) return false;
  cell = next;
  return true;
}

template <int Axis>
void Sweep::spill(End end, int count, Worker& worker) {
  for (; count > 0; --count) {
    Group& group = zone_.groups[end.group];
    if (!has_bit(group.carried[end.row], end.lane)) return;
    const Site site = tick_.grid.site(group.x() + end.lane, group.y() + end.row);
    --worker.ledger[site.material()];
    site.clear();
    tick_.stirred.mark_cell(group.x() + end.lane, group.y() + end.row);
    group.carried[end.row] ^= bit(end.lane);
    group.empty[end.row] ^= bit(end.lane);
    if (!step<Axis>(end, end.side == 0 ? 1 : -1)) return;
  }
}

template <int Axis>
int Sweep::shift(End end, float phase, Worker& worker) {
  const int outward = end.side == 0 ? -1 : 1;
  const Spot spot = zone_.spot_at(end.group, end.lane, end.row);
  // Liquid leaves a wall only where air has come in.
  End beyond = end;
  const bool is_held = !step<Axis>(beyond, outward) && zone_.is_wet(spot);
  if (is_held && !tick_.grid.open) return 0;
  const float speed = speed_at<Axis>(zone_, field_, end.group, end.lane, end.row, end.side);
  const int wanted = std::clamp(rounded(speed, phase), -max_speed, max_speed);
  if (wanted == 0) return 0;
  const int way = wanted < 0 ? -1 : 1;
  End cell = end;
  if (way != outward) {
    if (is_held) return 0;
    int moved = 1;
    while (moved < way * wanted && step<Axis>(cell, way)) ++moved;
    return way * moved;
  }

  int moved = 0;
  for (; moved < way * wanted && step<Axis>(cell, way); ++moved) {
    if (!is_outline_) continue;
    std::int32_t& pool = zone_.pool[zone_.spot_at(cell.group, cell.lane, cell.row)];
    if (pool == 0) pool = zone_.pool[spot];
  }
  if (is_outline_ && tick_.grid.open && moved < way * wanted) {
    const Group& last = zone_.groups[cell.group];
    if (!tick_.grid.contains(last.x() + cell.lane + (Axis == 0 ? way : 0),
                             last.y() + cell.row + (Axis == 1 ? way : 0)))
      spill<Axis>(end, (way * wanted) - moved, worker);
  }
  return way * moved;
}

/// A thin stream in the air has no pressure of its own, and only borrows the velocities near it. It
/// moves as one, or those would squeeze it away.
template <int Axis>
std::array<int, 2> Sweep::shift_run(End first, End last, int length, float phase, Worker& worker) {
  const int near = shift<Axis>(first, phase, worker);
  const int far = shift<Axis>(last, phase, worker);
  const auto is_dry = [&](End end) {
    return !zone_.is_wet(zone_.spot_at(end.group, end.lane, end.row));
  };
  if (near == far || length > 3 * node_size || !is_outline_ || !is_dry(first) || !is_dry(last))
    return {near, far};
  for (End cell = first; --length > 0 && step<Axis>(cell, 1);) {
    if (!is_dry(cell)) return {near, far};
  }
  const int both = near * far <= 0 ? 0 : (std::abs(near) < std::abs(far) ? near : far);
  return {both, both};
}

void Sweep::move_rows(int first, const Sheet& from, Sheet& to, Worker& worker) {
  int last = first;
  while (zone_.groups[last].right != 0) ++last;
  std::fill(&to[first], &to[last] + 1, Rows{});
  for (int row = 0; row < node_size; ++row) {
    const float phase = phase_at<0>(zone_.groups[first].y() + row);
    int begun = 0;
    Lanes before = 0;
    // Places count lanes from the start of group 0.
    for (int number = first; number <= last + 1; ++number) {
      const Lanes lanes = number <= last ? from[number][row] : 0;
      for (const int lane : SetBits(lanes ^ ((lanes << 1) | before))) {
        const int place = (number * strip_width) + lane;
        if (has_bit(lanes, lane)) {
          begun = place;
          continue;
        }
        const End end{(place - 1) / strip_width, (place - 1) % strip_width, row, 1};
        const auto [near, far] = shift_run<0>({begun / strip_width, begun % strip_width, row, 0},
                                              end, place - begun, phase, worker);
        const int start = begun + near;
        const int stop = place + far;
        for (int at = start / strip_width; at * strip_width < stop; ++at)
          to[at][row] |= bit_range(start - (at * strip_width), stop - (at * strip_width));
      }
      before = lanes >> 63;
    }
  }
}

void Sweep::move_columns(int first, const Sheet& from, Sheet& to, Worker& worker) {
  // Each new run is marked at its first cell and after its last, and the marks are then added up.
  std::vector<Lanes>& marks = worker.column;
  marks.assign(max_speed + 1, 0);
  std::array<int, strip_width> start{};
  std::array<int, strip_width> start_group{};
  std::array<int, strip_width> reached{};
  const int left = zone_.groups[first].x();
  Lanes before = 0;
  int place = 0;
  for (int number = first, above = 0; (number | above) != 0; place += node_size) {
    marks.resize(marks.size() + node_size);
    for (int row = 0; row < node_size; ++row) {
      const Lanes lanes = from[number][row];
      for (const int lane : SetBits(lanes & ~before)) {
        start[lane] = place + row;
        start_group[lane] = number;
      }
      for (const int lane : SetBits(before & ~lanes)) {
        const End end{row == 0 ? above : number, lane, (row + node_size - 1) % node_size, 1};
        const auto [near, far] =
            shift_run<1>({start_group[lane], lane, start[lane] % node_size, 0}, end,
                         place + row - start[lane], phase_at<1>(left + lane), worker);
        const int stop = place + row + far;
        const int begin = std::max(start[lane] + near, reached[lane]);
        if (begin >= stop) continue;
        marks[begin] ^= bit(lane);
        marks[stop] ^= bit(lane);
        reached[lane] = stop;
      }
      before = lanes;
    }
    above = number;
    number = zone_.groups[number].down;
  }
  Lanes lanes = 0;
  place = 0;
  for (int number = first; number != 0; number = zone_.groups[number].down) {
    for (Lanes& row : to[number]) row = lanes ^= marks[place++];
  }
}

void Sweep::move(Sheet& shape, Sheet& scratch, bool is_outline) {
  is_outline_ = is_outline;
  first_phase_ = static_cast<std::uint16_t>(tick_.lasting_dice.at(0, 2));
  is_mirrored_ = (tick_.lasting_dice.at(static_cast<int>(tick_.number / 32 % 65536), 0) & 1) != 0;
  for (const std::int64_t turn : {tick_.number, tick_.number + 1}) {
    const std::vector<int>& heads = zone_.heads[turn % 2];
    crew_.share_items(static_cast<int>(heads.size()), zone_.count(),
                      [&](int index, Worker& worker) {
                        if (turn % 2 == 0) {
                          move_rows(heads[index], shape, scratch, worker);
                        } else {
                          move_columns(heads[index], shape, scratch, worker);
                        }
                      });
    std::swap(shape, scratch);
  }
}

}  // namespace alluvium::sand
