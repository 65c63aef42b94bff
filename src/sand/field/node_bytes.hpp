#pragma once

#include <algorithm>
#include <cmath>

#include "core/random.hpp"
#include "sand/cells/part.hpp"
#include "sand/field/nodes.hpp"

// In a tile's planes, the 64 nodes lie row by row, and each 64 bytes hold one byte of each. Like
// bytes then lie together, and pack well.

namespace alluvium::sand {

inline constexpr int tile_nodes = tile_cells / (node_size * node_size);

/// For what is read from a save.
[[nodiscard]] inline float within(float value, float limit) {
  return std::isnan(value) ? 0 : std::clamp(value, -limit, limit);
}

/// Instruction sets may differ in that.
[[nodiscard]] inline float without_sign_of_zero(float value) { return value + 0.0F; }

template <class Record>
[[nodiscard]] bool is_same_record(const Record& first, const Record& second) {
  using Words = std::array<std::uint64_t, sizeof(Record) / 8>;
  return std::bit_cast<Words>(first) == std::bit_cast<Words>(second);
}

/// Calls `visit(place, column, row)` for each node of a tile that is in the world.
template <class Visit>
void for_each_node(const NodeGrid& nodes, int strip, int band, const Visit& visit) {
  constexpr int rows = chunk_size / node_size;
  for (int place = 0; place < tile_nodes; ++place) {
    const int column = (strip * group_nodes) + (place % group_nodes);
    const int row = (band * rows) + (place / group_nodes);
    if (column < nodes.columns && row < nodes.rows) visit(place, column, row);
  }
}

template <class Planes>
[[nodiscard]] auto& node_byte(std::span<Planes> planes, int place, int byte) {
  const int at = (byte * tile_nodes) + place;
  return planes[at / tile_cells][at % tile_cells];
}

template <class Record>
void put_node(std::span<Plane> planes, int place, const Record& record) {
  const auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof record>>(record);
  if (bytes == decltype(bytes){}) return;
  for (int i = 0; i < std::ssize(bytes); ++i) node_byte(planes, place, i) = bytes[i];
}

template <class Record>
[[nodiscard]] Record get_node(std::span<const Plane> planes, int place) {
  std::array<std::uint8_t, sizeof(Record)> bytes{};
  for (int i = 0; i < std::ssize(bytes); ++i) bytes[i] = node_byte(planes, place, i);
  return std::bit_cast<Record>(bytes);
}

/// Into the word of the node's first cell.
template <class Record>
void hash_node(std::uint64_t& word, const Record& record) {
  const auto parts = std::bit_cast<std::array<std::uint64_t, sizeof record / 8>>(record);
  if (parts == decltype(parts){}) return;
  for (const std::uint64_t part : parts) word = mix(word ^ part) + 1;
}

/// The cells of a node, from masks that are kept by block.
[[nodiscard]] inline NodePatch read_patch(const Grid& grid, const Lanes* masks, int column,
                                          int row) {
  Rows rows{};
  for (int i = 0; i < node_size && (row * node_size) + i < grid.height; ++i)
    rows[i] = masks[grid.index(column / group_nodes, (row * node_size) + i)];
  return patch_of(rows, column % group_nodes);
}

/// Cells outside the world are left out.
inline void write_patch(const Grid& grid, Lanes* masks, int column, int row, NodePatch patch) {
  const int strip = column / group_nodes;
  Rows flips{};
  flip_patch(flips, column % group_nodes, patch ^ read_patch(grid, masks, column, row));
  for (int i = 0; i < node_size && (row * node_size) + i < grid.height; ++i) {
    if (flips[i] != 0)
      masks[grid.index(strip, (row * node_size) + i)] ^= flips[i] & grid.lanes_inside(strip);
  }
}

}  // namespace alluvium::sand
