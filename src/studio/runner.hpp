#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "sand/patch.hpp"
#include "studio/sandbox.hpp"

namespace alluvium::studio {

struct Status {
  std::int64_t ticks = 0;
  double ms_per_tick = 0;  ///< Smoothed.
  bool paused = false;
  bool at_rest = false;
};

/// What has happened since the last update was taken.
struct Update {
  std::optional<sand::WorldDef> new_world;  ///< The patches are then to go over an empty one.
  std::vector<sand::Patch> patches;
  Status status;
};

/// Steps a sandbox at a fixed rate on a thread of its own. No call here waits for a step, however
/// slow that is, and while the sandbox is idle the thread sleeps.
class Runner {
 public:
  /// `on_update` is called on the runner's thread whenever there is something to take.
  Runner(Sandbox sandbox, std::function<void()> on_update);
  ~Runner();
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  void send(Command command);
  /// Throws whatever stopped the runner's thread, if something did.
  [[nodiscard]] std::optional<Update> take_update();

 private:
  void run();
  void timed_step();
  void publish();

  // The runner's thread alone uses these.
  Sandbox sandbox_;
  std::function<void()> on_update_;
  int published_generation_ = -1;
  double ms_per_tick_ = 0;

  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<Command> commands_;
  std::optional<Update> update_;
  std::exception_ptr failure_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace alluvium::studio
