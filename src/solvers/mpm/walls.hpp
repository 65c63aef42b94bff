#pragma once

#include "solvers/mpm/nodes.hpp"

// The tank's walls are mirrors. What a particle gave to a ghost goes to the node that it mirrors,
// and the ghost hands back that node's image. What is leaving a wall is not mirrored but copied.

namespace alluvium::fluid::mpm {

inline constexpr std::array<int, 6> side_steps{-1, 1, -4, 4, -16, 16};

[[nodiscard]] constexpr float sign_of(int side) { return side % 2 == 0 ? -1.0F : 1.0F; }

/// Which of a brick's nodes are in the tank, and which lie against each of its sides.
class Walls {
 public:
  Walls(const Brick& brick, const Lattice& lattice) {
    constexpr std::array<std::uint64_t, 3> first_slice{0x1111111111111111, 0x000F000F000F000F,
                                                       0xFFFF};
    for (int axis = 0; axis < 3; ++axis) {
      std::uint64_t within = 0;
      for (int k = 0; k < brick_side; ++k) {
        const int node = brick.first[axis] + k;
        const std::uint64_t slice = first_slice[axis] << (k << (2 * axis));
        if (node >= lattice.first[axis] && node <= lattice.last[axis]) within |= slice;
        if (node == lattice.first[axis]) against_[std::size_t{2} * axis] = slice;
        if (node == lattice.last[axis]) against_[(2 * axis) + 1] = slice;
      }
      inside_ &= within;
    }
    for (const std::uint64_t nodes : against_) any_ |= nodes;
  }

  [[nodiscard]] std::uint64_t inside() const { return inside_; }
  [[nodiscard]] std::uint64_t against_any() const { return any_; }
  /// A bit for each side.
  [[nodiscard]] unsigned at(int node) const {
    if ((any_ >> node & 1) == 0) return 0;
    unsigned sides = 0;
    for (int side = 0; side < 6; ++side)
      sides |= static_cast<unsigned>(against_[side] >> node & 1) << side;
    return sides;
  }

 private:
  std::uint64_t inside_ = ~std::uint64_t{0};
  std::uint64_t any_ = 0;
  std::array<std::uint64_t, 6> against_{};
};

/// Calls `visit(ghost, beyond)` for each ghost of a node that is against some sides, with a bit for
/// each side that the ghost is beyond.
template <class Visit>
void for_each_ghost(int node, unsigned sides, const Visit& visit) {
  for (unsigned beyond = sides; beyond != 0; beyond = (beyond - 1) & sides) {
    if ((beyond & (beyond >> 1) & 0b010101) != 0) continue;
    int ghost = node;
    for (const int side : SetBits(beyond)) ghost += side_steps[side];
    visit(ghost, beyond);
  }
}

/// A node's sums, with those of its ghosts.
struct Folded {
  Folded(const PerNode<Sum>& sums, int node, unsigned sides) : all(sums[node]) {
    for_each_ghost(node, sides, [&](int ghost, unsigned beyond) {
      const Record own(sums[ghost]);
      all += own;
      for (const int side : SetBits(beyond)) past[side] += glm::vec2(own[side / 2], own.w);
    });
  }

  Record all;
  /// For each side: of the ghosts beyond it, the momentum along its axis, and the mass.
  std::array<glm::vec2, 6> past{};
};

struct Mirrored {
  Vec3 velocity;
  std::uint8_t held = 0;
  float grip = 0;
};

/// A layer that is thinner than a cell has no stress to keep it off a wall, and a mirror would let
/// it fall for ever. So it stops half a spacing away, where its ghosts have 0.29 of its mass.
[[nodiscard]] inline float lying(float ghosts_share) {
  return glm::smoothstep(0.22F, 0.32F, ghosts_share);
}

/// `gain` is what the velocity is about to gain. Without `may_leave`, every wall holds it back.
[[nodiscard]] inline Mirrored mirrored(const Folded& sums, unsigned sides, const Vec3& gain,
                                       bool may_leave, const Surroundings& around) {
  const float per_mass = 1 / sums.all.w;
  const float per_momentum = per_mass / around.tuning.per_speed;
  const Vec3 free = Vec3(sums.all) * per_momentum;
  Mirrored result{free};
  for (const int side : SetBits(sides)) {
    const int axis = side / 2;
    const float wall = side % 2 == 0 ? 0 : around.wall_velocity[axis];
    // In a tank that is one cell across, to leave one wall is to go into the other.
    const bool is_between = (sides >> (side ^ 1) & 1) != 0;
    if (may_leave && !is_between && sign_of(side) * (free[axis] + gain[axis] - wall) < 0) continue;
    const float push =
        2 * ((sums.past[side].y * per_mass * wall) - (sums.past[side].x * per_momentum));
    const float into = sign_of(side) * (free[axis] + push + gain[axis] - wall);
    const float share = sums.past[side].y * per_mass;
    const float stop = lying(share) * std::max(into, 0.0F);
    // The rest of the push only undoes the ghosts' part of the node's own velocity.
    const float borne = (2 * share * into) - (sign_of(side) * push);
    result.velocity[axis] += push - (sign_of(side) * stop);
    result.held = static_cast<std::uint8_t>(result.held | (1U << side));
    result.grip += around.tuning.side_friction[side] * std::max(stop + borne, 0.0F);
  }
  return result;
}

/// Gives a node and its ghosts what they hand back.
inline void hand_back(PerNode<Record>& handed, int node, unsigned sides, unsigned held,
                      const Record& value, const Surroundings& around) {
  handed[node] = value;
  for_each_ghost(node, sides, [&](int ghost, unsigned beyond) {
    Record image = value;
    for (const int side : SetBits(beyond)) {
      const int axis = side / 2;
      if ((held >> side & 1) != 0)
        image[axis] = (side % 2 == 0 ? 0 : 2 * around.wall_velocity[axis]) - image[axis];
    }
    handed[ghost] = image;
  });
}

}  // namespace alluvium::fluid::mpm
