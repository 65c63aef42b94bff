#include "core/thread_pool.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "core/platform.hpp"

namespace alluvium {
namespace {

constexpr std::uint32_t door_open = 1U << 31;

/// Far shorter than a frame; and longer than the serial work between two loops of a tick.
constexpr std::chrono::microseconds spin_time{200};
constexpr std::chrono::microseconds rushed_spin_time{3000};

/// Spins until `done()` or until the spin time is up, and says which.
template <class Done>
bool spin_until(const Done& done, const std::atomic<bool>& is_rushed) {
  if (done()) return true;
  const auto start = std::chrono::steady_clock::now();
  while (std::chrono::steady_clock::now() - start < (is_rushed ? rushed_spin_time : spin_time)) {
    for (int i = 0; i < 64; ++i) {
      if (done()) return true;
      hwy::Pause();
    }
    std::this_thread::yield();  // With more threads than cores, the one awaited may need this core.
  }
  return false;
}

}  // namespace

template <class Done>
void ThreadPool::Bell::wait_until(const Done& done, const std::atomic<bool>& is_rushed) {
  if (spin_until(done, is_rushed)) return;
  std::unique_lock lock(mutex);
  ++sleepers;
  rung.wait(lock, done);
  --sleepers;
}

void ThreadPool::Bell::ring() {
  if (sleepers == 0) return;  // One that comes later will see that it is done.
  // One that has been counted holds the lock until it is asleep.
  mutex.lock();
  mutex.unlock();
  rung.notify_all();
}

int available_cores() {
  const int all = static_cast<int>(std::thread::hardware_concurrency());
  return std::clamp(platform::allowed_cores().value_or(all), 1, ThreadPool::max_threads);
}

ThreadPool::ThreadPool(int threads, JobRunner runner)
    : shares_(threads > 0 ? threads : available_cores()), runner_(std::move(runner)) {
  if (runner_) return;
  try {
    for (int worker = 1; worker < size(); ++worker) {
      helpers_.emplace_back([this, worker] { help(worker); });
    }
  } catch (...) {
    stop();
    throw;
  }
}

ThreadPool::~ThreadPool() { stop(); }

void ThreadPool::stop() {
  stopping_ = true;
  ++round_;
  round_bell_.ring();
  for (std::thread& helper : helpers_) helper.join();
}

void ThreadPool::run(int count, const void* task, Call call) {
  task_ = task;
  call_ = call;
  for (int worker = 0; worker < size(); ++worker) {
    const auto boundary = [&](int n) { return static_cast<int>(std::int64_t{count} * n / size()); };
    shares_[worker].taken.store(0, std::memory_order_relaxed);
    shares_[worker].first = boundary(worker);
    shares_[worker].count = boundary(worker + 1) - boundary(worker);
  }
  if (runner_) {
    if (const int jobs = std::min(count, size()); jobs > 1)
      runner_(jobs, [this](int worker) { work(worker); });
    work(0);  // Whatever is left.
  } else {
    door_ = door_open;
    ++round_;
    round_bell_.ring();
    work(0);
    door_ &= ~door_open;
    door_bell_.wait_until([&] { return door_ == 0; }, is_rushed_);
  }
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::work(int worker) {
  for (int offset = 0; offset < size(); ++offset) {
    const int owner = (worker + (worker % 2 == 0 ? offset : size() - offset)) % size();
    Share& share = shares_[owner];
    const int end = (owner % 2 == 0) == (owner == worker) ? 0 : 32;
    const auto is_used_up = [&](std::uint64_t taken) {
      return std::cmp_greater_equal((taken >> 32) + (taken & 0xFFFFFFFF), share.count);
    };
    while (!is_used_up(share.taken.load(std::memory_order_relaxed))) {
      const std::uint64_t taken =
          share.taken.fetch_add(std::uint64_t{1} << end, std::memory_order_relaxed);
      if (is_used_up(taken)) break;
      const auto before = static_cast<int>((taken >> end) & 0xFFFFFFFF);
      const int index = share.first + (end == 0 ? before : share.count - 1 - before);
      try {
        call_(task_, index, worker);
      } catch (...) {
        const std::scoped_lock lock(failure_mutex_);
        if (!failure_) failure_ = std::current_exception();
      }
    }
  }
}

void ThreadPool::help(int worker) {
  std::uint32_t seen = 0;
  while (true) {
    round_bell_.wait_until([&] { return round_ != seen; }, is_rushed_);
    seen = round_;
    if (stopping_) return;

    std::uint32_t door = door_;
    while ((door & door_open) != 0 && !door_.compare_exchange_weak(door, door + 1)) {
    }
    if ((door & door_open) == 0) continue;
    work(worker);
    if (--door_ == 0) door_bell_.ring();
  }
}

}  // namespace alluvium
