#pragma once

#include <array>
#include <deque>
#include <unordered_map>

#include "tank/geometry/geometry.hpp"

namespace alluvium::fluid {

/// A place on a lattice: a node, or the cell of which that is the lowest corner.
using Site = glm::ivec3;

struct SiteHash {
  std::size_t operator()(const Site& site) const {
    const glm::uvec3 mixed = glm::uvec3(site) * glm::uvec3(0x9E3779B1U, 0x85EBCA77U, 0xC2B2AE3DU);
    return mixed.x + mixed.y + mixed.z;
  }
};

/// Corner k of a cell is at the bits of k: x is the lowest.
[[nodiscard]] inline Site cell_corner(int k) { return {k & 1, (k >> 1) & 1, k >> 2}; }

/// Numbers on an endless lattice. Only the bricks that were written to take memory; all else is 0.
class SparseLattice {
 public:
  static constexpr int side = 8;

  struct Brick {
    Site first;
    std::array<float, std::size_t{side} * side * side> values{};

    /// By the site on the whole lattice, or in the brick.
    [[nodiscard]] static int index(const Site& site) {
      const Site in = site & (side - 1);
      return in.x + (side * (in.y + (side * in.z)));
    }
  };

  /// The one that holds a site, made if need be.
  Brick& brick_at(const Site& site) {
    const Site first = site & ~(side - 1);
    const auto [entry, is_new] = places_.try_emplace(first, bricks_.size());
    if (is_new) bricks_.push_back({first});
    return bricks_[entry->second];
  }

  [[nodiscard]] const Brick* find(const Site& site) const {
    const auto entry = places_.find(site & ~(side - 1));
    return entry == places_.end() ? nullptr : &bricks_[entry->second];
  }

  /// The values at the corners of a cell.
  [[nodiscard]] std::array<float, 8> corners(const Site& cell) const {
    std::array<float, 8> values{};
    const Brick* own = find(cell);
    for (int k = 0; k < 8; ++k) {
      const Site node = cell + cell_corner(k);
      const bool same = (node & ~(side - 1)) == (cell & ~(side - 1));
      if (const Brick* brick = same ? own : find(node))
        values[k] = brick->values[Brick::index(node)];
    }
    return values;
  }

  /// In the order in which they were made.
  [[nodiscard]] const std::deque<Brick>& bricks() const { return bricks_; }

 private:
  std::deque<Brick> bricks_;
  std::unordered_map<Site, std::size_t, SiteHash> places_;
};

}  // namespace alluvium::fluid
