#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "core/step_clock.hpp"
#include "studio/history/progress.hpp"

namespace alluvium::studio {

enum class Drive : std::uint8_t {
  thread,  ///< Of its own, which sleeps while there is nothing to do.
  turns    ///< That its owner gives it. While one waits for a GPU, commands may still be sent.
};

/// Steps a sandbox at a fixed rate. No call but `turn` and `settle` waits for a step, however slow.
template <class Box>
class Runner {
 public:
  using Command = Box::Command;
  using Update = Box::Update;
  using Task = std::function<void(Box&)>;
  using Time = StepClock::Time;

  /// `wake` is called during a turn, whenever there is something to take or to deliver.
  Runner(Box sandbox, Drive drive, std::function<void()> wake,
         std::function<void(Progress)> on_progress = {})
      : sandbox_(std::move(sandbox)),
        drive_(drive),
        wake_(std::move(wake)),
        on_progress_(std::move(on_progress)) {
    if (drive == Drive::thread) thread_ = std::thread([this] { run_until_failure(); });
  }

  ~Runner() {
    tell_thread([this] { stopping_ = true; });
    if (thread_.joinable()) thread_.join();
  }

  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  void post(Task task) {
    tell_thread([&] { tasks_.push_back(std::move(task)); });
  }
  void send(Command command) {
    post([command = std::move(command)](Box& sandbox) { sandbox.apply(command); });
  }

  /// Calls `question(sandbox)` after the commands that were sent before. `deliver` then gives
  /// `answer` the result or, if that was refused, nothing.
  template <class Question, class Answer>
  void ask(const Question& question, const Answer& answer) {
    post([this, question, answer](Box& sandbox) {
      std::optional<std::invoke_result_t<Question, Box&>> result;
      carry_out([&](Box&) { result = question(sandbox); });
      report();
      const std::scoped_lock lock(mutex_);
      outbox_.emplace_back([answer, result = std::move(result)] { answer(result); });
    });
  }

  /// While it is suspended it takes commands, but no steps.
  void suspend(bool suspended) {
    if (std::exchange(asked_to_suspend_, suspended) != suspended)
      tell_thread([&] { suspended_ = suspended; });
  }

  /// Passes on progress and answers, in order.
  void deliver() {
    std::vector<std::function<void()>> due;
    {
      const std::scoped_lock lock(mutex_);
      due.swap(outbox_);
    }
    for (const auto& message : due) message();
  }

  /// Throws whatever stopped the runner's thread, if something did.
  [[nodiscard]] std::optional<Update> take_update() {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    if (update_) {
      told_ = true;
      changed_.notify_one();
    }
    return std::exchange(update_, std::nullopt);
  }

  /// Why a command was refused, once. Its sender knows only the last update, so a command can be
  /// out of date when it arrives: a stroke may come after the undo of its material.
  [[nodiscard]] std::string take_refusal() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(refusal_, {});
  }

  /// Only for `Drive::turns`: the sandbox, with every command applied.
  [[nodiscard]] Box& settle() {
    carry_out_tasks();
    return before_commands();
  }
  /// The same, with those that are waiting not yet applied.
  [[nodiscard]] Box& before_commands() {
    unreported_ = true;
    return sandbox_;
  }

  /// Carries out the commands, takes steps that are due, and says when the next turn is wanted.
  /// There is one update at a time: until that is taken, changes gather in the sandbox.
  std::optional<Time> turn() {
    locked([this] { told_ = false; });
    carry_out_tasks();
    take_steps();
    const bool has_news = std::exchange(unreported_, false);
    if (has_news) report();
    unpublished_ |= has_news;
    const bool publishes = unpublished_ && locked([this] { return !update_; });
    if (publishes) {
      Update update = sandbox_.take_update();
      locked([&] { update_ = std::move(update); });
      unpublished_ = false;
    }
    if (publishes || has_news) wake_();
    if (owed_ > 0 || locked([this] { return !tasks_.empty(); })) return Clock::now();
    return resting_ ? std::nullopt : std::optional(clock_.next_step());
  }

  /// Whether it is driven by turns, and has been given something to do since the last.
  [[nodiscard]] bool wants_turn() {
    return drive_ == Drive::turns && locked([this] { return told_; });
  }

 private:
  using Clock = std::chrono::steady_clock;

  auto locked(const auto& access) {
    const std::scoped_lock lock(mutex_);
    return access();
  }

  void tell_thread(const auto& change) {
    const std::scoped_lock lock(mutex_);
    change();
    told_ = true;
    changed_.notify_one();
  }

  void run_until_failure() {
    try {
      while (true) {
        const std::optional<Time> next = turn();
        std::unique_lock lock(mutex_);
        const auto is_told = [this] { return told_ || stopping_; };
        next ? (void)changed_.wait_until(lock, *next, is_told) : changed_.wait(lock, is_told);
        if (stopping_) return;
      }
    } catch (...) {
      locked([this] { failure_ = std::current_exception(); });
      wake_();
    }
  }

  void carry_out_tasks() {
    for (const Task& task : locked([this] { return std::exchange(tasks_, {}); })) {
      carry_out(task);
      unreported_ = true;
    }
  }

  void carry_out(const Task& task) {
    try {
      task(sandbox_);
    } catch (const Error& error) {
      if (!error.is_bad_input()) throw;
      locked([&] { refusal_ = error.what(); });
    }
  }

  /// A thread takes one, so that commands get in and pictures get out even while it is catching up.
  /// Turns are dearer, so each takes as many as leave time for a frame.
  void take_steps() {
    const Time start = Clock::now();
    if (resting_) clock_ = StepClock(start);
    owed_ = std::min(owed_ + clock_.take_steps(start), StepClock::max_catch_up);
    const bool suspended = locked([this] { return suspended_; });
    while (owed_ > 0 && !suspended && !sandbox_.idle()) {
      sandbox_.step();
      --owed_;
      unreported_ = true;
      if (drive_ == Drive::thread || Clock::now() - start > std::chrono::milliseconds(12)) break;
    }
    resting_ = suspended || sandbox_.idle();
    if (resting_) owed_ = 0;
  }

  void report() {
    if constexpr (requires { sandbox_.take_progress(); }) {
      auto message = [this, progress = sandbox_.take_progress()]() mutable {
        on_progress_(std::move(progress));
      };
      if (on_progress_) locked([&] { outbox_.emplace_back(std::move(message)); });
    }
  }

  // Only turns use these.
  Box sandbox_;
  Drive drive_;
  std::function<void()> wake_;
  StepClock clock_{Clock::now()};
  int owed_ = 0;
  bool resting_ = true;
  bool unreported_ = true;
  bool unpublished_ = true;

  // Only the owner uses these.
  std::function<void(Progress)> on_progress_;
  bool asked_to_suspend_ = false;

  std::mutex mutex_;
  std::condition_variable changed_;
  bool told_ = false;
  std::vector<Task> tasks_;
  std::vector<std::function<void()>> outbox_;
  std::optional<Update> update_;
  std::exception_ptr failure_;
  std::string refusal_;
  bool suspended_ = false;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace alluvium::studio
