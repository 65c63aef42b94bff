#pragma once

#include "io/exports/output.hpp"

namespace alluvium::io {

/// All that a run will write. It is checked as a whole before anything on the disk changes: against
/// the run's inputs, against itself, and against what earlier runs have left.
class OutputPlan {
 public:
  explicit OutputPlan(Course course) : schedule_{std::move(course)} {}

  /// One that is there already is left out.
  void add(std::unique_ptr<Output> output);
  /// Checks the plan, and gets every output ready.
  void open();

  /// These two are settled by `open`. A run that carries a sequence on takes over its clock.
  [[nodiscard]] const FrameClock& clock() const { return schedule_.clock; }
  [[nodiscard]] std::int64_t next_frame() const { return next_frame_; }
  [[nodiscard]] std::span<const std::unique_ptr<Output>> outputs() const { return outputs_; }

  /// Whether `record_step` looks at the world.
  [[nodiscard]] bool wants_steps() const;
  void record_step();
  /// Of `next_frame`.
  void record_frame(double ago = 0);
  /// For a save of the world as it is now.
  [[nodiscard]] Trail trail() const;

 private:
  void read_save();
  void settle_frames();
  void check_names() const;

  Schedule schedule_;
  std::vector<std::unique_ptr<Output>> outputs_;
  std::int64_t next_frame_ = 0;
};

}  // namespace alluvium::io
