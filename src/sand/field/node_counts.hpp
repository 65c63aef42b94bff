#pragma once

#include <cstring>

#include "sand/field/nodes.hpp"

// Questions about all 16 nodes of a group at once. A node has four bits of each word.

namespace alluvium::sand {

inline constexpr Lanes first_lanes = 0x1111111111111111;

/// A byte for each node.
using NodeBytes = std::array<std::uint64_t, 2>;

/// How many of a node's four lanes are set.
[[nodiscard]] constexpr Lanes count_in_nodes(Lanes lanes) {
  lanes -= (lanes >> 1) & (5 * first_lanes);
  return (lanes & (3 * first_lanes)) + ((lanes >> 2) & (3 * first_lanes));
}

[[nodiscard]] constexpr NodeBytes widen(Lanes counts) {
  const auto half = [](std::uint64_t word) {
    word = (word | (word << 16)) & 0x0000FFFF0000FFFF;
    word = (word | (word << 8)) & 0x00FF00FF00FF00FF;
    return (word | (word << 4)) & 0x0F0F0F0F0F0F0F0F;
  };
  return {half(counts & 0xFFFFFFFF), half(counts >> 32)};
}

[[nodiscard]] constexpr auto count_cells_in_nodes(const Rows& rows) {
  const NodeBytes upper = widen(count_in_nodes(rows[0]) + count_in_nodes(rows[1]));
  const NodeBytes lower = widen(count_in_nodes(rows[2]) + count_in_nodes(rows[3]));
  return std::bit_cast<std::array<std::uint8_t, group_nodes>>(
      NodeBytes{upper[0] + lower[0], upper[1] + lower[1]});
}

/// The cells that touch across each node's left face (axis 0) or its top one. `before` is the group
/// on that side.
[[nodiscard]] constexpr Lanes count_contacts(int axis, const Rows& own, const Rows& before) {
  if (axis == 1) return count_in_nodes(own[0] & before[node_size - 1]);
  Lanes counts = 0;
  for (int row = 0; row < node_size; ++row)
    counts += own[row] & ((own[row] << 1) | (before[row] >> 63)) & first_lanes;
  return counts;
}

inline void store_bytes(const NodeBytes& bytes, std::uint8_t* to) {
  std::memcpy(to, &bytes, sizeof bytes);
}

/// The nodes whose cells are not all joined.
[[nodiscard]] constexpr Nodes find_split(const Rows& open) {
  Rows piece{};
  Lanes seeded = 0;
  for (int row = 0; row < node_size; ++row) {
    const Lanes cells = open[row] & ~seeded;
    const Lanes pairs = cells | ((cells & (7 * first_lanes)) << 1);
    const Lanes onward = pairs | ((pairs & (3 * first_lanes)) << 2);
    piece[row] = onward & ~((onward & (7 * first_lanes)) << 1);
    seeded |= ((onward >> 3) & first_lanes) * 15;
  }
  for (Rows before{}; piece != before && piece != open;) {
    before = piece;
    for (int row = 0; row < node_size; ++row) {
      Lanes cells =
          piece[row] | (row > 0 ? piece[row - 1] : 0) | (row + 1 < node_size ? piece[row + 1] : 0);
      for (int step = 0; step < 2; ++step) {
        cells &= open[row];
        cells |= ((cells & (7 * first_lanes)) << 1) | ((cells >> 1) & (7 * first_lanes));
      }
      piece[row] = cells & open[row];
    }
  }
  return nodes_of((piece[0] ^ open[0]) | (piece[1] ^ open[1]) | (piece[2] ^ open[2]) |
                  (piece[3] ^ open[3]));
}

/// The nodes with a column or a row that is narrower than one on each side of it.
[[nodiscard]] constexpr Nodes find_throats(const Rows& open) {
  const auto less = [](Lanes a, Lanes b) { return ~((a | (8 * first_lanes)) - b); };
  const auto among = [&](const Rows& width) {
    return (less(width[1], width[0]) & (less(width[1], width[2]) | less(width[1], width[3]))) |
           (less(width[2], width[3]) & (less(width[2], width[0]) | less(width[2], width[1])));
  };
  Rows columns{};
  Rows rows{};
  for (int i = 0; i < node_size; ++i) {
    rows[i] = count_in_nodes(open[i]);
    for (const Lanes cells : open) columns[i] += (cells >> i) & first_lanes;
  }
  return nodes_of((among(columns) | among(rows)) & (8 * first_lanes));
}

}  // namespace alluvium::sand
