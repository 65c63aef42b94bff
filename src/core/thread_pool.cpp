#include "core/thread_pool.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "core/platform.hpp"

namespace alluvium {
namespace {

constexpr std::uint32_t door_open = 1U << 31;

/// Longer than the serial work between two loops of a tick, and far shorter than a frame.
constexpr std::chrono::microseconds spin_time{200};

/// Spins until `done()` or until the spin time is up, and says which.
template <class Done>
bool spin_until(const Done& done) {
  const auto deadline = std::chrono::steady_clock::now() + spin_time;
  while (std::chrono::steady_clock::now() < deadline) {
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
void ThreadPool::Bell::wait_until(const Done& done) {
  if (spin_until(done)) return;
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
    shares_[worker].next.store(boundary(worker), std::memory_order_relaxed);
    shares_[worker].end = boundary(worker + 1);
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
    door_bell_.wait_until([&] { return door_ == 0; });
  }
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::work(int worker) {
  for (int offset = 0; offset < size(); ++offset) {
    Share& share = shares_[(worker + offset) % size()];
    while (share.next.load(std::memory_order_relaxed) < share.end) {
      const int index = share.next.fetch_add(1, std::memory_order_relaxed);
      if (index >= share.end) break;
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
    round_bell_.wait_until([&] { return round_ != seen; });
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
