#include "studio/disk/task_queue.hpp"

#include <utility>

#include "core/error.hpp"

namespace alluvium::studio {

TaskQueue::TaskQueue(std::function<void()> wake, Complain complain)
    : wake_(std::move(wake)), complain_(std::move(complain)), thread_([this] { serve(); }) {}

TaskQueue::~TaskQueue() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void TaskQueue::run(std::function<Sequel()> work) {
  const std::scoped_lock lock(mutex_);
  work_.push_back(std::move(work));
  changed_.notify_one();
}

void TaskQueue::post(Sequel sequel) {
  {
    const std::scoped_lock lock(mutex_);
    sequels_.push_back(std::move(sequel));
  }
  wake_();
}

void TaskQueue::catch_up() {
  std::deque<Sequel> due;
  {
    const std::scoped_lock lock(mutex_);
    due.swap(sequels_);
  }
  for (const Sequel& sequel : due) {
    try {
      sequel();
    } catch (const Error& error) {
      if (error.code() == ErrorCode::gpu) throw;
      complain_(error.what());
    }
  }
}

std::size_t TaskQueue::waiting() const {
  const std::scoped_lock lock(mutex_);
  return work_.size();
}

void TaskQueue::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return stopping_ || !work_.empty(); });
    if (work_.empty()) return;
    std::function<Sequel()> work = std::move(work_.front());
    lock.unlock();
    Sequel sequel;
    try {
      sequel = work();
    } catch (const std::bad_alloc&) {
      sequel = [this] { complain_("There is not enough memory for that."); };
    } catch (const std::exception& error) {
      sequel = [this, cause = std::string(error.what())] { complain_(cause); };
    }
    work = nullptr;
    if (sequel) post(std::move(sequel));
    lock.lock();
    work_.pop_front();
  }
}

}  // namespace alluvium::studio
