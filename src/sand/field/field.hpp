#pragma once

#include <algorithm>

#include "sand/cells/part.hpp"
#include "sand/field/nodes.hpp"

namespace alluvium::sand {

/// Cells a tick, gained each tick. It is what a falling grain gains on average.
inline constexpr float field_gravity = 0.75F;

/// Cells a tick, through each node's left face and its top one.
using Faces = std::array<ZeroedBuffer<float>, 2>;

/// The velocity at the middle of a node.
[[nodiscard]] inline std::array<float, 2> centre_of(const Faces& faces, const NodeGrid& nodes,
                                                    int home) {
  return {(faces[0][home] + faces[0][home + 1]) / 2,
          (faces[1][home] + faces[1][home + nodes.stride]) / 2};
}

/// The left face of a node and its top one belong to the nodes beyond them too.
inline void mark_faces(ChunkSet& astir, int column, int row) {
  astir.mark_cell(column * node_size, row * node_size);
  astir.mark_cell(std::max(column - 1, 0) * node_size, row * node_size);
  astir.mark_cell(column * node_size, std::max(row - 1, 0) * node_size);
}

/// Brings two faces of a cell's node that share of the way to a speed, and marks them.
void push_faces(const NodeGrid& nodes, Faces& faces, ChunkSet& astir, int axis, int x, int y,
                float speed, float share);

/// For the passages that walls leave beside a node's main piece, in 2048ths of a cell a tick.
struct Bypass {
  static constexpr float speed_scale = 2048;
  static constexpr float pressure_scale = 64;
  static constexpr std::array<NodePatch, 2> first_halves{0x00FF, 0x3333};

  [[nodiscard]] static float to_speed(std::int16_t fixed) {
    return static_cast<float>(fixed) / speed_scale;
  }
  /// Through a face, for a piece that has those cells along it.
  [[nodiscard]] float speed(int axis, NodePatch rim) const {
    const bool is_early = (rim & first_halves[axis]) != 0 && face[axis][0] != 0;
    if (!is_early && (rim & ~first_halves[axis]) == 0) return 0;
    return to_speed(face[axis][is_early ? 0 : 1]);
  }
  /// Of the passage with those cells at a face.
  [[nodiscard]] static int slot_of(int axis, NodePatch edges) {
    return (edges & first_halves[axis]) != 0 ? 0 : 1;
  }

  /// Its left face and its top one. A face has room for two passages, which start in different
  /// halves.
  std::array<std::array<std::int16_t, 2>, 2> face;
  std::int16_t throat;
  std::int16_t pressure;  ///< Of its other pieces, over that of the main one.
};

struct Tile {
  int strip = 0;
  int band = 0;
};

/// What has become of the time for which a pool is left to settle.
enum class Spell : std::uint8_t { none, ended, runs };

/// The part of a world that is the motion of its liquids.
class Field final : public Part {
 public:
  static constexpr PlaneGroup group{"FLOW", 2};
  /// A node's `calm` counts up the ticks for which its pool has been calm. From here up it counts
  /// down instead, and until it is back here the pool is left to settle.
  static constexpr std::uint8_t spent = 128;

  explicit Field(const Grid& grid);

  /// Brings the liquid in a cell's node that share of the way to a speed.
  void push(int axis, int x, int y, float speed, float share);
  /// Sets those cells moving, and so in time the pool that they are in.
  void carry(int strip, int y, Lanes lanes);
  /// For a cell that has been taken away.
  void drop(int x, int y) {
    if (is_carried(x, y)) carried[grid_.index(x / strip_width, y)] ^= bit(x % strip_width);
  }
  /// For a cell in the world. It may have changed since it was marked.
  [[nodiscard]] bool is_carried(int x, int y) const {
    return has_bit(carried[grid_.index(x / strip_width, y)], x % strip_width);
  }
  /// Makes the set that of the chunks with carried cells.
  void find_carrying(ChunkSet& chunks) const;
  /// The nodes of a block whose pool has been left to settle.
  [[nodiscard]] Nodes find_spent(int strip, int y) const {
    const int first = nodes.index_of_cell(strip * strip_width, y);
    if (!has_counts(first)) return 0;
    Nodes found = 0;
    for (int node = 0; node < group_nodes; ++node)
      found |= Nodes{calm[first + node] > spent} << node;
    return found;
  }
  /// Stills a tile, and counts down. It tells of the longest count.
  Spell still(int strip, int band);
  /// Ends all motion.
  void stop();
  /// As `still`, for the counts of some nodes of a group.
  Spell count_down(int first, Nodes which);

  [[nodiscard]] bool asleep() const override { return astir.empty(); }
  void add_awake(ChunkSet& chunks) const override { chunks.add(astir); }
  void add_active(ChunkSet& chunks) const override;
  [[nodiscard]] std::size_t bytes() const override;
  [[nodiscard]] PlaneGroup planes() const override { return group; }
  [[nodiscard]] bool is_blank(int strip, int band) const override;
  void read_nodes(int strip, int band, std::span<Plane> planes) const override;
  void write_nodes(int strip, int band, std::span<const Plane> planes) override;
  void hash(int strip, int y, std::span<std::uint64_t> words) const override;

  const NodeGrid nodes;
  Faces velocity;
  /// In the unit in which a node's depth of water gives `field_gravity`.
  ZeroedBuffer<float> pressure;
  ZeroedBuffer<Bypass> bypass;
  ZeroedBuffer<std::uint8_t> calm;
  ZeroedBuffer<Lanes> carried;  ///< By block: the liquid that the field moves.
  ChunkSet astir;               ///< It may hold any of these but a pressure.
  ChunkSet was_astir;

 private:
  /// Whether any node of a group has a count of `calm`.
  [[nodiscard]] bool has_counts(int first) const {
    std::array<std::uint64_t, 2> words{};
    std::memcpy(words.data(), &calm[first], sizeof words);
    return (words[0] | words[1]) != 0;
  }

  struct Record;
  [[nodiscard]] Record record_of(int column, int row) const;

  Grid grid_;
};

}  // namespace alluvium::sand
