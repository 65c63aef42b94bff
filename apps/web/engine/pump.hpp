#pragma once

#include <chrono>
#include <optional>
#include <utility>
#include <vector>

#include "core/step_clock.hpp"

namespace alluvium::web {

/// What `studio::Runner` is on the desktop, in turns that the page's worker gives it. A turn may be
/// suspended while it waits for the GPU, and commands may be sent meanwhile.
template <class Box>
class Pump {
 public:
  explicit Pump(Box sandbox) : sandbox_(std::move(sandbox)) {}

  void send(Box::Command command) { commands_.push_back(std::move(command)); }
  /// Milliseconds until a turn has something to do other than to give an update.
  [[nodiscard]] std::optional<std::int64_t> wait() const {
    if (!commands_.empty()) return 0;
    if (sandbox_.idle()) return std::nullopt;
    const auto rest =
        std::chrono::ceil<std::chrono::milliseconds>(clock_.next_step() - Clock::now());
    return owed_ > 0 ? 0 : std::max<std::int64_t>(rest.count(), 0);
  }

  /// With the commands that are waiting not yet applied. The next turn gives an update.
  [[nodiscard]] Box& before_commands() {
    unpublished_ = true;
    return sandbox_;
  }

  /// With every command applied. The next turn gives an update.
  [[nodiscard]] Box& sandbox() {
    unpublished_ = true;
    while (!commands_.empty()) {
      const typename Box::Command command = std::move(commands_.front());
      commands_.erase(commands_.begin());
      sandbox_.apply(command);
    }
    return sandbox_;
  }

  /// Takes the steps that are due, but stops in time for a frame.
  [[nodiscard]] std::optional<typename Box::Update> turn(bool may_publish) {
    const Clock::time_point start = Clock::now();
    const bool was_idle = std::exchange(resting_, false) || sandbox_.idle();
    if (!commands_.empty()) (void)sandbox();
    if (was_idle) {
      clock_ = StepClock(start);
      owed_ = 0;
    }
    owed_ = std::min(owed_ + clock_.take_steps(start), StepClock::max_catch_up);
    for (const Clock::time_point from = Clock::now();
         owed_ > 0 && !sandbox_.idle() && Clock::now() - from < std::chrono::milliseconds(12);
         --owed_) {
      sandbox_.step();
      unpublished_ = true;
    }
    return may_publish && std::exchange(unpublished_, false) ? std::optional(sandbox_.take_update())
                                                             : std::nullopt;
  }

  /// The time until the next turn is not to be caught up.
  void rest() { resting_ = true; }

 private:
  using Clock = std::chrono::steady_clock;

  Box sandbox_;
  std::vector<typename Box::Command> commands_;
  StepClock clock_{Clock::now()};
  int owed_ = 0;
  bool unpublished_ = true;
  bool resting_ = true;
};

}  // namespace alluvium::web
