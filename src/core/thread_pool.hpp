#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace alluvium {

/// The cores that this process may use: at least 1.
[[nodiscard]] int available_cores();

/// Calls `job(i)` once for each `i` below `count`, on any threads and in any order, and returns
/// when all have.
using JobRunner = std::function<void(int count, const std::function<void(int)>& job)>;

/// The one parallel-for.
///
/// A tick is a handful of loops of some tens of microseconds each, so the hand-over has to cost
/// about one. Helpers therefore spin briefly before they sleep, and the caller never waits for a
/// helper that has not started: it does the work itself. Each worker begins with its own share of
/// the indices, which keeps the same data in the same core's cache, then takes from the far end of
/// the others'. Workers go in pairs toward each other, so each stays with one run of indices.
class ThreadPool {
 public:
  static constexpr int max_threads = 1024;

  /// `threads` counts the caller; 0 means all cores. With a runner it starts none, and gives that
  /// a job for each worker instead.
  explicit ThreadPool(int threads, JobRunner runner = {});
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  [[nodiscard]] int size() const { return static_cast<int>(shares_.size()); }

  /// While one lives, more loops are about to come, and helpers wait longer for them.
  class Rush {
   public:
    explicit Rush(ThreadPool& pool) : pool_(pool) { pool_.is_rushed_ = true; }
    ~Rush() { pool_.is_rushed_ = false; }
    Rush(const Rush&) = delete;
    Rush& operator=(const Rush&) = delete;

   private:
    ThreadPool& pool_;
  };

  /// Calls `task(index, worker)` once for each index below `count`, with `worker` below `size()`.
  /// If a task throws, the others still run, and the first exception is thrown here.
  template <class Task>
  void parallel_for(int count, const Task& task) {
    run(count, &task, [](const void* erased, int index, int worker) {
      (*static_cast<const Task*>(erased))(index, worker);
    });
  }

 private:
  using Call = void (*)(const void* task, int index, int worker);

  struct alignas(64) Share {
    std::atomic<std::uint64_t> taken{0};  ///< From its front and, in the high half, from its back.
    int first = 0;
    int count = 0;
  };

  /// In place of `std::atomic::wait`, which in GCC's library loses wake-ups on Windows.
  struct Bell {
    /// Spins, then sleeps, until `done()`. That reads atomics, which change before `ring`.
    template <class Done>
    void wait_until(const Done& done, const std::atomic<bool>& is_rushed);
    void ring();

    std::atomic<int> sleepers{0};
    std::mutex mutex;
    std::condition_variable rung;
  };

  void run(int count, const void* task, Call call);
  void work(int worker);
  void help(int worker);
  void stop();

  std::vector<Share> shares_;
  JobRunner runner_;
  std::vector<std::thread> helpers_;
  const void* task_ = nullptr;
  Call call_ = nullptr;
  std::mutex failure_mutex_;
  std::exception_ptr failure_;
  std::atomic<bool> stopping_{false};
  std::atomic<bool> is_rushed_{false};
  alignas(64) std::atomic<std::uint32_t> round_{0};  ///< Counts loops; helpers wait on it.
  std::atomic<std::uint32_t> door_{0};  ///< Whether helpers may join the loop, and how many are in.
  alignas(64) Bell round_bell_;
  Bell door_bell_;
};

}  // namespace alluvium
