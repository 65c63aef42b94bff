#include "sand/field/surface.hpp"

#include <algorithm>

namespace alluvium::sand {
namespace {

/// Heights are in half cells below the top of the first piece's node.
struct Heights {
  /// `offset` is from the top of each cell.
  void add(NodePatch cells, int offset) {
    const int these = count_of(cells);
    count += these;
    sum += (these * offset) + (2 * count_of(cells & 0xF0F0)) + (4 * count_of(cells & 0xFF00));
  }
  void add_within(NodePatch full, NodePatch air, int top) {
    add((full & (air << node_size)) | (air & (full << node_size)), top);
    add((full & ((air & 0x7777) << 1)) | (air & ((full & 0x7777) << 1)), top + 1);
  }

  int count = 0;
  int sum = 0;
};

}  // namespace

Reach reach_to_surface(const Zone& zone, const Passage& opening) {
  const std::array spots{opening.first, opening.second};
  std::array<NodePatch, 2> air{};
  std::array<NodePatch, 2> full{};
  float fills = 0;
  for (const int side : {0, 1}) {
    const NodePatch piece = zone.cells[spots[side]];
    air[side] =
        piece & patch_of(zone.group_of(spots[side]).air, zone.node_of(spots[side]) % group_nodes);
    full[side] = piece & ~air[side];
    fills += static_cast<float>(count_of(full[side])) / static_cast<float>(count_of(piece));
  }
  if ((zone.cells[opening.first] & zone.cells[opening.second]) == whole_patch) {
    const float length = std::clamp(fills - 0.5F, 0.05F, 1.0F);
    return {length, opening.axis == 1 ? length : 0};
  }

  // Beside a wall the fills do not tell where the surface is, and a level pool would be driven
  // along its shore. So take the mean height of the edges that lie between liquid and air.
  const bool is_throat = zone.node_of(opening.first) == zone.node_of(opening.second);
  const int second_top = opening.axis == 1 && !is_throat ? 2 * node_size : 0;
  Heights heights;
  if (is_throat) {
    heights.add_within(full[0] | full[1], air[0] | air[1], 0);
  } else {
    heights.add_within(full[0], air[0], 0);
    heights.add_within(full[1], air[1], second_top);
    heights.add(touching(opening.axis, full[0], air[1]) | touching(opening.axis, air[0], full[1]),
                opening.axis == 0 ? 1 : second_top);
  }
  const float length = std::clamp(fills - 0.5F, 0.5F, 1.0F);
  if (heights.count == 0) return {length, second_top != 0 ? length : 0};
  const float surface = static_cast<float>(heights.sum) / static_cast<float>(heights.count);
  const float fall = zone.is_wet(opening.first)
                         ? surface - node_size
                         : static_cast<float>(second_top + node_size) - surface;
  return {length, fall / (2 * node_size)};
}

void extend_velocities(Zone& zone, Field& field) {
  std::vector<Group>& groups = zone.groups;
  for (const int axis : {0, 1}) {
    for (int layer = 0; layer < NodeGrid::margin; ++layer) {
      // The known faces of the groups that have been passed have grown; `fresh` says by what.
      const auto known = [&](int number) { return groups[number].known[axis]; };
      const auto known_before = [&](int number) { return known(number) & ~groups[number].fresh; };
      for (int number = 1; number <= zone.count(); ++number) {
        Group& group = groups[number];
        group.fresh = 0;
        const Nodes own = known(number);
        const Nodes unknown = group.joined[axis] & ~own;
        if (unknown == 0) continue;
        std::array<Nodes, 4> from{from_left(own, known_before(group.left)),
                                  from_right(own, known(group.right)), known_before(group.up),
                                  known(group.down)};
        if (axis == 0) {
          from[2] &= group.joined[1];
          from[3] &= groups[group.down].joined[1];
        } else {
          from[0] &= group.joined[0];
          from[1] &= from_right(group.joined[0], groups[group.right].joined[0]);
        }
        group.fresh = unknown & (from[0] | from[1] | from[2] | from[3]);
        if (group.fresh == 0) continue;
        zone.kernels.extend(&field.velocity[axis][group.home], field.nodes.stride, group.fresh,
                            from);
        group.known[axis] |= group.fresh;
      }
    }
  }
}

}  // namespace alluvium::sand
