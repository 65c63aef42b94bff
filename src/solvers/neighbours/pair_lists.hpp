#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tank/geometry/period.hpp"
#include "tank/particles/blocks.hpp"

namespace alluvium::fluid {

/// The neighbours of one block of particles, stored so that a vector lane is a particle.
///
/// Each group of eight has some rows, and a row names one neighbour of each. A particle is its own
/// neighbour, and its own index also pads its list to the longest of the group. A particle's sums
/// thus run in one order whatever the width of the vectors, and need no horizontal step.
struct PairLists {
  static constexpr int groups = block_size / group_size;
  /// A row's gradients: x, y and z of each pair.
  static constexpr int gradients_a_row = 3 * group_size;
  /// Room after the last row, for wide loads and stores, and for fetching ahead.
  static constexpr int spare_rows = 24;

  std::array<std::uint32_t, groups + 1> first_row{};
  std::vector<std::uint32_t> others;
  /// All of those lie in the blocks from the one to the other.
  int lowest_block = 0;
  int highest_block = 0;
  Period period;
  /// For `dfsph`, which reads them many times a step and is bound by memory: so 16-bit. Rounding
  /// treats both signs alike, so that the two of a pair still push each other equally.
  std::vector<std::int16_t> gradients;

  /// Calls `visit(other)` for each entry of the particle at `index` in the block.
  template <class Visit>
  void for_each(int index, const Visit& visit) const {
    const int group = index / group_size;
    for (std::size_t row = first_row[group]; row < first_row[group + 1]; ++row)
      visit(others[(row * group_size) + (index % group_size)]);
  }
};

/// One thread's working space for the search.
struct alignas(64) SearchScratch {
  std::array<std::vector<float>, 3> candidate;
  std::vector<std::uint32_t> candidate_index;
  std::array<std::vector<std::uint32_t>, group_size> found;
};

}  // namespace alluvium::fluid
