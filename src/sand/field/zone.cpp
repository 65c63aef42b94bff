#include "sand/field/zone.hpp"

#include <algorithm>
#include <utility>

#include "sand/field/node_counts.hpp"
#include "sand/field/pieces.hpp"

namespace alluvium::sand {
namespace {

/// In `drag_scale`, for each grain that moves in a node.
constexpr int grain_drag = 2;
/// Of a liquid, so that a byte holds it with that of 16 grains.
constexpr int greatest_drag = 255 - (16 * grain_drag);

/// A liquid that misses ticks is viscous: its drag lets it fall just as fast as its drops do.
int drag_of(const Traits& liquid) {
  const double slowness = pace::period(liquid.pace) * liquid.viscosity;
  if (slowness == 1) return 0;
  return std::min(static_cast<int>(drag_scale * field_gravity * slowness / liquid.top_speed),
                  greatest_drag);
}

/// The cells of a group that border on the open air: the top of the world, or an open edge.
Rows on_edge(const Grid& grid, const Group& group) {
  Rows rows{};
  if (group.row == 0) rows[0] = grid.open ? ~Lanes{0} : ~lanes_of(group.pressed);
  if (!grid.open) return rows;
  const int last = grid.width - 1 - group.x();
  for (Lanes& row : rows) row |= (group.strip == 0 ? bit(0) : 0) | bit_range(last, last + 1);
  if (const int bottom = grid.height - 1 - group.y(); bottom < node_size) rows[bottom] = ~Lanes{0};
  return rows;
}

/// Air comes in through the top of a walled world, but no liquid may go out there.
Nodes find_pressed(const Field& field, const Group& group) {
  Nodes pressed = 0;
  for (int node = 0; group.row == 0 && node < group_nodes; ++node) {
    const int home = group.home + node;
    const bool is_pressed = field.pressure[home] != 0
                                ? field.pressure[home] > 0
                                : field.velocity[1][home + field.nodes.stride] < 0;
    pressed |= Nodes{is_pressed} << node;
  }
  return pressed;
}

}  // namespace

Zone::Zone(const Grid& grid, const FieldKernels& field_kernels)
    : GroupMap(grid), kernels(field_kernels), carrying_(chunks) {}

Spot Zone::piece_holding(int node, NodePatch cell) const {
  Spot found = node;
  for_each_piece(node, [&](Spot spot) { found = (cells[spot] & cell) != 0 ? spot : found; });
  return found;
}

/// No liquid goes further than a chunk in a tick, so the chunks beside what is carried are enough.
void Zone::lay_out(const Field& field) {
  field.find_carrying(carrying_);
  lay_out_around(carrying_);

  // With a group at the end, for the last node to look at.
  first_minor_spot_ = (count() + 2) * group_nodes;
  const auto fit = [&](auto& values, int blank) {
    values.resize(first_minor_spot_);
    for (const int first : {0, first_minor_spot_ - group_nodes})
      std::fill_n(&values[first], group_nodes, blank);
  };
  fit(gate[0], 0);
  fit(gate[1], 0);
  fit(density, 1);
  fit(drag, 0);
  fit(cells, 0);
  fit(pool, 0);
}

void Zone::mark_banks(std::span<const Lake> lakes) {
  banks_.assign(lakes.empty() ? 0 : groups.size(), {});
  for (const Lake& lake : lakes) {
    for (const auto& [strip, y, lanes] : lake.banks)
      banks_[group_at(strip * strip_width, y)][y % node_size] |= lanes;
  }
}

void Zone::count_cells(const Field& field, const Group& group, GroupCensus& census) const {
  kernels.count_group(grid_.block(group.strip, group.y()), grid_.height - group.y(),
                      &field.carried[grid_.index(group.strip, group.y())],
                      grid_.lanes_inside(group.strip), census);
}

/// Grains and drops that move with the liquid fill a piece as the liquid does.
bool Zone::is_wet(const Group& group, int node, NodePatch piece) const {
  return 2 * count_of(piece & patch_of(group.air, node)) <= count_of(piece) &&
         (piece & patch_of(group.liquid, node)) != 0 &&
         ((group.row > 0 && !grid_.open) || (piece & patch_of(on_edge(grid_, group), node)) == 0);
}

void Zone::find_pieces(int number, std::vector<Minor>& minors) {
  Group& group = groups[number];
  std::uint16_t* const main = &cells[number * group_nodes];
  const Rows& open = group.open;
  const Nodes has_liquid = nodes_of(any_row(group.liquid));
  const Nodes has_air = nodes_of(any_row(group.air) | any_row(on_edge(grid_, group)));
  const Nodes all_air = ~nodes_of(~every_row(group.air));
  group.whole = all_nodes & ~nodes_of(~every_row(open));
  group.wet = group.whole & has_liquid & ~has_air;
  group.dry = group.whole & all_air;
  group.divided = group.moving = group.lively = group.swelling = 0;
  group.throated = {};
  std::fill_n(main, group_nodes, whole_patch);
  std::fill_n(&pool[number * group_nodes], group_nodes, 0);

  group.main = open;
  const std::size_t first_minor = minors.size();
  const Nodes closed = all_nodes & ~nodes_of(any_row(open));
  const Nodes intricate =
      (group.whole | closed) == all_nodes ? 0 : find_split(open) | find_throats(open);
  for (const int node : SetBits(closed)) main[node] = 0;
  for (const int node : SetBits(all_nodes & ~group.wet & ~group.dry & ~closed)) {
    const auto mark = static_cast<Nodes>(bit(node));
    NodePatch piece = patch_of(open, node);
    if (has_bit(intricate, node)) {
      const Pieces pieces(piece);
      const auto rank = [&](NodePatch each) {
        return std::pair(is_wet(group, node, each), count_of(each));
      };
      if (pieces.count > 1) {
        piece = std::ranges::max(std::span(pieces.cells).first(pieces.count), {}, rank);
        group.divided |= mark;
        group.minors[node] = static_cast<std::uint8_t>(minors.size() - first_minor);
        for (const NodePatch other : std::span(pieces.cells).first(pieces.count)) {
          if (other == piece) continue;
          minors.push_back(
              {(number * group_nodes) + node, other,
               (other & patch_of(group.air, node)) == 0 && is_wet(group, node, other)});
        }
        group.minors[node + 1] = static_cast<std::uint8_t>(minors.size() - first_minor);
        if (pieces.throat_axis >= 0) group.throated[pieces.throat_axis] |= mark;
      }
    }
    if (is_wet(group, node, piece)) {
      group.wet |= mark;
    } else if (4 * count_of(piece & patch_of(group.air, node)) > count_of(piece) ||
               (piece & patch_of(group.liquid, node)) != 0 ||
               (piece != 0 && has_bit(group.sprayed, node))) {
      group.dry |= mark;
    } else {
      // It is packed with falling grains or drops. Taken for air, it would be a hole in a pool.
      flip_patch(group.open, node, piece);
      group.whole &= ~mark;
      piece = 0;
    }
    if (piece != whole_patch) flip_patch(group.main, node, piece ^ patch_of(group.main, node));
    main[node] = static_cast<std::uint16_t>(piece);
  }
}

void Zone::weigh_liquids(const Rules& rules, int number) {
  Group& group = groups[number];
  const int first = number * group_nodes;
  const Traits& usual = rules[group.material];
  std::fill_n(&density[first], group_nodes, density_of(usual));
  std::fill_n(&drag[first], group_nodes, group.material != empty_id ? drag_of(usual) : 0);
  group.commonest.fill(group.material);
  if (!group.mixed) return;

  struct Sums {
    int cells;
    int mass;
    int drag;
    int most;
  };
  std::array<Sums, group_nodes> sums{};
  Nodes seen = 0;
  sort_by_material(group, group.liquid, [&](MaterialId material, const Rows& found) {
    const Nodes nodes = nodes_of(any_row(found));
    seen |= nodes;
    const int own_density = density_of(rules[material]);
    const int own_drag = drag_of(rules[material]);
    for (const int node : SetBits(nodes)) {
      const int share = count_of(patch_of(found, node));
      if (share > sums[node].most) group.commonest[node] = material;
      sums[node].most = std::max(sums[node].most, share);
      sums[node].cells += share;
      sums[node].mass += share * own_density;
      sums[node].drag += share * own_drag;
    }
  });
  for (const int node : SetBits(seen)) {
    density[first + node] = static_cast<std::uint16_t>(sums[node].mass / sums[node].cells);
    drag[first + node] = static_cast<std::uint8_t>(sums[node].drag / sums[node].cells);
  }
}

void Zone::add_drag_of_grains(int number) {
  const Group& group = groups[number];
  Rows grains{};
  for (int row = 0; row < node_size; ++row) grains[row] = group.powder[row] & group.open[row];
  if (any_row(grains) == 0) return;
  const auto counts = count_cells_in_nodes(grains);
  std::uint8_t* const drags = &drag[number * group_nodes];
  for (int node = 0; node < group_nodes; ++node)
    drags[node] =
        static_cast<std::uint8_t>(std::min(drags[node] + (grain_drag * counts[node]), 255));
}

void Zone::find_gates(int number) {
  Group& group = groups[number];
  const int first = number * group_nodes;
  for (const int axis : {0, 1}) {
    const Nodes wide = group.whole & (axis == 0 ? from_left(group.whole, groups[group.left].whole)
                                                : groups[group.up].whole);
    const Lanes widths =
        count_contacts(axis, group.main, groups[axis == 0 ? group.left : group.up].main);
    group.wide[axis] = wide;
    group.joined[axis] = nodes_of(widths);
    store_bytes(widen(widths), &gate[axis][first]);
  }
}

/// The field would take such a sheet for as thick as its nodes, and slow it or squeeze it to match.
Nodes Zone::find_thin(const Group& group) const {
  if (group.wet == 0) return 0;
  const Group& up = groups[group.up];
  const Group& down = groups[group.down];
  const auto air_over = [&](const Group& own) { return own.joined[1] & groups[own.up].dry; };
  const auto air_under = [&](const Group& own) {
    return groups[own.down].joined[1] & groups[own.down].dry;
  };
  const Nodes flat = (air_over(group) & (air_under(group) | (down.joined[1] & air_under(down)))) |
                     (air_under(group) & group.joined[1] & air_over(up));

  // With the groups on either side.
  const auto row_of = [&](const auto& mask) {
    return Lanes{mask(groups[group.left])} | (Lanes{mask(group)} << group_nodes) |
           (Lanes{mask(groups[group.right])} << (2 * group_nodes));
  };
  const Lanes dry = row_of([](const Group& each) { return each.dry; });
  const Lanes joined = row_of([](const Group& each) { return each.joined[0]; });
  const Lanes air_left = joined & (dry << 1);
  const Lanes air_right = (joined & dry) >> 1;
  const Lanes upright = (air_left & (air_right | ((joined & air_right) >> 1))) |
                        (air_right & joined & (air_left << 1));
  return group.wet & (flat | static_cast<Nodes>(upright >> group_nodes));
}

void Zone::list_minors() {
  minors_.clear();
  found_minors_.append_to(minors_);
  int last = 0;
  for (const Minor& minor : minors_) {
    if (const int number = minor.node / group_nodes; std::exchange(last, number) != number)
      groups[number].first_minor = end_minor();
    cells.push_back(static_cast<std::uint16_t>(minor.cells));
  }
  pool.resize(cells.size(), 0);
  intricacy_ = static_cast<int>(minors_.size());
}

void Zone::list_passages(int number, std::vector<Passage>& found) const {
  struct Piece {
    Spot spot;
    NodePatch cells;
    bool is_wet;
  };
  using Store = std::array<Piece, Pieces::most>;
  const auto pieces_of = [&](int node, Store& store) {
    std::size_t count = 0;
    for_each_piece(node, [&](Spot spot) { store[count++] = {spot, cells[spot], is_wet(spot)}; });
    return std::span<const Piece>(store).first(count);
  };
  const auto between = [&](std::span<const Piece> firsts, std::span<const Piece> seconds,
                           int axis) {
    const bool is_throat = firsts.data() == seconds.data();
    for (const Piece& first : firsts) {
      for (const Piece& second : seconds) {
        const NodePatch edges = is_throat ? touching_within(axis, first.cells, second.cells)
                                          : touching(axis, first.cells, second.cells);
        if (edges == 0 || (is_main(first.spot) && is_main(second.spot)) ||
            first.spot == second.spot || (!first.is_wet && !second.is_wet))
          continue;
        found.push_back({first.spot, second.spot, axis, count_of(edges),
                         is_throat ? -1 : Bypass::slot_of(axis, edges)});
      }
    }
  };
  Store own_store;
  Store other_store;
  for (const int lane : SetBits(groups[number].divided)) {
    const int node = (number * group_nodes) + lane;
    const std::span own = pieces_of(node, own_store);
    for (const int axis : {0, 1}) {
      between(pieces_of(previous(node, axis), other_store), own, axis);
      if (has_bit(groups[number].throated[axis], lane)) between(own, own, axis);
      if (const int after = next(node, axis);
          !has_bit(group_of(after).divided, after % group_nodes))
        between(own, pieces_of(after, other_store), axis);
    }
  }
}

void Zone::survey(const Tick& tick, Crew& crew, const Field& field, std::span<const Lake> lakes) {
  lay_out(field);
  mark_banks(lakes);
  gather(crew, found_minors_, [&](int number, std::vector<Minor>& minors) {
    count_cells(field, groups[number], groups[number]);
    for (int row = 0; !banks_.empty() && row < node_size; ++row) {
      groups[number].open[row] &= ~banks_[number][row];
      groups[number].liquid[row] &= ~banks_[number][row];
    }
    groups[number].pressed = find_pressed(field, groups[number]);
    find_pieces(number, minors);
    weigh_liquids(tick.rules, number);
    add_drag_of_grains(number);
  });
  share(crew, [&](int number, Worker&) { find_gates(number); });
  share_lightly(crew,
                [&](int number, Worker&) { groups[number].thin = find_thin(groups[number]); });
  for (Group& group : groups) {
    if (group.thin == 0) continue;
    group.wet &= ~group.thin;
    group.dry |= group.thin;
  }
  list_minors();
  passages.clear();
  if (minors_.empty()) return;
  gather(crew, found_passages_, [&](int number, auto& found) { list_passages(number, found); });
  found_passages_.append_to(passages);
}

void Zone::recount(const Tick& tick, Crew& crew, const Field& field) {
  share(crew, [&](int number, Worker&) {
    Group& group = groups[number];
    if (!tick.stirred.has_tile(group.strip, group.y() / chunk_size)) return;
    const Rows was_open = group.open;
    count_cells(field, group, group);
    for (int row = 0; row < node_size; ++row) {
      for (Rows* cells_of_kind : {&group.open, &group.liquid, &group.empty})
        (*cells_of_kind)[row] &= was_open[row];
      group.carried[row] &= group.liquid[row];
    }
  });
}

std::size_t Zone::bytes() const {
  return map_bytes() + carrying_.bytes() + (3 * drag.size()) + (2 * std::span(cells).size_bytes()) +
         std::span(pool).size_bytes();
}

}  // namespace alluvium::sand
