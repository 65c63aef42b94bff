#pragma once

#include <array>

#include "sand/field/nodes.hpp"

namespace alluvium::sand {

/// The open cells of a node, in the parts that each get a pressure of their own. Walls divide them,
/// which makes a wall of one cell tight. So does a throat, or a hole of one cell would count as
/// four.
struct Pieces {
  static constexpr int most = 8;

  explicit Pieces(NodePatch open);

  std::array<NodePatch, most> cells{};
  int count = 0;
  int throat_axis = -1;  ///< Along which liquid passes the throat, if there is one.
};

/// The cells of `second` that touch `first` inside one node, on its right or under it.
[[nodiscard]] constexpr NodePatch touching_within(int axis, NodePatch first, NodePatch second) {
  return second & (axis == 0 ? (first & 0x7777) << 1 : first << node_size);
}

}  // namespace alluvium::sand
