#pragma once

#include <vector>

#include "sand/field/zone.hpp"

namespace alluvium::sand {

/// A bit for each cell of a zone, by group.
using Sheet = std::vector<Rows>;

/// The eight cells around each cell of a group.
class Surroundings {
 public:
  /// `rows_of(number)` gives a group's bits, and zeros for group 0.
  template <class RowsOf>
  Surroundings(const Zone& zone, int number, const RowsOf& rows_of) {
    const auto take = [&](int line, int from, int row) {
      const Group& group = zone.groups[from];
      const Lanes own = rows_of(from)[row];
      lines_[line] = {(own << 1) | (rows_of(group.left)[row] >> 63), own,
                      (own >> 1) | (rows_of(group.right)[row] << 63)};
    };
    take(0, zone.groups[number].up, node_size - 1);
    for (int row = 0; row < node_size; ++row) take(row + 1, number, row);
    take(node_size + 1, zone.groups[number].down, 0);
  }

  /// Bit i tells of the cell that far from lane i of the row.
  [[nodiscard]] Lanes at(int row, int dx, int dy) const { return lines_[row + 1 + dy][1 + dx]; }
  [[nodiscard]] Lanes any_direct(int row) const {
    return at(row, -1, 0) | at(row, 1, 0) | at(row, 0, -1) | at(row, 0, 1);
  }
  /// Where at least three of the four direct neighbours are set.
  [[nodiscard]] Lanes three_direct(int row) const {
    return (at(row, -1, 0) & at(row, 1, 0) & (at(row, 0, -1) | at(row, 0, 1))) |
           (at(row, 0, -1) & at(row, 0, 1) & (at(row, -1, 0) | at(row, 1, 0)));
  }

  /// How many of the eight are set, for all lanes of a row: a word for each binary digit.
  class Tally {
   public:
    Tally(const Surroundings& near, int row) {
      const auto add = [](Lanes a, Lanes b, Lanes c) {
        return std::array{a ^ b ^ c, (a & b) | (c & (a ^ b))};
      };
      const auto over = add(near.at(row, -1, -1), near.at(row, 0, -1), near.at(row, 1, -1));
      const auto under = add(near.at(row, -1, 1), near.at(row, 0, 1), near.at(row, 1, 1));
      const auto beside = add(near.at(row, -1, 0), near.at(row, 1, 0), 0);
      const auto ones = add(over[0], under[0], beside[0]);
      const auto twos = add(over[1], under[1], beside[1]);
      const Lanes carry = ones[1] & twos[0];
      digits_ = {ones[0], ones[1] ^ twos[0], twos[1] ^ carry, twos[1] & carry};
    }

    [[nodiscard]] int at(int lane) const {
      int count = 0;
      for (int digit = 0; digit < 4; ++digit) count |= int{has_bit(digits_[digit], lane)} << digit;
      return count;
    }

   private:
    std::array<Lanes, 4> digits_{};
  };

 private:
  std::array<std::array<Lanes, 3>, node_size + 2> lines_{};
};

}  // namespace alluvium::sand
