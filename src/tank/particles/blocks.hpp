#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "core/bits.hpp"
#include "core/thread_pool.hpp"

namespace alluvium::fluid {

/// The particles that a kernel handles side by side, whatever the width of its vectors.
inline constexpr int group_size = 8;
/// The particles of one task. Sums are made for each block and then in the blocks' order, so the
/// number of threads never shows in a result.
inline constexpr int block_size = 256;

struct Block {
  int index = 0;
  int first = 0;
  int end = 0;

  [[nodiscard]] int size() const { return end - first; }
  [[nodiscard]] int groups() const { return divide_up(size(), group_size); }
};

[[nodiscard]] inline Block block_at(int index, int count) {
  return {index, index * block_size, std::min(count, (index + 1) * block_size)};
}

/// Calls `task(block, worker)` for each block of `count` particles.
template <class Task>
void for_each_block(ThreadPool& pool, int count, const Task& task) {
  pool.parallel_for(divide_up(count, block_size),
                    [&](int index, int worker) { task(block_at(index, count), worker); });
}

/// The result of `task(block)` for each block, in order.
template <class Task>
[[nodiscard]] auto map_blocks(ThreadPool& pool, int count, const Task& task) {
  std::vector<decltype(task(Block{}))> results(divide_up(count, block_size));
  for_each_block(pool, count, [&](Block block, int) { results[block.index] = task(block); });
  return results;
}

/// Makes room for at least `count` items. It grows by an eighth, where a vector would double.
template <class T>
void grow_to(std::vector<T>& items, std::size_t count) {
  if (items.size() >= count) return;
  items.reserve(count + (count / 8));
  items.resize(items.capacity());
}

template <class... Vectors>
[[nodiscard]] std::size_t bytes_of(const Vectors&... vectors) {
  return ((vectors.capacity() * sizeof(typename Vectors::value_type)) + ...);
}

}  // namespace alluvium::fluid
