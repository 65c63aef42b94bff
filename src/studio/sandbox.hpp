#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/step_clock.hpp"
#include "sand/scene.hpp"
#include "studio/command.hpp"

namespace alluvium::studio {

inline constexpr int ticks_per_step = sand::ticks_per_second / StepClock::steps_per_second;

using SceneLoader = std::function<sand::Scene(const std::string& name)>;

/// A world, and what the user is doing to it. The same commands between the same steps give the
/// same world.
class Sandbox {
 public:
  Sandbox(sand::Scene scene, sand::Execution execution, SceneLoader loader);

  /// If this throws, nothing has changed.
  void apply(const Command& command);
  void step();

  /// Whether steps can change nothing until the next command.
  [[nodiscard]] bool idle() const { return paused_ || (world_.at_rest() && !brush_); }
  [[nodiscard]] bool paused() const { return paused_; }
  [[nodiscard]] sand::World& world() { return world_; }
  /// Goes up each time the world is replaced by another.
  [[nodiscard]] int generation() const { return generation_; }

 private:
  void execute(const MoveBrush& brush);
  void execute(const LiftBrush& lift);
  void execute(const SetPaused& pause);
  void execute(const Clear& clear);
  void execute(const Restart& restart);
  void execute(const OpenScene& open);
  void start(const sand::Scene& scene);
  void stroke(const MoveBrush& from, const MoveBrush& to);

  sand::Scene scene_;
  sand::Execution execution_;
  SceneLoader loader_;
  sand::World world_;
  std::optional<MoveBrush> brush_;
  std::uint64_t strokes_ = 0;
  bool paused_ = false;
  int generation_ = 0;
};

}  // namespace alluvium::studio
