#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "sand/field/nodes.hpp"
#include "sand/tick/harvest.hpp"

namespace alluvium::sand {

/// Where a group is.
struct Berth {
  int strip = 0;
  int row = 0;   ///< Of nodes.
  int home = 0;  ///< Its first node in the world's arrays.
  int left = 0;  ///< Its neighbours, or 0.
  int right = 0;
  int up = 0;
  int down = 0;

  [[nodiscard]] int x() const { return strip * strip_width; }
  [[nodiscard]] int y() const { return row * node_size; }
};

/// The groups of some tiles. They are numbered from 1, row by row, and group 0 stands for all that
/// lies outside.
template <class Item>
class GroupMap {
 public:
  explicit GroupMap(const Grid& grid)
      : chunks(grid.width, grid.height),
        grid_(grid),
        numbers_(std::size_t{1} * grid.strips * divide_up(grid.height, node_size)) {}

  [[nodiscard]] bool empty() const { return count() == 0; }
  [[nodiscard]] int count() const { return static_cast<int>(groups.size()) - 1; }
  /// For a cell in the world.
  [[nodiscard]] int group_at(int x, int y) const {
    return numbers_[((y >> 2) * grid_.strips) + (x >> 6)];
  }
  /// Calls `pass(number, worker)` for each group, on any thread.
  template <class Pass>
  void share(Crew& crew, const Pass& pass) const {
    share(crew, weight(), pass);
  }
  /// The same for a pass that does very little with each.
  template <class Pass>
  void share_lightly(Crew& crew, const Pass& pass) const {
    share(crew, count() / 16, pass);
  }
  template <class Pass>
  void share(Crew& crew, int weight, const Pass& pass) const {
    const int batch = std::clamp(count() / 16, 4, 32);
    crew.share_items(divide_up(count(), batch), weight, [&](int index, Worker& worker) {
      for (int group = (index * batch) + 1; group <= std::min((index + 1) * batch, count());
           ++group)
        pass(group, worker);
    });
  }
  /// The same for `pass(number, items)`.
  template <class Found, class Pass>
  void gather(Crew& crew, Harvest<Found>& harvest, const Pass& pass) const {
    harvest.gather(crew, 1, count() + 1, weight(), pass);
  }
  /// Calls `pass(number)` for each group, which may change all that is within a chunk of its rows.
  /// Slabs of two bands take turns. `luck` says where they begin, and from which end each is done.
  template <class Pass>
  void share_apart(Crew& crew, std::uint64_t luck, const Pass& pass) const {
    if (empty()) return;
    constexpr int slab_rows = 2 * chunk_size / node_size;
    const bool is_forward = has_bit(luck, 0);
    const int offset = static_cast<int>((luck >> 1) & 3) * (slab_rows / 2);
    const auto start_of = [&](int slab) {
      return static_cast<int>(std::ranges::lower_bound(groups.begin() + 1, groups.end(),
                                                       (slab * slab_rows) - offset, {},
                                                       &Item::row) -
                              groups.begin());
    };
    const int top = (groups[1].row + offset) / slab_rows / 2;
    const int pairs = ((groups.back().row + offset) / slab_rows / 2) - top + 1;
    for (const int turn : {0, 1}) {
      crew.share_items(pairs, weight(), [&](int pair, Worker&) {
        const int first = start_of((2 * (top + pair)) + turn);
        const int end = start_of((2 * (top + pair)) + turn + 1);
        for (int i = first; i < end; ++i) pass(is_forward ? i : first + end - 1 - i);
      });
    }
  }
  [[nodiscard]] std::size_t map_bytes() const {
    return numbers_.bytes() + chunks.bytes() + std::span(groups).size_bytes();
  }

  /// Takes the tiles of those chunks and of their neighbours. Only the berths are filled in.
  void lay_out_around(const ChunkSet& core) {
    for (const Item& group : std::span(groups).subspan(1))
      numbers_[(group.row * grid_.strips) + group.strip] = 0;
    chunks.clear();
    chunks.add_with_neighbours(core);
    int last = 0;
    for (std::vector<int>& firsts : heads) firsts.clear();
    chunks.list_bands(bands_);
    for (const int band : bands_) {
      chunks.list_strips(band, strips_);
      for (int y = band * chunk_size; y < grid_.band_end(band); y += node_size) {
        for (const int strip : strips_) place(++last, strip, y);
      }
    }
    groups.resize(last + 1);
  }

  ChunkSet chunks;
  std::vector<Item> groups{1};
  /// The groups with none on their left, and those with none above.
  std::array<std::vector<int>, 2> heads;

 protected:
  /// In chunks.
  [[nodiscard]] int weight() const { return (count() + intricacy_) / 4; }

  Grid grid_;
  int intricacy_ = 0;  ///< Work beyond that of plain groups, in groups.

 private:
  void place(int number, int strip, int y) {
    if (number == std::ssize(groups)) groups.emplace_back();
    Berth& berth = groups[number];
    berth = {.strip = strip,
             .row = y / node_size,
             .home = NodeGrid(grid_).index_of_cell(strip * strip_width, y),
             .left = strip > 0 ? group_at((strip * strip_width) - 1, y) : 0,
             .up = y > 0 ? group_at(strip * strip_width, y - 1) : 0};
    (berth.left != 0 ? groups[berth.left].right : heads[0].emplace_back()) = number;
    (berth.up != 0 ? groups[berth.up].down : heads[1].emplace_back()) = number;
    numbers_[(berth.row * grid_.strips) + strip] = number;
  }

  ZeroedBuffer<int> numbers_;
  std::vector<int> bands_;
  std::vector<int> strips_;
};

}  // namespace alluvium::sand
