#pragma once

#include <array>
#include <cstdint>

#include "sand/cells/grid.hpp"

// The field is coarser than the cells. A node is 4×4 cells, and a group is the 16 nodes that lie
// side by side in one strip: four blocks, and a vector or two of floats.

namespace alluvium::sand {

inline constexpr int node_size = 4;
inline constexpr int group_nodes = strip_width / node_size;

/// A bit for each cell of a node, row by row.
using NodePatch = std::uint32_t;
/// A bit for each node of a group.
using Nodes = std::uint32_t;
/// A bit for each cell of a group.
using Rows = std::array<Lanes, node_size>;

/// A piece of a node: the number of the node in the zone, for its main piece; or a later number.
using Spot = int;

inline constexpr NodePatch whole_patch = 0xFFFF;
inline constexpr NodePatch left_column = 0x1111;
inline constexpr NodePatch top_row = 0x000F;
inline constexpr Nodes all_nodes = 0xFFFF;

[[nodiscard]] constexpr bool has_bit(std::uint64_t bits, int position) {
  return ((bits >> position) & 1) != 0;
}

[[nodiscard]] constexpr Lanes any_row(const Rows& rows) {
  return rows[0] | rows[1] | rows[2] | rows[3];
}

[[nodiscard]] constexpr Lanes every_row(const Rows& rows) {
  return rows[0] & rows[1] & rows[2] & rows[3];
}

[[nodiscard]] constexpr NodePatch patch_of(const Rows& rows, int node) {
  NodePatch patch = 0;
  for (int row = 0; row < node_size; ++row)
    patch |= static_cast<NodePatch>((rows[row] >> (node_size * node)) & 15) << (node_size * row);
  return patch;
}

constexpr void flip_patch(Rows& rows, int node, NodePatch patch) {
  for (int row = 0; row < node_size; ++row)
    rows[row] ^= Lanes{(patch >> (node_size * row)) & 15} << (node_size * node);
}

/// The nodes that hold any of those lanes.
[[nodiscard]] constexpr Nodes nodes_of(Lanes lanes) {
  lanes |= lanes >> 2;
  lanes = (lanes | (lanes >> 1)) & 0x1111111111111111;
  lanes = (lanes | (lanes >> 3)) & 0x0303030303030303;
  lanes = (lanes | (lanes >> 6)) & 0x000F000F000F000F;
  lanes = (lanes | (lanes >> 12)) & 0x000000FF000000FF;
  return static_cast<Nodes>(lanes | (lanes >> 24)) & all_nodes;
}

/// All the lanes of those nodes.
[[nodiscard]] constexpr Lanes lanes_of(Nodes nodes) {
  Lanes lanes = (nodes | (Lanes{nodes} << 24)) & 0x000000FF000000FF;
  lanes = (lanes | (lanes << 12)) & 0x000F000F000F000F;
  lanes = (lanes | (lanes << 6)) & 0x0303030303030303;
  return ((lanes | (lanes << 3)) & 0x1111111111111111) * 15;
}

/// For each node, the bit of the one on its left, or on its right.
[[nodiscard]] constexpr Nodes from_left(Nodes own, Nodes left) {
  return ((own << 1) & all_nodes) | (left >> (group_nodes - 1));
}
[[nodiscard]] constexpr Nodes from_right(Nodes own, Nodes right) {
  return (own >> 1) | ((right & 1) << (group_nodes - 1));
}

/// The cells of `second` that touch `first` across the face between them, where `second` lies to
/// the right (axis 0) or below (axis 1).
[[nodiscard]] constexpr NodePatch touching(int axis, NodePatch first, NodePatch second) {
  return axis == 0 ? (first >> 3) & second & left_column : (first >> 12) & second & top_row;
}

/// Where each node of a world has its place in a plain array, with a margin all round.
struct NodeGrid {
  NodeGrid() = default;
  explicit NodeGrid(const Grid& grid)
      : columns(divide_up(grid.width, node_size)),
        rows(divide_up(grid.height, node_size)),
        stride((grid.strips + 1) * group_nodes) {}

  [[nodiscard]] int index(int column, int row) const {
    return ((row + margin) * stride) + group_nodes + column;
  }
  [[nodiscard]] int index_of_cell(int x, int y) const { return index(x >> 2, y >> 2); }
  [[nodiscard]] std::size_t size() const { return index(group_nodes, rows + 2); }

  /// The furthest that liquid comes in a tick.
  static constexpr int margin = (max_speed / node_size) + 1;

  int columns = 0;
  int rows = 0;
  int stride = 0;
};

}  // namespace alluvium::sand
