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

  /// Calls `pass(stage, block, lists)` for each stage and block. A stage reads what the one before
  /// wrote for the block's neighbours. It follows that as closely as it can, so that the lists come
  /// from memory only once.
  template <class Pass>
  void sweep(int stages, const Pass& pass) const {
    const auto blocks = static_cast<int>(lists_.size());
    // A short stretch is mostly ends, and each thread needs several to even out the load. Where
    // there are too few blocks for that, there are none.
    const int each = std::min(blocks / (128 * pool_.size()), 8);
    const int stretches = pool_.size() == 1 ? 1 : (each >= 3 ? each * pool_.size() : 0);
    std::vector<std::uint8_t> done(blocks);  // Stages.
    pool_.parallel_for(stretches, [&](int stretch, int) {
      sweep_stretch(static_cast<int>(std::int64_t{blocks} * stretch / stretches),
                    static_cast<int>(std::int64_t{blocks} * (stretch + 1) / stretches), stages,
                    done, pass);
    });
    // Those that look into another thread's stretch.
    std::vector<int> left;
    for (int stage = 0; stage < stages; ++stage) {
      left.clear();
      for (int index = 0; index < blocks; ++index) {
        if (done[index] <= stage) left.push_back(index);
      }
      pool_.parallel_for(static_cast<int>(left.size()), [&](int index, int) {
        pass(stage, block(left[index]), ListsInHand{lists_[left[index]]});
      });
    }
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
    visit(static_cast<std::uint32_t>(point));
    lists_[point / block_size].for_each(point % block_size, visit);
  }

  [[nodiscard]] std::size_t bytes() const {
    std::size_t total = grid_.bytes() + bytes_of(lists_);
    for (const PairLists& lists : lists_) total += bytes_of(lists.others, lists.gradients);
    return total;
  }

 private:
  [[nodiscard]] Block block(int index) const {
    return block_at(index, static_cast<int>(grid_.order().size()));
  }

  template <class Pass>
  void sweep_stretch(int start, int end, int stages, std::span<std::uint8_t> done,
                     const Pass& pass) const {
    // Each stage has been through the blocks from the one to the other.
    std::vector<int> firsts(stages, start);
    std::vector<int> ends(stages, start);
    for (bool has_moved = true; has_moved;) {
      has_moved = false;
      const int coming = std::min(ends[0] + 1, end - 1);
      for (int stage = 0; stage < stages; ++stage) {
        const int index = ends[stage];
        if (index == end) continue;
        const PairLists& lists = lists_[index];
        if (stage > 0 && lists.highest_block >= ends[stage - 1]) continue;
        if (stage == 0 || lists.lowest_block >= firsts[stage - 1]) {
          pass(stage, block(index), ListsInHand{lists, lists_[coming], stage, stages});
          ++done[index];
        } else if (firsts[stage] == index) {
          ++firsts[stage];
        } else {
          continue;
        }
        ++ends[stage];
        has_moved = true;
      }
    }
  }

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
