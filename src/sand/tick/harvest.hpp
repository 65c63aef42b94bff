#pragma once

#include <span>
#include <vector>

#include "sand/tick/crew.hpp"

namespace alluvium::sand {

/// A list that threads fill together, and that has the order in which one thread would fill it.
template <class Item>
class Harvest {
 public:
  /// Calls `pass(index, items)` for each index from `first` up to but not including `end`. All of
  /// it is as much work as so many chunks.
  template <class Pass>
  void gather(Crew& crew, int first, int end, int chunks, const Pass& pass) {
    constexpr int batches_a_worker = 8;
    const int count = end - first;
    used_ = crew.shares(chunks)
                ? std::min(batches_a_worker * static_cast<int>(crew.workers.size()), count)
                : 1;
    if (std::ssize(batches_) < used_) batches_.resize(used_);
    crew.share_items(used_, chunks, [&](int batch, Worker&) {
      const auto start = [&](int number) {
        return first + static_cast<int>(std::int64_t{count} * number / used_);
      };
      std::vector<Item>& items = batches_[batch].items;
      items.clear();
      for (int index = start(batch), stop = start(batch + 1); index < stop; ++index)
        pass(index, items);
    });
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const Batch& batch : std::span(batches_).first(used_)) {
      for (const Item& item : batch.items) visit(item);
    }
  }
  void append_to(std::vector<Item>& list) const {
    for (const Batch& batch : std::span(batches_).first(used_))
      list.insert(list.end(), batch.items.begin(), batch.items.end());
  }

 private:
  struct alignas(64) Batch {
    std::vector<Item> items;
  };

  std::vector<Batch> batches_;
  int used_ = 0;
};

}  // namespace alluvium::sand
