#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tank/geometry/period.hpp"
#include "tank/particles/blocks.hpp"

namespace alluvium::fluid {

/// The neighbours of one block of particles, stored so that a vector lane is a particle.
///
/// Each group of eight slots has some rows, and a row names one neighbour of each. A particle's own
/// entry pads its list to the longest of the group. Its sums thus run in one order whatever the
/// width of the vectors, and need no horizontal step. Particles that lie close together take their
/// slots by the lengths of their lists, so that little is padding.
struct PairLists {
  static constexpr int groups = block_size / group_size;
  /// An entry is this times a particle's index. That is the place of its number in bytes, and of
  /// its record in floats, so an address takes no further arithmetic.
  static constexpr int entry_unit = 4;
  /// A row's gradients: x and y of each pair, and then z of each.
  static constexpr int gradients_a_row = 3 * group_size;
  /// Room after the last row, for wide loads and stores, and for fetching ahead.
  static constexpr int spare_rows = 64;

  std::array<std::uint32_t, groups + 1> first_row{};
  /// Each slot's particle, as an entry. The last one fills up its group, with its whole list.
  std::array<std::uint32_t, block_size> owners{};
  std::array<std::uint8_t, block_size> slots{};  ///< Each particle's.
  std::vector<std::uint32_t> others;
  /// All of those lie in the blocks from the one to the other.
  int lowest_block = 0;
  int highest_block = 0;
  Period period;
  /// For `dfsph`, which reads them many times a step and is bound by memory: so 16-bit. Rounding
  /// treats both signs alike, so that the two of a pair still push each other equally.
  std::vector<std::int16_t> gradients;

  [[nodiscard]] std::size_t rows() const { return first_row.back(); }

  /// Calls `visit(other)` for each entry of the particle at `index` in the block.
  template <class Visit>
  void for_each(int index, const Visit& visit) const {
    const int group = slots[index] / group_size;
    for (std::size_t row = first_row[group]; row < first_row[group + 1]; ++row)
      visit(others[(row * group_size) + (slots[index] % group_size)] / entry_unit);
  }
};

/// The lists that a pass works on, and those that it has fetched from memory meanwhile. Several
/// passes may share that work, since one alone would have to wait for it.
struct ListsInHand {
  const PairLists& own;
  const PairLists& coming = own;
  int share = 0;
  int shares = 1;
};

/// One thread's working space for the search.
struct alignas(64) SearchScratch {
  /// The particles whose slots are dealt out together. More would have neighbours that overflow the
  /// first-level cache.
  static constexpr int window = 32;

  std::array<std::vector<std::uint32_t>, window> found;
};

}  // namespace alluvium::fluid
