#pragma once

#include <optional>
#include <string>

#include "studio/fluid/checkpoint.hpp"
#include "studio/fluid/fluid_command.hpp"
#include "studio/fluid/probe_plot.hpp"
#include "studio/history/progress.hpp"

namespace alluvium::studio {

struct FluidStatus {
  DocumentId document = 0;
  FluidControls controls;
  int generation = 0;  ///< Goes up each time the world starts again, which may change the controls.
  fluid::SolverKind solver = fluid::SolverKind::relaxed;
  int particles = 0;
  double seconds = 0;
  double ms_per_frame = 0;  ///< To solve 1/60 s; smoothed.
  bool paused = false;
  bool on_gpu = false;
  std::optional<fluid::Pointer> hand;
  std::vector<Thing> things;
  std::int64_t edits = 0;          ///< Goes up with each change to them, and each undo.
  std::optional<ThingId> touched;  ///< By the last.
  bool can_undo = false;
  bool can_redo = false;
  ProbePlot plot;
  std::string message;  ///< Why it has stopped, or what it could not do.
};

struct FluidSource {
  fluid::Scene scene;
  /// It gets as many particles as this machine can hold in real time, unless it is a saved one.
  bool fit = false;
  DocumentId document = 0;
  std::optional<fluid::Scene> start;  ///< What Restart goes to, if not the scene itself.
  bool paused = false;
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

  FluidSandbox(FluidSource source, fluid::Execution execution, GpuUse gpu_use = GpuUse::always);

  /// The world is built when it is first needed, on the thread that steps it. If that fails, the
  /// one before it stays.
  void open(FluidSource source);
  /// What goes wrong with the liquid or the scene becomes the status's message. So does a fault of
  /// the GPU, in any call: the world then goes on from its last checkpoint, on the CPU.
  void apply(const Command& command);
  /// For a GPU that has taken the place of a lost one, which is not used again.
  void replace_gpu(fluid::Accelerator accelerator);
  /// Goes on by 1/60 s at the controls' speed, or by less if that takes too long for a frame.
  void step();
  [[nodiscard]] bool idle() const { return !opening_ && (status_.paused || !world_); }
  [[nodiscard]] bool on_gpu() const { return checkpoint_.has_value(); }
  [[nodiscard]] Update take_update();
  /// Throws if the liquid has run away.
  [[nodiscard]] fluid::Scene save();
  [[nodiscard]] Capture capture();
  /// A fluid has no journal.
  void set_base(const Revision& base) { base_ = base; }
  [[nodiscard]] Progress take_progress();
  [[nodiscard]] const fluid::World& world();

 private:
  void execute(const SetControls& set);
  void execute(const SetPaused& pause);
  void execute(const StepOnce& once);
  void execute(const Restart& restart);
  void execute(const Rebuild& rebuild);
  template <class Action>
  auto outliving_gpu(const Action& action);
  template <class Action>
  void guarded(const Action& action);
  void build(const FluidSource& source);
  void start_fitted(const fluid::Scene& scene);
  void start_again(fluid::Scene scene, bool on_gpu);
  void hand_over(Capture::Reason reason);
  void note_work();
  [[nodiscard]] Revision revision() const;
  [[nodiscard]] bool suits_gpu(const fluid::Scene& scene) const;
  void start(fluid::Scene scene, bool on_gpu);
  void resume(const fluid::Scene& saved, bool on_gpu);
  void advance(bool hurry);

  // In fluid_hand.cpp. Rays in the tank's frame are named so.
  void execute(const MoveHand& move);
  void execute(const Pour& pour);
  void execute(const WorkGrains& work);
  void execute(const LiftHand& lift);
  /// The first call of a stroke keeps the world for undo.
  void begin_stroke();
  [[nodiscard]] std::optional<double> distance_to_water(const Ray& in_tank,
                                                        unsigned substances = ~0U) const;
  [[nodiscard]] double distance_to_solid(const Ray& in_tank) const;

  // In fluid_building.cpp.
  /// A scene, and the world as it was.
  struct Moment {
    fluid::Scene scene;
    fluid::Scene world;
  };
  void execute(const AddThing& add);
  void execute(const PlaceThing& place);
  void execute(const RemoveThing& remove);
  void execute(const WatchThing& watch);
  void execute(const Undo& /*undo*/) { travel(past_, future_); }
  void execute(const Redo& /*redo*/) { travel(future_, past_); }
  void edit(const std::function<void(SceneEdit&)>& change);
  void travel(std::vector<Moment>& from, std::vector<Moment>& to);
  void go_to(const Moment& moment, std::optional<ThingId> touched);
  [[nodiscard]] Moment now();
  /// For undo.
  void keep(Moment moment);
  [[nodiscard]] ThingId find(const Seen& thing) const;

  /// All that the user can change, and that a restart keeps.
  struct Design {
    fluid::Settings settings;
    fluid::Point tank_size{0};
    fluid::Point tank_rotation{0};
    fluid::SolverKind solver{};
    double spacing = 0;
    std::int64_t edits = 0;

    bool operator==(const Design&) const = default;
  };
  [[nodiscard]] Design design() const;

  std::optional<FluidSource> opening_;
  fluid::Scene scene_;
  fluid::Execution execution_;
  GpuUse gpu_use_;
  bool suits_gpu_ = false;                ///< The scene is solved there whenever there is one.
  std::optional<Checkpoint> checkpoint_;  ///< While the world is on a GPU.
  std::unique_ptr<fluid::World> world_;
  FluidStatus status_;
  double hand_distance_ = 0;
  std::optional<fluid::Hold> grip_;  ///< The body in the hand, and its centre as from the hand.
  bool is_in_stroke_ = false;
  std::vector<Moment> past_;
  std::vector<Moment> future_;

  Design design_;
  std::int64_t work_ = 0;
  std::int64_t last_serial_ = 0;
  std::optional<Revision> base_;
  std::vector<Capture> captures_;
};

}  // namespace alluvium::studio
