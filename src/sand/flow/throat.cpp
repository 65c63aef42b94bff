#include "sand/flow/throat.hpp"

#include <algorithm>
#include <utility>

namespace alluvium::sand {

void Throat::Cuts::reset(int from, int to) {
  first = from;
  cells.assign(to - from + 1, 0);
  allowance = 0;
  spare.assign(cells.size(), 0);
}

void Throat::Cuts::allow(int each) {
  const int more = each - std::exchange(allowance, each);
  for (std::size_t i = 0; more != 0 && i < cells.size(); ++i) spare[i] += cells[i] * more;
}

bool Throat::Cuts::has_room(int from, int to) const {
  int left = 0;  // Only its sign matters, and without a branch the loop is done in vectors.
  const int end = std::max(from, to) - first;
  for (int i = std::min(from, to) - first + 1; i < end; ++i) left |= spare[i] - 1;
  return left >= 0;
}

void Throat::Cuts::carry(int from, int to) {
  const int end = std::max(from, to) - first;
  for (int i = std::min(from, to) - first + 1; i < end; ++i) --spare[i];
}

void Throat::measure(const Pool& pool) {
  const auto [left, right] = std::ranges::minmax(pool.pieces, {}, &Piece::strip);
  const auto [top, bottom] = std::ranges::minmax(pool.pieces, {}, &Piece::y);
  columns_.reset(left.strip * strip_width, ((right.strip + 1) * strip_width) - 1);
  rows_.reset(top.y, bottom.y);
  tallies_.assign(right.strip - left.strip + 1, {});
  for (const Piece& piece : pool.pieces) {
    rows_.cells[piece.y - top.y] += std::popcount(piece.lanes);
    Lanes* digit = tallies_[piece.strip - left.strip].data();
    for (Lanes carry = piece.lanes; carry != 0; ++digit) {
      *digit ^= carry;
      carry &= ~*digit;
    }
  }
  for (std::size_t strip = 0; strip < tallies_.size(); ++strip) {
    for (int digit = 0; digit < 16; ++digit) {
      for (const int lane : SetBits(tallies_[strip][digit]))
        columns_.cells[(strip * strip_width) + lane] += 1 << digit;
    }
  }
}

bool Throat::pass(int from_x, int from_y, int to_x, int to_y, int column_allowance,
                  int row_allowance) {
  columns_.allow(column_allowance);
  rows_.allow(row_allowance);
  if (!columns_.has_room(from_x, to_x) || !rows_.has_room(from_y, to_y)) return false;
  columns_.carry(from_x, to_x);
  rows_.carry(from_y, to_y);
  return true;
}

}  // namespace alluvium::sand
