#pragma once

#include <chrono>

#include "tank/world/world.hpp"

namespace alluvium::studio {

/// A recent save of a fluid that is solved on a GPU, whose particles are lost with it.
class Checkpoint {
 public:
  using Clock = std::chrono::steady_clock;

  /// Until the first save, it is the scene that the world starts from.
  explicit Checkpoint(fluid::Scene start) : scene_(std::move(start)) {}

  /// If this throws, the last one stays.
  const fluid::Scene& take(const fluid::World& world) {
    const Clock::time_point start = Clock::now();
    scene_ = world.save();
    due_ = start + std::max<Clock::duration>(interval, (Clock::now() - start) * rest_a_save);
    return scene_;
  }

  /// Call it between steps. It saves when that is due, and says whether it did.
  bool follow(const fluid::World& world, Clock::time_point now = Clock::now()) {
    if (now < due_) return false;
    take(world);
    return true;
  }

  [[nodiscard]] const fluid::Scene& scene() const { return scene_; }
  /// In the world's seconds.
  [[nodiscard]] double time() const { return scene_.saved ? scene_.saved->time : 0; }

 private:
  static constexpr std::chrono::seconds interval{2};
  /// A large world is saved less often, so that saving takes a fiftieth of the time at most.
  static constexpr int rest_a_save = 50;

  fluid::Scene scene_;
  Clock::time_point due_ = Clock::now() + interval;
};

}  // namespace alluvium::studio
