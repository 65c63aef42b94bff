#pragma once

#include <optional>
#include <string>

#include "studio/checkpoint.hpp"
#include "studio/fluid_command.hpp"

namespace alluvium::studio {

struct FluidStatus {
  FluidControls controls;
  int generation = 0;  ///< Goes up each time the world starts again, which may change the controls.
  fluid::SolverKind solver = fluid::SolverKind::relaxed;
  int particles = 0;
  double seconds = 0;
  double ms_per_frame = 0;  ///< To solve 1/60 s; smoothed.
  bool paused = false;
  bool on_gpu = false;
  std::optional<fluid::Pointer> hand;
  std::string message;  ///< Why it has stopped, or what it could not do.
};

/// A fluid, and what the user is doing to it.
class FluidSandbox {
 public:
  using Command = FluidCommand;
  struct Update {
    std::optional<render::FluidFrame> frame;
    FluidStatus status;
  };

  /// Whether an execution's accelerator is always used, or only for a world that it solves faster.
  enum class GpuUse : std::uint8_t { always, if_faster };

  /// The world is built at the first step, on the thread that steps it. With `fit`, it gets as many
  /// particles as this machine can hold in real time, unless it is a saved one.
  FluidSandbox(fluid::Scene scene, fluid::Execution execution, bool fit,
               GpuUse gpu_use = GpuUse::always);

  /// What goes wrong with the liquid or the scene becomes the status's message. So does a fault of
  /// the GPU, in any call: the world then goes on from its last checkpoint, on the CPU.
  void apply(const Command& command);
  /// For a GPU that has taken the place of a lost one, which is not used again.
  void replace_gpu(fluid::Accelerator accelerator);
  /// Goes on by 1/60 s at the controls' speed, or by less if that takes too long for a frame.
  void step();
  [[nodiscard]] bool idle() const { return status_.paused; }
  [[nodiscard]] bool on_gpu() const { return checkpoint_.has_value(); }
  [[nodiscard]] Update take_update();
  /// Throws if the liquid has run away.
  [[nodiscard]] fluid::Scene save();
  [[nodiscard]] const fluid::World& world();

 private:
  void execute(const SetControls& set);
  void execute(const MoveHand& move);
  void execute(const LiftHand& lift);
  void execute(const SetPaused& pause);
  void execute(const StepOnce& once);
  void execute(const Restart& restart);
  void execute(const Rebuild& rebuild);
  template <class Action>
  auto outliving_gpu(const Action& action);
  template <class Action>
  void guarded(const Action& action);
  void fit_to_machine();
  [[nodiscard]] bool suits_gpu(const fluid::Scene& scene) const;
  void start(fluid::Scene scene, bool on_gpu);
  void resume(const fluid::Scene& saved, bool on_gpu);
  void advance(bool hurry);
  [[nodiscard]] double distance_to_water(const Ray& ray) const;

  fluid::Scene scene_;
  fluid::Execution execution_;
  bool fit_;
  GpuUse gpu_use_;
  bool suits_gpu_ = false;                ///< The scene is solved there whenever there is one.
  std::optional<Checkpoint> checkpoint_;  ///< While the world is on a GPU.
  std::unique_ptr<fluid::World> world_;
  FluidStatus status_;
  double hand_distance_ = 0;
};

}  // namespace alluvium::studio
