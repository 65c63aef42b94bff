#include "sand/field/pieces.hpp"

#include <algorithm>

namespace alluvium::sand {
namespace {

void add_pieces(Pieces& pieces, NodePatch open) {
  while (open != 0) {
    NodePatch piece = open & (0 - open);
    for (NodePatch before = 0; piece != before;) {
      before = piece;
      piece = open & (piece | (piece << node_size) | (piece >> node_size) |
                      ((piece & 0x7777) << 1) | ((piece & 0xEEEE) >> 1));
    }
    pieces.cells[pieces.count++] = piece;
    open &= ~piece;
  }
}

/// The cells up to and with a column or row that is narrower than one on each side of it.
NodePatch before_throat(NodePatch piece, int axis) {
  const NodePatch line = axis == 0 ? left_column : top_row;
  const int step = axis == 0 ? 1 : node_size;
  std::array<int, node_size> width{};
  for (int i = 0; i < node_size; ++i) width[i] = count_of(piece & (line << (i * step)));
  const NodePatch two_lines = line | (line << step);
  if (width[2] < width[3] && width[2] < std::max(width[0], width[1]) && width[2] <= width[1])
    return piece & (two_lines | (two_lines << step));
  if (width[1] < width[0] && width[1] < std::max(width[2], width[3])) return piece & two_lines;
  return 0;
}

}  // namespace

Pieces::Pieces(NodePatch open) {
  add_pieces(*this, open);
  NodePatch* const largest =
      std::max_element(cells.data(), cells.data() + count,
                       [](NodePatch a, NodePatch b) { return count_of(a) < count_of(b); });
  const NodePatch piece = *largest;
  for (const int axis : {0, 1}) {
    const NodePatch before = before_throat(piece, axis);
    if (before == 0) continue;
    *largest = cells[--count];
    add_pieces(*this, before);
    add_pieces(*this, piece & ~before);
    throat_axis = axis;
    return;
  }
}

}  // namespace alluvium::sand
