#pragma once

#include <array>
#include <vector>

#include "sand/flow/pool_map.hpp"

namespace alluvium::sand {

/// Limits the flow through a pool by its narrowest part. Whatever goes from one cell to another
/// crosses every column and row between them, and each of those has only so many of its cells.
class Throat {
 public:
  void measure(const Pool& pool);

  /// Lets one more cell go between two cells of the pool, unless a column or row on the way has
  /// already carried its allowance for each cell that it has.
  [[nodiscard]] bool pass(int from_x, int from_y, int to_x, int to_y, int column_allowance,
                          int row_allowance);

 private:
  struct Cuts {
    int first = 0;
    std::vector<int> cells;
    int allowance = 0;
    std::vector<int> spare;  ///< Of that allowance, for all its cells.

    void reset(int from, int to);
    void allow(int each);
    [[nodiscard]] bool has_room(int from, int to) const;
    void carry(int from, int to);
  };

  Cuts columns_;
  Cuts rows_;
  std::vector<std::array<Lanes, 16>> tallies_;  ///< For each strip, a word for each binary digit.
};

}  // namespace alluvium::sand
