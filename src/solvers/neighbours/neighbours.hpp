#pragma once

#include <span>
#include <vector>

#include "solvers/neighbours/kernels.hpp"

namespace alluvium::fluid {

/// Who is within a radius of whom. Both solvers stand on it.
class Neighbours {
 public:
  Neighbours(const Kernels& kernels, ThreadPool& pool)
      : kernels_(kernels), pool_(pool), scratch_(pool.size()) {}

  /// Sorts the points. From here on, they go by their places in `grid().order()`.
  void sort(std::span<const Record> points, const Solids& solids, float radius) {
    grid_.sort(points, solids.tank(), radius, pool_);
    radius_ = radius;
    period_ = solids.period();
    thin_ = solids.thinner_than(radius);
    lists_.resize(divide_up(static_cast<int>(points.size()), block_size));
  }

  /// Makes the lists, and hands each block's to `use(block, lists)` while they are in the cache.
  /// Two points on either side of a thin box are not neighbours.
  template <class Use>
  void search(const Use& use) {
    for_each_block(pool_, static_cast<int>(grid_.order().size()), [&](Block block, int worker) {
      kernels_.search({grid_, radius_, thin_, period_}, block, scratch_[worker],
                      lists_[block.index]);
      use(block, lists_[block.index]);
    });
  }

  /// Calls `first(block)` and `second(block)` for each block, where the second reads what the first
  /// wrote for its neighbours. It follows as closely as it can, and so finds the lists in the
  /// cache.
  template <class First, class Second>
  void sweep_twice(const First& first, const Second& second) const {
    const auto count = static_cast<int>(grid_.order().size());
    const auto blocks = static_cast<int>(lists_.size());
    // A short stretch is mostly ends, and each thread needs several to even out the load. Where
    // there are too few blocks for that, each is a stretch of its own.
    const int each = std::min(blocks / (128 * pool_.size()), 8);
    int stretches = each >= 3 ? each * pool_.size() : blocks;
    if (pool_.size() == 1) stretches = 1;
    std::vector<std::uint8_t> done(blocks);
    pool_.parallel_for(stretches, [&](int stretch, int) {
      const auto start = static_cast<int>(std::int64_t{blocks} * stretch / stretches);
      const auto end = static_cast<int>(std::int64_t{blocks} * (stretch + 1) / stretches);
      for (int ahead = start, behind = start; ahead < end; ++ahead) {
        first(block_at(ahead, count));
        for (; behind <= ahead; ++behind) {
          const PairLists& lists = lists_[behind];
          if (lists.lowest_block < start || lists.highest_block >= end) continue;
          if (lists.highest_block > ahead) break;
          second(block_at(behind, count));
          done[behind] = 1;
        }
      }
    });
    // Those that look into another thread's stretch.
    std::vector<int> left;
    for (int index = 0; index < blocks; ++index) {
      if (done[index] == 0) left.push_back(index);
    }
    pool_.parallel_for(static_cast<int>(left.size()),
                       [&](int index, int) { second(block_at(left[index], count)); });
  }

  [[nodiscard]] const RowGrid& grid() const { return grid_; }
  [[nodiscard]] float radius() const { return radius_; }
  /// The short way round.
  [[nodiscard]] float distance(const Record& a, const Record& b) const {
    return glm::distance(Vec3(a), period_.image(Vec3(b), Vec3(a)));
  }
  [[nodiscard]] const PairLists& lists(Block block) const { return lists_[block.index]; }

  /// Calls `visit(other)` for each neighbour of a point, and for the point itself at least once.
  template <class Visit>
  void for_each(int point, const Visit& visit) const {
    lists_[point / block_size].for_each(point % block_size, visit);
  }

  [[nodiscard]] std::size_t bytes() const {
    std::size_t total = grid_.bytes() + bytes_of(lists_);
    for (const PairLists& lists : lists_) total += bytes_of(lists.others, lists.gradients);
    return total;
  }

 private:
  const Kernels& kernels_;
  ThreadPool& pool_;
  std::vector<SearchScratch> scratch_;
  RowGrid grid_;
  float radius_ = 0;
  Period period_;
  std::vector<Obstacle> thin_;
  std::vector<PairLists> lists_;
};

}  // namespace alluvium::fluid
