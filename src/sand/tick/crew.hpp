#pragma once

#include <chrono>
#include <vector>

#include "core/thread_pool.hpp"
#include "sand/tick/kernels.hpp"
#include "sand/tick/throttle.hpp"

namespace alluvium::sand {

/// The threads and the kernels that run the passes of a tick, and the chunks that a pass is to
/// visit.
class Crew {
 public:
  Crew(const Grid& grid, const Execution& how, const Kernels& passes)
      : execution(how),
        kernels(passes),
        awake(grid.width, grid.height),
        pool_(how.threads, how.jobs) {
    workers.resize(pool_.size());
  }

  /// To no chunks or, where nothing may sleep, to all.
  void reset_awake() { execution.sleep ? awake.clear() : awake.fill(); }

  /// Calls `pass(strip, worker, bands)` for each strip that is awake, with all the bands that are.
  template <class Pass>
  void share_strips(const Pass& pass) {
    awake.list_strips(strips_);
    awake.list_bands(bands_);
    share(strips_, [&](int strip, Worker& worker) { pass(strip, worker, bands_); });
  }

  /// Calls `pass(band, worker)` for each band that is awake.
  template <class Pass>
  void share_bands(const Pass& pass) {
    awake.list_bands(bands_);
    share(bands_, pass);
  }

  /// Calls `pass(index, worker)` for each index below `count`. All of it is as much work as so many
  /// chunks.
  template <class Pass>
  void share_items(int count, int chunks, const Pass& pass) {
    if (count < 2 || !shares(chunks)) {
      for (int index = 0; index < count; ++index) pass(index, workers.front());
    } else {
      pool_.parallel_for(count, [&](int index, int worker) { pass(index, workers[worker]); });
    }
  }

  /// Whether so much work is worth more than one thread.
  [[nodiscard]] bool shares(int chunks) const {
    return pool_.size() > 1 && std::int64_t{4} * chunks >=
                                   std::int64_t{throttle_.quarters()} * execution.parallel_chunks;
  }
  /// Calls `tick()`, which shares out many passes in quick succession.
  template <class Work>
  void run_tick(const Work& tick) {
    if (pool_.size() == 1) return tick();
    const ThreadPool::Rush rush(pool_);
    const auto start = std::chrono::steady_clock::now();
    tick();
    throttle_.note(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }

  const Execution execution;
  const Kernels& kernels;
  ChunkSet awake;
  std::vector<Worker> workers;

 private:
  template <class Pass>
  void share(const std::vector<int>& items, const Pass& pass) {
    const auto count = static_cast<int>(items.size());
    share_items(count, pool_.size() > 1 && count > 1 ? awake.count() : 0,
                [&](int index, Worker& worker) { pass(items[index], worker); });
  }

  ThreadPool pool_;
  Throttle throttle_;
  std::vector<int> strips_;
  std::vector<int> bands_;
};

}  // namespace alluvium::sand
