#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "sand/field/flood.hpp"
#include "sand/field/zone.hpp"

namespace alluvium::sand {

/// The weight of 1,000 cells of water, in the field's unit.
inline constexpr float atmosphere = 1000 * field_gravity / node_size;

/// Cells. A smaller pocket is a bubble. It keeps its volume, since it moves too far in a tick to be
/// known again.
inline constexpr int least_springy_pocket = 64;

/// Air that solids and liquids have shut in. Powders do not hold it.
struct Pocket {
  float pressure = 0;  ///< Over the atmosphere's.
  int volume = 0;      ///< Its empty cells and its gas.
  int room = 0;        ///< Only the first, since liquid cannot take the place of a gas.
  float expected = 0;  ///< Cells by which the field has it grow in this tick.
  int grown = 0;       ///< And by which the liquid's moves have.
  bool is_springy = false;
  bool leaks = false;  ///< Past a body.

  [[nodiscard]] bool is_bubble() const {
    return (pressure > atmosphere / 8 ? volume : room) < least_springy_pocket;
  }
};

/// The part of a world that is the pressure of its pockets. The pockets themselves are found
/// afresh, where liquid presses on them or where something has changed.
class Pockets final : public Part {
 public:
  static constexpr PlaneGroup group{"SEAL", 1};

  /// Pressures are kept as whole numbers, so that the order of a sum does not matter.
  static constexpr float pressure_scale = 1024;

  Pockets(const Grid& grid, const FieldKernels& kernels);

  /// Finds those that have a pressure near where the world is awake.
  void begin(const Tick& tick, const Field& field, const Zone& zone);
  /// The number of the pocket that a piece is in, or 0 for the open air.
  [[nodiscard]] int at(const Tick& tick, const Field& field, const Zone& zone, Spot spot);
  /// The same for any cell of the world that is not solid or liquid.
  [[nodiscard]] int at_cell(const Tick& tick, const Field& field, const Zone& zone, int x, int y);
  /// Liquid that leaves or enters this wet piece changes the size of that pocket.
  void adjoin(Spot spot, int pocket) { numbers_[spot] = pocket; }
  void note_move(Spot from, Spot to) {
    ++all[numbers_[from]].grown;
    --all[numbers_[to]].grown;
  }
  /// Keeps the pressures that have changed.
  void end(const Tick& tick);

  /// Calls `check(cells, pressure)` for each pocket whose pressure it has raised.
  using Check = std::function<void(std::span<const Stretch>, float)>;
  void add_gas(const Tick& tick, const Field& field, std::span<Puff> puffs, const Check& check);
  /// The cells of the pocket that is being checked.
  [[nodiscard]] Lanes last_in(int strip, int y) const { return flood_.member(strip, y); }
  [[nodiscard]] bool is_in_last(int x, int y) const {
    return has_bit(last_in(x / strip_width, y), x % strip_width);
  }

  /// Between ticks, of any cell.
  [[nodiscard]] float pressure_at(int x, int y) const {
    return static_cast<float>(fixed_at(x, y) & ~1) / pressure_scale;
  }
  [[nodiscard]] bool is_sealed(int x, int y) const {
    return grid_.contains(x, y) &&
           has_bit(sealed_[grid_.index(x / strip_width, y)], x % strip_width);
  }
  /// Whether the cell is in a pocket that is too small for its pressure to mean much.
  [[nodiscard]] bool is_bubble(int x, int y) const { return (fixed_at(x, y) & 1) != 0; }

  [[nodiscard]] bool asleep() const override { return true; }
  void add_active(ChunkSet& chunks) const override { chunks.add(marked_); }
  [[nodiscard]] std::size_t bytes() const override;
  [[nodiscard]] PlaneGroup planes() const override { return group; }
  [[nodiscard]] bool is_blank(int strip, int band) const override {
    return !marked_.has_tile(strip, band);
  }
  void read_nodes(int strip, int band, std::span<Plane> planes) const override;
  void write_nodes(int strip, int band, std::span<const Plane> planes) override;
  void hash(int strip, int y, std::span<std::uint64_t> words) const override;

  std::vector<Pocket> all;

 private:
  struct Record;
  struct Extent {
    std::size_t first = 0;  ///< In `stretches_`.
    std::size_t end = 0;
    bool is_uniform = false;  ///< All its cells are marked, and all with `pressure`.
    bool is_blank = false;
    std::int32_t pressure = 0;
  };

  [[nodiscard]] std::int32_t fixed_at(int x, int y) const {
    return is_sealed(x, y) ? pressure_[nodes_.index_of_cell(x, y)] : 0;
  }
  [[nodiscard]] Record record_of(int column, int row) const;
  [[nodiscard]] Lanes airy(const Field& field, int strip, int y) const;
  void gather_tiles(const Tick& tick, const Zone& zone);
  void forget_all();
  /// Says whether the seed is in a pocket, which is then the last of all.
  bool find(const Tick& tick, const Field& field, Stretch seed, int largest);
  void explore(const Tick& tick, const Field& field, const Zone& zone, Stretch seed);
  void measure(Pocket& pocket, Extent& extent) const;
  void unmark(const Tick& tick, Stretch stretch);

  Grid grid_;
  NodeGrid nodes_;
  const FieldKernels& kernels_;
  ZeroedBuffer<std::int32_t> pressure_;  ///< By node, for its sealed cells. Odd in a bubble.
  ZeroedBuffer<Lanes> sealed_;           ///< By block.
  ChunkSet marked_;                      ///< It may have sealed cells.

  Flood flood_;
  ChunkSet examined_;
  std::vector<std::pair<int, int>> tiles_;
  std::vector<Extent> extents_;
  std::vector<Stretch> stretches_;
  /// By block: the cells of each pocket, and its number. It has the first `indexed_` pockets.
  std::unordered_multimap<std::ptrdiff_t, std::pair<Lanes, int>> index_;
  std::size_t indexed_ = 1;
  std::vector<int> numbers_;  ///< By spot.
};

}  // namespace alluvium::sand
