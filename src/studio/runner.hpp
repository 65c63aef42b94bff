#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "core/step_clock.hpp"

namespace alluvium::studio {

/// Steps a sandbox at a fixed rate on a thread of its own. No call here waits for a step, however
/// slow that is, and while the sandbox is idle the thread sleeps.
template <class Box>
class Runner {
 public:
  using Command = Box::Command;
  using Update = Box::Update;

  /// `on_update` is called on the runner's thread whenever there is something to take.
  Runner(Box sandbox, std::function<void()> on_update)
      : sandbox_(std::move(sandbox)),
        on_update_(std::move(on_update)),
        thread_([this] { run_until_failure(); }) {}

  /// Answers what has been asked first, since a save may be waiting for it.
  ~Runner() {
    {
      const std::scoped_lock lock(mutex_);
      stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
  }

  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  void send(Command command) {
    const std::scoped_lock lock(mutex_);
    commands_.emplace_back(
        [command = std::move(command)](Box& sandbox) { sandbox.apply(command); });
    wake_.notify_one();
  }

  /// Calls `question(sandbox)` on the runner's thread, after the commands that were sent before.
  template <class Question>
  [[nodiscard]] auto ask(Question question) {
    using Answer = std::invoke_result_t<Question, Box&>;
    const auto task = std::make_shared<std::packaged_task<Answer(Box&)>>(std::move(question));
    const std::scoped_lock lock(mutex_);
    // If it is dropped, the future throws.
    if (!failure_) commands_.emplace_back([task](Box& sandbox) { (*task)(sandbox); });
    asked_ = true;
    wake_.notify_one();
    return task->get_future().share();
  }

  /// While it is suspended it takes commands, but no steps.
  void suspend(bool suspended) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(suspended_, suspended) != suspended) wake_.notify_one();
  }

  /// Throws whatever stopped the runner's thread, if something did.
  [[nodiscard]] std::optional<Update> take_update() {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    if (update_) wake_.notify_one();
    return std::exchange(update_, std::nullopt);
  }

  /// Why a command was refused, once. Its sender knows only the last update, so a command can be
  /// out of date when it arrives: a stroke may come after the undo of its material.
  [[nodiscard]] std::string take_refusal() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(refusal_, {});
  }

 private:
  using Clock = std::chrono::steady_clock;
  using Task = std::function<void(Box&)>;

  void run_until_failure() {
    try {
      run();
    } catch (...) {
      {
        const std::scoped_lock lock(mutex_);
        failure_ = std::current_exception();
        commands_.clear();
      }
      on_update_();
    }
  }

  /// One step a turn, so that commands get in and pictures get out even while it is catching up.
  /// There is one update at a time: until that is taken, changes gather in the sandbox.
  void run() {
    StepClock clock(Clock::now());
    int steps_owed = 0;
    bool unpublished = true;
    bool suspended = false;
    while (true) {
      std::vector<Task> commands;
      bool may_publish = false;
      {
        std::unique_lock lock(mutex_);
        const auto has_work = [&] {
          return stopping_ || suspended != suspended_ || !commands_.empty() ||
                 (unpublished && !update_);
        };
        if (suspended || sandbox_.idle()) {
          wake_.wait(lock, has_work);
          clock = StepClock(Clock::now());
          steps_owed = 0;
        } else if (steps_owed == 0) {
          wake_.wait_until(lock, clock.next_step(), has_work);
        }
        if (!std::exchange(asked_, false) && stopping_) return;
        suspended = suspended_;
        commands.swap(commands_);
        may_publish = !update_;
      }

      for (const Task& command : commands) carry_out(command);
      unpublished |= !commands.empty();
      steps_owed = std::min(steps_owed + clock.take_steps(Clock::now()), StepClock::max_catch_up);
      if (steps_owed > 0 && !suspended && !sandbox_.idle()) {
        sandbox_.step();
        --steps_owed;
        unpublished = true;
      }
      if (unpublished && may_publish) {
        publish();
        unpublished = false;
      }
    }
  }

  void carry_out(const Task& command) {
    try {
      command(sandbox_);
    } catch (const Error& error) {
      if (!error.is_bad_input()) throw;
      const std::scoped_lock lock(mutex_);
      refusal_ = error.what();
    }
  }

  void publish() {
    Update update = sandbox_.take_update();
    {
      const std::scoped_lock lock(mutex_);
      update_ = std::move(update);
    }
    on_update_();
  }

  // The runner's thread alone uses these.
  Box sandbox_;
  std::function<void()> on_update_;

  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<Task> commands_;
  std::optional<Update> update_;
  std::exception_ptr failure_;
  std::string refusal_;
  bool asked_ = false;  ///< A question is among the commands.
  bool suspended_ = false;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace alluvium::studio
