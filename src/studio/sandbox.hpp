#pragma once

#include <optional>
#include <vector>

#include "core/step_clock.hpp"
#include "sand/patch.hpp"
#include "sand/scene.hpp"
#include "studio/command.hpp"

namespace alluvium::studio {

inline constexpr int ticks_per_step = sand::ticks_per_second / StepClock::steps_per_second;

struct Status {
  std::int64_t ticks = 0;
  double ms_per_tick = 0;  ///< Smoothed.
  bool paused = false;
  bool at_rest = false;
};

/// A world, and what the user is doing to it. The same commands between the same steps give the
/// same world.
class Sandbox {
 public:
  using Command = studio::Command;
  /// What has happened since the last update was taken.
  struct Update {
    std::optional<sand::WorldDef> new_world;  ///< The patches are then to go over an empty one.
    std::vector<sand::Patch> patches;
    Status status;
  };

  Sandbox(sand::Scene scene, sand::Execution execution);

  /// If this throws, nothing has changed.
  void apply(const Command& command);
  void step();

  /// Whether steps can change nothing until the next command.
  [[nodiscard]] bool idle() const { return paused_ || (world_.at_rest() && !brush_); }
  [[nodiscard]] bool paused() const { return paused_; }
  [[nodiscard]] sand::World& world() { return world_; }
  [[nodiscard]] Update take_update();

 private:
  void execute(const MoveBrush& brush);
  void execute(const LiftBrush& lift);
  void execute(const SetPaused& pause);
  void execute(const Clear& clear);
  void execute(const Restart& restart);
  void start(const sand::Scene& scene);
  void stroke(const MoveBrush& from, const MoveBrush& to);

  sand::Scene scene_;
  sand::Execution execution_;
  sand::World world_;
  std::optional<MoveBrush> brush_;
  std::uint64_t strokes_ = 0;
  bool paused_ = false;
  bool is_new_ = true;
  double ms_per_tick_ = 0;
};

}  // namespace alluvium::studio
