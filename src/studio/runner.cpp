#include "studio/runner.hpp"

#include <utility>

namespace alluvium::studio {

using Clock = std::chrono::steady_clock;

Runner::Runner(Sandbox sandbox, std::function<void()> on_update)
    : sandbox_(std::move(sandbox)), on_update_(std::move(on_update)) {
  thread_ = std::thread([this] {
    try {
      run();
    } catch (...) {
      {
        const std::scoped_lock lock(mutex_);
        failure_ = std::current_exception();
      }
      on_update_();
    }
  });
}

Runner::~Runner() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void Runner::send(Command command) {
  const std::scoped_lock lock(mutex_);
  commands_.push_back(std::move(command));
  wake_.notify_one();
}

std::optional<Update> Runner::take_update() {
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  if (update_) wake_.notify_one();
  return std::exchange(update_, std::nullopt);
}

// One step a turn, so that commands get in and pictures get out even while it is catching up. There
// is one update at a time: until that is taken, changes gather in the world as a bit for each
// chunk.
void Runner::run() {
  StepClock clock(Clock::now());
  int steps_owed = 0;
  bool unpublished = true;
  while (true) {
    std::vector<Command> commands;
    bool may_publish = false;
    {
      std::unique_lock lock(mutex_);
      const auto has_work = [&] {
        return stopping_ || !commands_.empty() || (unpublished && !update_);
      };
      if (sandbox_.idle()) {
        wake_.wait(lock, has_work);
        clock = StepClock(Clock::now());
        steps_owed = 0;
      } else if (steps_owed == 0) {
        wake_.wait_until(lock, clock.next_step(), has_work);
      }
      if (stopping_) return;
      commands.swap(commands_);
      may_publish = !update_;
    }

    for (const Command& command : commands) sandbox_.apply(command);
    unpublished |= !commands.empty();
    steps_owed = std::min(steps_owed + clock.take_steps(Clock::now()), StepClock::max_catch_up);
    if (steps_owed > 0 && !sandbox_.idle()) {
      timed_step();
      --steps_owed;
      unpublished = true;
    }
    if (unpublished && may_publish) {
      publish();
      unpublished = false;
    }
  }
}

void Runner::timed_step() {
  const Clock::time_point start = Clock::now();
  sandbox_.step();
  const double ms =
      std::chrono::duration<double, std::milli>(Clock::now() - start).count() / ticks_per_step;
  ms_per_tick_ += 0.1 * (ms - ms_per_tick_);
}

void Runner::publish() {
  sand::World& world = sandbox_.world();
  Update update{.patches = sand::take_patches(world),
                .status = {world.ticks(), ms_per_tick_, sandbox_.paused(), world.at_rest()}};
  if (std::exchange(published_generation_, sandbox_.generation()) != sandbox_.generation())
    update.new_world = world.def();
  {
    const std::scoped_lock lock(mutex_);
    update_ = std::move(update);
  }
  on_update_();
}

}  // namespace alluvium::studio
