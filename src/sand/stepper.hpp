#pragma once

#include <vector>

#include "core/thread_pool.hpp"
#include "sand/kernels/kernels.hpp"
#include "sand/leveller.hpp"
#include "sand/state.hpp"

namespace alluvium::sand {

/// Runs the passes of a tick in order, each over the chunks that need it, on all threads.
class Stepper {
 public:
  Stepper(const Grid& grid, const Execution& execution);

  void step(State& state);

  [[nodiscard]] const Kernels& kernels() const { return kernels_; }
  [[nodiscard]] const Execution& execution() const { return execution_; }
  [[nodiscard]] int threads() const { return pool_.size(); }
  [[nodiscard]] bool sleeps() const { return execution_.sleep; }
  [[nodiscard]] std::span<const Worker> workers() const { return workers_; }
  [[nodiscard]] std::size_t bytes() const { return leveller_.bytes(); }

 private:
  [[nodiscard]] Tick begin_tick(State& state) const;
  void move(const Tick& tick);
  void react(const Tick& tick, const State& state);
  void diffuse(const Tick& tick, State& state);

  void reset_awake();
  /// Calls `pass(item, worker)` for each of a list of strips or bands.
  template <class Pass>
  void share(const std::vector<int>& items, const Pass& pass);
  /// Wakes what the earlier passes have stirred, then shares out the awake bands.
  template <class Pass>
  void share_bands(const Tick& tick, const Pass& pass);

  Execution execution_;
  const Kernels& kernels_;
  ThreadPool pool_;
  std::vector<Worker> workers_;
  ChunkSet awake_;
  Leveller leveller_;
  std::vector<int> strips_;
  std::vector<int> bands_;
};

}  // namespace alluvium::sand
