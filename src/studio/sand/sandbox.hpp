#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "sand/world/patch.hpp"
#include "studio/history/history.hpp"
#include "studio/sand/captures.hpp"
#include "studio/sand/hold.hpp"
#include "studio/sand/selection.hpp"

namespace alluvium::studio {

/// What is at a cell.
struct Reading {
  Spot spot;
  sand::MaterialId material = sand::empty_id;
  double heat = 0;
  double pressure = 0;
  sand::Velocity flow;
  bool loose = false;
  bool wet = false;
  bool charged = false;
};

struct Status {
  sand::WorldDef def;
  std::int64_t ticks = 0;
  double ms_per_tick = 0;  ///< Smoothed.
  bool paused = false;
  std::int64_t speeds_set = 0;  ///< How many `SetSpeed` the timeline's speed takes account of.
  bool at_rest = false;
  double phase = 0;  ///< The share of the next tick that was due at `stepped`.
  std::chrono::steady_clock::time_point stepped;

  bool can_undo = false;
  bool can_redo = false;
  Timeline timeline;

  std::vector<std::int64_t> counts;
  std::vector<sand::Emitter> emitters;
  std::vector<sand::Pin> pins;
  std::optional<sand::Hand> hand;
  std::optional<sand::Velocity> aim;  ///< What the hand would throw with, in a pause.
  std::optional<Reading> under_pointer;
  std::shared_ptr<const std::vector<sand::Rect>> flood;  ///< If it is watched.
};

/// What has happened to the look of a world.
struct PictureChanges {
  bool new_layout = false;  ///< The patches are then to go over an empty world.
  sand::Lens lens = sand::Lens::colour;
  std::vector<sand::Patch> patches;
  std::vector<sand::Glide> glides;
  std::vector<sand::Arrow> arrows;
  int arrow_spacing = 0;
  Raster<std::uint8_t> awake;  ///< Of no size unless it is watched.
};

/// A sand world, and what the user is doing to it. The same commands between the same steps give
/// the same world.
class Sandbox {
 public:
  using Command = studio::Command;
  /// What has happened since the last update was taken.
  struct Update {
    Status status;
    std::optional<PictureChanges> picture;  ///< None on the way to another moment.
    std::optional<sand::MaterialId> picked;
    std::shared_ptr<const sand::Clip> copied;
    std::string remark;  ///< On a command that has not done what the user may expect.
  };

  Sandbox(Source source, const sand::Execution& execution,
          std::size_t history_budget = History::usual_budget);

  /// If this throws, nothing has changed.
  void apply(const Command& command);
  /// A sixtieth of a second of play or, while `history().travelling()`, a piece of the way.
  void step();

  /// Whether steps can change nothing until the next command.
  [[nodiscard]] bool idle() const;
  [[nodiscard]] const sand::World& world() const { return history_.world(); }
  [[nodiscard]] const History& history() const { return history_; }
  [[nodiscard]] Update take_update();
  /// The next update has the whole picture, for a new renderer.
  void picture_afresh();
  /// The moment that is shown, or is being gone to.
  [[nodiscard]] Capture capture() { return Captures::of(history_, Capture::Reason::asked); }
  [[nodiscard]] sand::Scene save() { return std::get<sand::Scene>(capture().world); }
  /// What the journals of its progress are to start from.
  void set_base(const Revision& base) { base_ = base; }
  [[nodiscard]] Progress take_progress();

 private:
  using Clock = std::chrono::steady_clock;
  struct Stroke {
    MoveBrush at;
    sand::MaterialId target;
    Spot ticked_at;   ///< Where it was at the last tick.
    double pace = 0;  ///< Cells a tick that it had gone by then.
    bool recorded = false;
    /// It is a click on the switch there, and draws nothing, unless it is dragged away.
    std::optional<Spot> click;
  };

  void execute(const Edit& edit);
  void execute(const MoveBrush& brush);
  void execute(const LiftBrush& lift);
  void execute(const RetractBrush& retract);
  void execute(const MoveSelection& move);
  void execute(const SetPaused& pause);
  void execute(const SetSpeed& speed);
  void execute(const StepOnce& once);
  void execute(const Restart& restart);
  void execute(const Undo& undo);
  void execute(const Redo& redo);
  void execute(const Seek& seek);
  void execute(const Pick& pick);
  void execute(const Copy& copy);
  void execute(const Watch& watch);
  void record(const Edit& edit, bool begins_action);
  void drag(Stroke& stroke, const MoveBrush& to);
  [[nodiscard]] Ink ink_of(const MoveBrush& brush, sand::MaterialId target) const;
  void travel();
  void refresh_flood();
  [[nodiscard]] PictureChanges take_picture();

  // In sandbox_bodies.cpp.
  void execute(const DrawStroke& stroke);
  void execute(const CloseHand& close);
  void execute(const LeadHand& lead);
  void execute(const OpenHand& open);
  void execute(const TogglePin& toggle);
  void loosen(const Loosen& edit);
  /// Runs the world, and draws what is held along.
  void advance(std::int64_t ticks);

  History history_;
  Captures captures_;
  std::optional<Revision> base_;
  std::optional<Stroke> stroke_;
  std::optional<Hold> hold_;
  std::optional<Floating> floating_;
  std::int64_t floating_edit_ = 0;  ///< It floats only while this is the last.
  bool paused_ = false;
  std::int64_t speeds_set_ = 0;
  double phase_ = 0;
  double ms_per_tick_ = 0;
  Clock::time_point stepped_;

  Watch watch_;
  Update next_;
  int pictured_layout_ = -1;
  Clock::time_point pictured_;
  std::shared_ptr<const std::vector<sand::Rect>> flood_;
  Clock::time_point next_flood_;
};

}  // namespace alluvium::studio
