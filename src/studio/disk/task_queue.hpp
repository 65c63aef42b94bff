#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

namespace alluvium::studio {

/// Does slow work, such as reading and writing files, in order on a thread of its own. What follows
/// from it is then done on the front end's.
class TaskQueue {
 public:
  using Sequel = std::function<void()>;
  using Complain = std::function<void(const std::string&)>;

  /// `wake` is called on any thread, whenever there is something for `catch_up`.
  TaskQueue(std::function<void()> wake, Complain complain);
  /// Finishes the work, and drops its sequels.
  ~TaskQueue();
  TaskQueue(const TaskQueue&) = delete;
  TaskQueue& operator=(const TaskQueue&) = delete;

  /// What the work throws becomes a complaint, as does what a sequel throws for bad input.
  void run(std::function<Sequel()> work);
  /// From any thread.
  void post(Sequel sequel);
  void catch_up();
  /// How much of the work is not yet done.
  [[nodiscard]] std::size_t waiting() const;

 private:
  void serve();

  std::function<void()> wake_;
  Complain complain_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<Sequel()>> work_;
  std::deque<Sequel> sequels_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace alluvium::studio
